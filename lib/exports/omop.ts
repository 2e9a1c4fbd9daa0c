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
