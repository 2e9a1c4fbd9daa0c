/** The words by which a patient's record is searched and merged. */
export interface RecordWords {
  search: SearchWords;
  /** In a fact's phrase, or just after it. */
  sides: Record<Side, RegExp>;
  /** What may stand between a phrase and its side: "mastectomy on the left". */
  beforeSide: RegExp;
  /** Words that make the order of a phrase matter: "sit to stand". */
  towards: Set<string>;
  /** Marks a sentence, or the heading above it, as a retelling of the past. */
  history: RegExp;
  /** Words that only start, keep or stop another event, as "completed" does, and are no occurrence by themselves. */
  aspectWords: Set<string>;
  patient: PatientWords;
  /** The names of the columns in a table of an institution's own terms, apart by spaces. */
  termColumns: Record<TermColumn, string>;
}

export const TERM_COLUMNS = ["term", "conceptId", "name", "domain", "parents", "language"] as const;
export type TermColumn = (typeof TERM_COLUMNS)[number];

export const SIDES = ["both", "left", "right"] as const;
export type Side = (typeof SIDES)[number];

/**
 * In lower case and with no accents. A query has no language, so those of all packs apply together, and SQL is given
 * them too: write patterns that JavaScript and Postgres read alike.
 */
export interface SearchWords {
  functionWords: string[];
  /** Applied in order, each once. They bring a singular and its plural to one stem, which need not be a word. */
  plurals: [pattern: string, replacement: string][];
  /** Then any run of these is cut from a word's end, so that both forms lose the same: biopsy and biopsies. */
  endings: string[];
}

/** How a note gives its patient's sex and age. They are matched in lower case and with no accents. */
export interface PatientWords {
  /** Each has a group `count`, and `months`, `weeks` or `days` if it is not in years. */
  ages: RegExp[];
  /** What stands before a date of birth. */
  born: RegExp;
  /** Surest first: a header's field, a noun beside the age, a title, a pronoun. */
  sexes: Record<"female" | "male", RegExp>[];
  /** Someone other than the patient, whose age or sex the words around may give. */
  others: RegExp;
}
