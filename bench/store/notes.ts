import { formatDay, parseDay } from "../../lib/timelines/times/calendar.ts";
import type { Note } from "./readyResults.ts";

const WORDS_A_NOTE = 400;

export const dayOf = (number: number) => formatDay(parseDay("2006-01-01") + number);

/** The corpus cut into notes of one length, with its line breaks. */
export function evenTexts(texts: string[]): string[] {
  const words = texts.flatMap((text) => `${text}\n\n`.match(/\S+\s+/g) ?? []);
  return Array.from({ length: Math.floor(words.length / WORDS_A_NOTE) }, (_, note) =>
    words.slice(note * WORDS_A_NOTE, (note + 1) * WORDS_A_NOTE).join(""),
  );
}

/** Visits two days apart. All but the last two lines is copied forward. */
export function visitOf(patient: string, visit: number): Note {
  const text = `HISTORY
Colon cancer was diagnosed on January 8, 2005. She had a colectomy in March 2005, and a fever after the colectomy.
She completed chemotherapy in August 2005. She has hypertension and type 2 diabetes.

MEDICATIONS
Lisinopril 10 mg daily. Metformin 500 mg twice daily.

TODAY
She denies chest pain. ${visit % 50 === 0 ? "She has a fever." : "She reports fatigue."}
Hemoglobin ${(9 + ((visit * 7) % 50) / 10).toFixed(1)} g/dL today.
`;
  return { note_id: `${patient}-${visit}`, patient_id: patient, created_at: dayOf(2 * visit), text };
}
