export type Topic =
  | "complaint"
  | "present-illness"
  | "past-history"
  | "family-history"
  | "social-history"
  | "medications"
  | "allergies"
  | "review-of-systems"
  | "examination"
  | "results"
  | "procedure"
  | "course"
  | "assessment"
  | "plan";

/** What splitting a language into tokens, sentences and sections has to know. */
export interface TextConventions {
  /** Regular expression source for tokens that the general rule would cut wrongly, tried first and in any case. */
  specialTokens: string;
  /** Regular expression source for the first letters of a word's ending that is a token of its own. */
  clitic: string;
  /** Words after which a full stop ends the sentence only if a capital follows. */
  abbreviations: Set<string>;
  /** Words that cannot end a sentence, so that a line break after one is only a wrap. */
  danglingWords: Set<string>;
  /** Headings for each topic, without accents or punctuation, and separated by commas. */
  headings: Record<Topic, string>;
  /** Words that a heading may add and keep its topic: "preoperative" diagnosis, procedure "in detail". */
  headingQualifiers: Set<string>;
}
