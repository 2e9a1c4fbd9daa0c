// Models refer to these by position: add to the end only.
export const TERM_KINDS = [
  "unknown",
  "finding",
  "procedure",
  "drug",
  "measure",
  "state",
  "anatomy",
  "person",
  "place",
  "unit",
  "qualifier",
  "organism",
  "happening",
  "abstraction",
  "act",
  "report",
  "light",
] as const;

export type TermKind = (typeof TERM_KINDS)[number];
export type Lists = Partial<Record<TermKind, string>>;

/** Words in the singular and without accents, by what they name, and the endings that mark further words as such. */
export interface ClinicalTerms {
  words: Lists;
  endings: Lists;
  /** Infinitives: of what befalls a patient or is done to one, of telling and showing, and of verbs that only carry a noun. */
  verbs: Lists;
  conjugate: (verb: string) => string[];
  /** The other forms that a listed word may take. */
  inflect: (word: string) => string[];
}
