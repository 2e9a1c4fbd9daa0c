import { sql } from "drizzle-orm";
import { NOTE_ID_COLUMNS, NOTE_NLP_COLUMNS } from "../../exports/omop.ts";
import type { Orm } from "../db/database.ts";
import { documents } from "../schema/documents.ts";
import { pagesOf } from "./snapshot.ts";
import { CONTENT_KIND, isSelected, type Selection } from "./storedDocuments.ts";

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
