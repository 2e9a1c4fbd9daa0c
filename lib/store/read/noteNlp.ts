import { sql } from "drizzle-orm";
import type { Orm } from "../db/database.ts";
import { documents } from "../schema/documents.ts";
import { pagesOf } from "./snapshot.ts";
import { CONTENT_KIND, isSelected, type Selection } from "./storedDocuments.ts";

/** In the order of OMOP CDM 5.4. */
export const NOTE_NLP_COLUMNS = [
  "note_nlp_id",
  "note_id",
  "section_concept_id",
  "snippet",
  "offset",
  "lexical_variant",
  "note_nlp_concept_id",
  "note_nlp_source_concept_id",
  "nlp_system",
  "nlp_date",
  "nlp_datetime",
  "term_exists",
  "term_temporal",
  "term_modifiers",
];

export const NOTE_ID_COLUMNS = ["note_id", "document_id", "batch", "name", "patient_id", "created_at"];

const ROWS_A_PAGE = 5000;
const listOf = (columns: string[]) => sql.raw(columns.map((column) => `"${column}"`).join(", "));

export function noteNlpPages(tx: Orm, selection: Selection) {
  const query = sql`select ${listOf(NOTE_NLP_COLUMNS)} from public.note_nlp join ${documents} d using (document_id)
    where ${isSelected(selection)} order by note_nlp_id`;
  return pagesOf<Record<string, unknown>>(tx, query, ROWS_A_PAGE);
}

/** The note behind each `note_id`. */
export function noteIdPages(tx: Orm, selection: Selection) {
  const query = sql`select ${listOf(NOTE_ID_COLUMNS)}
    from chronoscope_private.omop_notes join ${documents} d using (document_id)
    where ${isSelected(selection)} and ${CONTENT_KIND} = 'notes' order by note_id`;
  return pagesOf<Record<string, unknown>>(tx, query, ROWS_A_PAGE);
}
