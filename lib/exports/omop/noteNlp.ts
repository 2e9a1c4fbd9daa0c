import { cut } from "./clinicalTables.ts";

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

/** Which note each `note_id` stands for. */
export const NOTE_ID_COLUMNS = ["note_id", "document_id", "batch", "name", "patient_id", "created_at"];

/** A row of the view `note_nlp`, with what locates its phrase. Offsets are in code points. */
export interface MentionRow extends Record<string, unknown> {
  offset: string;
  lexical_variant: string;
  conceptId: string | null;
  sentence: string | null;
  sentenceOffset: number;
}

/** The view's `offset` is the head word's, and its phrase is on one line. In a file the two must quote the note. */
export function locatePhrase({ offset, lexical_variant: phrase, sentence, sentenceOffset }: MentionRow) {
  const characters = [...(sentence ?? "")];
  const head = characters.slice(0, Number(offset) - sentenceOffset).join("").length;
  const pattern = new RegExp(phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll(" ", "\\s+"), "y");
  for (let start = head; start >= 0; start--) {
    pattern.lastIndex = start;
    const written = pattern.exec(sentence ?? "")?.[0];
    if (!written) continue;
    return { offset: sentenceOffset + [...sentence!.slice(0, start)].length, lexical_variant: cut(written, 250) };
  }
  return { offset, lexical_variant: phrase };
}
