import { sql } from "drizzle-orm";
import type { FactMention, MergedFact } from "../../timelines/scoring/scoreFacts.ts";
import { type Orm, selectRows } from "../db/database.ts";

// These read the public views, as an analyst would, and over a whole database.

const FACT_COLUMNS = sql`f.patient_id as "patientId", to_json(f.event_ids) as "eventIds", f.domain, f.happened, f.ongoing,
  f.best_date::text as "bestDate", f.end_date::text as "endDate"`;

/** `start` is in code points. */
export const factMentions = (orm: Orm) =>
  selectRows<FactMention & { note: string }>(
    orm,
    sql`select d.name as note, t.event_id as "eventId", t.start_offset as start, t.text, t.phrase, t.domain, t.happened,
          t.amount, t.best_date::text as "bestDate", t.end_date::text as "endDate"
        from timeline t join documents d using (document_id) where t.domain is not null order by t.start_offset`,
  );

export const mergedFacts = (orm: Orm) => selectRows<MergedFact>(orm, sql`select ${FACT_COLUMNS} from facts f`);

export const factsFound = (orm: Orm, terms: string[]) =>
  selectRows<MergedFact & { term: string }>(
    orm,
    sql`select term, ${FACT_COLUMNS} from json_array_elements_text(${JSON.stringify(terms)}::text::json) term, find_facts(term) f`,
  );
