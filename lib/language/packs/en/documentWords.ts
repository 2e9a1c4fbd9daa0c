import type { DocumentWords } from "../documentWords.ts";

export const documents: DocumentWords = {
  columns: {
    text: "text note_text report_text document_text clinical_note note_body note_content",
    file: "file file_name file_path path",
    noteId: "note_id document_id doc_id report_id",
    patientId:
      "patient_id person_id subject_id id_patient pat_id mrn ipp patient_number patient_mrn medical_record_number",
    createdAt: `created_at note_date note_datetime chartdate charttime date_of_service service_date document_date
      report_date created_date creation_date date_created created_on created`,
    language: "language lang language_code",
    encoding: "encoding charset",
    timeZone: "time_zone tz",
    sex: "sex gender patient_sex patient_gender administrative_gender sex_cd gender_concept_id",
    birthDate: "birth_date date_of_birth dob patient_dob patient_birth_date birth_datetime",
    line: `line line_number line_num line_no line_nbr note_line part part_number segment segment_number chunk
      chunk_number seq seq_no seq_num sequence sequence_number`,
    revision: `revision revision_id revision_number revision_no rev note_revision version version_id version_number
      note_version contact_num note_csn_id`,
    revisedAt: "updated_at modified_at last_updated last_modified update_date modified_date revised_at revision_date",
  },
  sexes: { female: "f female woman", male: "m male man", other: "o other" },
  dateLabels: {
    note: "date of (?:service|note|report|letter)|(?:service|note|report|letter|document|record) date|dos",
    visit:
      "date of (?:visit|encounter|consult(?:ation)?|exam(?:ination)?)|(?:visit|encounter|consult(?:ation)?|exam|clinic) date|date seen",
    bare: "date(?:/time| and time| & time)?",
    act: "date of (?:discharge|procedure|surgery|operation|dictation)|(?:discharge|procedure|surgery|dictation) date",
  },
  at: "at",
  page: "page",
  pageOf: "of",
  contentsTitle: "(?:table of )?contents|list of (?:tables|figures)",
  referencesTitle: "references?(?: list)?|bibliography|literature cited|works cited",
  caption: String.raw`table|figure|fig\.|box`,
  unfinished: String.raw`the|of|and|with|for|to|by|Dr\.`,
  conjunctions: "and|or",
  yes: "yes|y|present",
  no: "no|n|absent",
  tesseractCode: "eng",
};
