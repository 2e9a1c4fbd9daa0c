import { sql } from "drizzle-orm";
import type { FactRow } from "../../exports/storedResults.ts";
import type { Language } from "../../language/languages.ts";
import type { Day, DayRange } from "../../timelines/timeline.ts";
import { isAnyOf } from "../db/bulk.ts";
import { type Orm, selectRows } from "../db/database.ts";
import { fromDaterange } from "../db/dateRanges.ts";
import { documents } from "../schema/documents.ts";
import { FACT_COLUMNS, rowsOf } from "./timelineRows.ts";

/** In order of date, the undated last. */
export function recordFacts(orm: Orm, institution: string, patient: string) {
  return rowsOf<FactRow & { phraseKey: string }>(
    orm,
    sql`select ${FACT_COLUMNS}, phrase_key as "phraseKey" from public.facts
        where institution = ${institution} and patient_id = ${patient} order by best_date, first_mentioned, occurrence_id`,
  );
}

/** The latest first. */
export async function factsWithIds(orm: Orm, institution: string, ids: string[]) {
  if (ids.length === 0) return [];
  return rowsOf<FactRow & { occurrenceId: string }>(
    orm,
    sql`select ${FACT_COLUMNS}, occurrence_id as "occurrenceId" from public.facts
        where institution = ${institution} and ${isAnyOf(sql`occurrence_id`, ids)}
        order by best_date desc nulls last, last_mentioned desc, occurrence_id`,
  );
}

/**
 * The mentions of this patient's facts whose concept is the one that a term names, or a narrower one. It starts from the
 * patient, where `find_facts` would read everyone's facts of a common concept first.
 */
export async function mentionsNamed(orm: Orm, institution: string, patient: string, term: string): Promise<string[]> {
  const rows = await selectRows<{ ids: string[] }>(
    orm,
    sql`with named as materialized (
          select concept_id from chronoscope_private.concept_terms
          where institution = ${institution} and term_key = (select chronoscope_private.term_key(${term}))
          union select unnest(array[${term}::text, upper(${term}::text)]))
        select event_ids as ids from public.facts f where institution = ${institution} and patient_id = ${patient}
          and exists (select from public.concept_ancestors a
            where (a.concept_id, a.institution) = (f.concept_id, f.institution)
              and a.ancestor_id = any(array(select concept_id from named)) offset 0)`,
  );
  return rows.flatMap(({ ids }) => ids);
}

/** The mentions of every fact that names what this mention's does, and stands as it does. None if it is no fact. */
export async function mentionsAlike(orm: Orm, institution: string, eventId: string): Promise<string[]> {
  const rows = await selectRows<{ ids: string[] }>(
    orm,
    sql`with theirs as materialized (
          select event_ids, row(domain, side, polarity, modality, subject, planned, concept_id,
            case when concept_id is null then phrase_key end)::text as line
          from public.facts where institution = ${institution}
            and patient_id = (select patient_id from public.timeline where event_id = ${eventId}))
        select event_ids as ids from theirs where line in (select line from theirs where ${eventId} = any(event_ids))`,
  );
  return rows.flatMap(({ ids }) => ids);
}

export interface Person {
  sex: string | null;
  bornWithin: DayRange;
}

export async function personOf(orm: Orm, institution: string, patient: string): Promise<Person | undefined> {
  const [row] = await selectRows<{ sex: string | null; born: string | null }>(
    orm,
    sql`select sex, born_within as born from public.patients where institution = ${institution} and patient_id = ${patient}`,
  );
  return row && { sex: row.sex, bornWithin: row.born ? fromDaterange(row.born) : { first: null, last: null } };
}

export type Applies = "yes" | "no" | "unknown";

/** A row of `recommendations_for`. */
export interface Match {
  documentId: string;
  guideline: string;
  language: Language;
  nodeId: string;
  text: string;
  leadIn: string | null;
  logic: string | null;
  population: string | null;
  grade: string | null;
  section: string | null;
  page: number | null;
  applies: Applies;
  evidence: string[];
  missing: string[];
  followedBy: string[];
}

/** In the order of the guidelines' text, less those that repeat another. */
export function recommendationsFor(orm: Orm, institution: string, patient: string, asOf: Day | null): Promise<Match[]> {
  return selectRows(
    orm,
    sql`select document_id as "documentId", d.name as guideline, d.language, node_id as "nodeId", r.text,
          lead_in as "leadIn", logic, population, grade, section, page, applies, evidence, missing,
          followed_by as "followedBy"
        from public.recommendations_for(${patient}, ${asOf}::date) r
        left join lateral (select name, language from ${documents} d where d.document_id = r.document_id offset 0) d on true
        where r.institution = ${institution} and repeats is null order by d.name, document_id, node_id`,
  );
}
