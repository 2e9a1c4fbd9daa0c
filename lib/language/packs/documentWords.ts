/**
 * What the readers of files look for. They run before a document's language is known, so they try the words of every
 * language. Strings are regular expression sources, unless they say otherwise.
 */
export interface DocumentWords {
  /** Further names of a table's columns, best first and apart by spaces. */
  columns: Partial<Record<NamedField, string>>;
  /** How a table's cell gives each sex, apart by spaces and with no accents. */
  sexes: Record<"female" | "male" | "other", string>;
  /** What stands before a note's own date in its header, in lower case and with no accents. */
  dateLabels: Record<DateLabel, string>;
  /** What stands before the date on a letter's line "Lyon, le 3 mars 2021". */
  dateline?: RegExp;
  /** Between a day and its hour. */
  at: string;
  page: string;
  /** Between a page's number and the count of pages. */
  pageOf: string;
  contentsTitle: string;
  referencesTitle: string;
  /** What opens the caption of a table, figure or box. */
  caption: string;
  /** Words on which a paragraph cannot end. */
  unfinished: string;
  /** Words that keep their space after a hanging hyphen: "pre- and postoperative". */
  conjunctions: string;
  /** What a form prints beside its boxes. */
  yes: string;
  no: string;
  /** Its name in the packages @tesseract.js-data, which read scans. */
  tesseractCode: string;
}

export type NamedField =
  | "text"
  | "file"
  | "noteId"
  | "patientId"
  | "createdAt"
  | "language"
  | "encoding"
  | "timeZone"
  | "sex"
  | "birthDate"
  | "line"
  | "revision"
  | "revisedAt";

/** Surest first. `act` is a discharge, an operation or a dictation. */
export const DATE_LABELS = ["note", "visit", "bare", "act"] as const;
type DateLabel = (typeof DATE_LABELS)[number];
