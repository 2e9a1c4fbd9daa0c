import { sql } from "drizzle-orm";
import type { SourceConcept } from "../../exports/omop/mapConcepts.ts";
import { type MentionRow, NOTE_ID_COLUMNS, NOTE_NLP_COLUMNS } from "../../exports/omop/noteNlp.ts";
import type { FactRow } from "../../exports/storedResults.ts";
import { isAnyOf } from "../db/bulk.ts";
import { type Orm, selectRows } from "../db/database.ts";
import { documents } from "../schema/documents.ts";
import { pagesOf } from "./snapshot.ts";
import { CONTENT_KIND, isSelected, type Selection } from "./storedDocuments.ts";
import { FACT_COLUMNS, type WithRangesAsText, withRanges } from "./timelineRows.ts";

const ROWS_A_PAGE = 5000;
const listOf = (columns: string[]) => sql.raw(columns.map((column) => `"${column}"`).join(", "));

export function noteNlpPages(tx: Orm, selection: Selection) {
  const query = sql`select ${listOf(NOTE_NLP_COLUMNS)}, e.concept_id as "conceptId", (select sentence from public.timeline t where t.event_id = e.event_id) as sentence,
      e.sentence_offset as "sentenceOffset"
    from public.note_nlp n join ${documents} d using (document_id) join chronoscope_private.events e using (event_id)
    where ${isSelected(selection)} order by note_nlp_id`;
  return pagesOf<MentionRow>(tx, query, ROWS_A_PAGE);
}

/** The note behind each `note_id`. */
export function noteIdPages(tx: Orm, selection: Selection) {
  const query = sql`select ${listOf(NOTE_ID_COLUMNS)}
    from chronoscope_private.omop_notes join ${documents} d using (document_id)
    where ${isSelected(selection)} and ${CONTENT_KIND} = 'notes' order by note_id`;
  return pagesOf<Record<string, unknown>>(tx, query, ROWS_A_PAGE);
}

export function conceptsInUse(tx: Orm, institution: string): Promise<SourceConcept[]> {
  return selectRows(
    tx,
    sql`select concept_id as "conceptId", name, domain,
          (select coalesce(json_agg(term_key), '[]') from chronoscope_private.concept_terms t
           where (t.concept_id, t.institution) = (c.concept_id, c.institution)) as keys
        from public.concepts c where institution = ${institution}`,
  );
}

type PersonsFact = FactRow & { patientId: string; personId: number };

/**
 * What happened to each patient who has a selected note, patient by patient. An id that is no integer gives way to a
 * negative one, from the patient's first stored note.
 */
export async function* factPages(tx: Orm, selection: Selection, domains: string[]): AsyncGenerator<PersonsFact[]> {
  const query = sql`with persons as materialized (
      select patient_id, coalesce(
        case when patient_id ~ '^(0|[1-9][0-9]{0,9})$' then
          case when patient_id::bigint <= 2147483647 then patient_id::integer end end,
        -min(serial)::integer) as person_id
      from ${documents} where institution = ${selection.institution}
        and patient_id in (select d.patient_id from ${documents} d where ${isSelected(selection)})
      group by patient_id)
    select patient_id as "patientId", person_id as "personId", ${FACT_COLUMNS} from public.facts join persons using (patient_id)
    where institution = ${selection.institution} and happened and ${isAnyOf(sql`domain`, domains)}
    order by patient_id collate "C", best_date, occurrence_id`;
  for await (const rows of pagesOf<WithRangesAsText<PersonsFact>>(tx, query, ROWS_A_PAGE))
    yield rows.map(withRanges<PersonsFact>);
}
