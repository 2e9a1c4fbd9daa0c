/** Each class means the same in every language, so that what a model learns in one carries over to another. */
export type WordClass =
  // Connectors that open a condition
  | "if"
  | "when"
  | "inCase"
  | "among"
  | "time"
  | "unless"
  | "otherwise"
  | "preposition"
  // What conditions are made of
  | "person"
  | "qualifier"
  | "relative"
  | "disease"
  | "state"
  | "measure"
  | "comparison"
  | "setback"
  | "setting"
  // Injunctive words
  | "must"
  | "recommend"
  | "advised"
  | "may"
  | "need"
  | "choice"
  | "action"
  | "done"
  | "auxiliary"
  | "future"
  | "actor"
  | "care"
  // What looks like a condition or an injunction and is not
  | "evidence"
  | "reason"
  | "concession"
  | "especially"
  | "vague"
  | "idiom"
  | "purpose"
  | "reference"
  | "grading"
  | "topic"
  | "handling"
  | "background"
  // Cohesion
  | "anaphor"
  | "pronoun"
  | "contrast"
  | "additive"
  | "sequence"
  | "everyCase"
  | "following"
  | "cases"
  | "basis"
  | "toTreat"
  | "or"
  | "and"
  | "negation";

export interface GuidelineWords {
  /** Phrases, separated by commas. A `*` stands for the start or the end of a word. */
  classes: Record<WordClass, string>;
  /** The endings of number and gender, with which a listed word also matches. */
  endings: string[];
  /** Pairs such as `acute/chronic`, separated by commas. */
  antonyms: string;
  /** Words that reverse the term after them. */
  privatives: string[];
  /** Prefixes that turn a term into its opposite, and pairs of them. */
  opposedPrefixes: [string, string][];
  /** How strongly a recommendation is made, and how good its evidence is, as guidelines write them. */
  strength: RegExp;
  evidenceQuality: RegExp;
}
