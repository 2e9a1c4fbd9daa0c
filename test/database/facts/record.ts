import { jsonl } from "../../support/hospital.ts";

/** Uploads one patient's notes, given by their dates, each as its own note_id. */
export function uploadRecord(h, notes, rest = {}) {
  const rows = Object.entries(notes).map(([created_at, text]) => ({
    note_id: `${rest.patient_id ?? "p"} ${created_at}`,
    patient_id: "p",
    language: "en",
    created_at,
    text,
    ...rest,
  }));
  return h.upload(`notes/b/${rows[0].note_id}.jsonl`, jsonl(...rows));
}

/** The phrases of the facts that a term finds. */
export async function found(h, term) {
  const rows = await h.rows(
    `find_facts(${term === null ? "null" : `$$${term}$$`})`,
    "phrase",
    "order by occurrence_id",
  );
  return rows.map((row) => row.phrase);
}
