import { jsonl } from "../../support/hospital.ts";

/** Each patient has one note of 15 June 2021, or several by their dates. */
export function uploadNotes(h, patients, language = "en") {
  const rows = Object.entries(patients).flatMap(([patient_id, notes]) =>
    Object.entries(typeof notes === "string" ? { "2021-06-15": notes } : notes).map(([created_at, text]) => ({
      note_id: `${patient_id} ${created_at}`,
      patient_id,
      created_at,
      language,
      text,
    })),
  );
  return h.upload(`notes/notes/${rows[0].note_id}.jsonl`, jsonl(...rows));
}
