import { query } from "../../support/database.ts";

export const COLECTOMY = "She had a colectomy on March 3, 2020.";
export const FEVER = "She developed a fever on March 9, 2020.";
export const note = (note_id, text, patient_id = "p1") => ({ note_id, patient_id, created_at: "2021-06-15", text });
export const at = (day) => ({ modifiedAt: new Date(`2021-07-${day}T00:00:00Z`) });
export const texts = async (h) =>
  (await h.rows("documents", "text", "where status = 'done' order by text")).map((row) => row.text);

/** The private tables that still hold these words, as text or as bytes. */
export async function tablesHolding(h, words) {
  const tables = await query(h.services.db, "select tablename from pg_tables where schemaname = 'chronoscope_private'");
  const hex = Buffer.from(words).toString("hex");
  const holding = [];
  for (const { tablename } of tables.filter((table) => table.tablename !== "tombstones")) {
    const rows = await h.rows(`chronoscope_private.${tablename}`, "1", `where v::text ~* '${words}|${hex}'`);
    if (rows.length > 0) holding.push(tablename);
  }
  return holding;
}

/** A day of its own for each number, so that no order among notes depends on their ids. */
export const dayOf = (number) => new Date(Date.UTC(2021, 0, 1 + number)).toISOString().slice(0, 10);

/** What is derived from an institution's events, without the ids, which are each institution's own. */
export function derivedRows(h) {
  const ids = "{institution,document_id,occurrence_id,first_event_id,last_event_id,event_ids}";
  const views = ["patient_timeline", "facts", "concepts", "concept_ancestors", "chronoscope_private.phrase_terms"];
  return Promise.all(views.map((view) => h.rows(view, `(to_jsonb(v) - '${ids}'::text[])::text as row`, "order by 1")));
}
