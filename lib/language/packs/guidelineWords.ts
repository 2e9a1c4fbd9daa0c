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
  | "forestalling"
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

/** Small words that are matched exactly as they are written. */
export type FunctionWord =
  | "that"
  | "to"
  | "of"
  | "for"
  | "impersonal"
  | "willBe"
  /** A future that predicts, and gives no order. */
  | "foretelling"
  /** "more", "rarely" */
  | "degree"
  /** It may stand between the start of a clause and its imperative. */
  | "preverbal"
  | "verbPrefix"
  | "plural"
  /** A preposition before an infinitive. The tagger finds these. */
  | "infinitive"
  /** "not", "ne": it denies a verb. */
  | "not"
  /** "no", "neither": it denies a subject. */
  | "no"
  /** An order that says no by itself: "avoid", "contraindicated". */
  | "forbids"
  /** The "ne" of "à moins qu’il n’ait", which denies nothing by itself. */
  | "expletive"
  /** "all", "both" */
  | "all"
  /** It always opens an exception. */
  | "except"
  /** A word for patients that restricts nothing. */
  | "anyone"
  /** One of the `framing` words of lists. */
  | "framing"
  /** Articles and adverbs of manner, which can end a lead-in without changing what it promises. */
  | "filler";

/** Single words that tell whether a lead-in denies its list. */
export interface ListWords {
  /** These deny what follows with no "if" before them: "without", "none". */
  denying: Set<string>;
  /** Nouns, verbs and adjectives that only lead to the list: "does not have", "no evidence of". */
  framing: Set<string>;
}

export interface GuidelineWords {
  lists: ListWords;
  /** Phrases, separated by commas. A `*` stands for the start or the end of a word. */
  classes: Record<WordClass, string>;
  functionWords: Partial<Record<FunctionWord, RegExp>>;
  /** The words before the number of a recommendation, as a pattern. */
  numberLabels: string;
  /** What is taken off a word before it is compared with another. */
  inflection: RegExp;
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
  /** Words, separated by spaces, of which a note that only grades is made. It has at least one that is `telling`. */
  gradeWords: { telling: string; others: string };
  /** The head of a table's column of recommendations. */
  adviceColumn: RegExp;
  /** Whole headings, by what their sections are for. `body` ends a background section from within. */
  sections: Record<"apparatus" | "summary" | "background" | "body" | "definitions" | "population", RegExp>;
  /** How the caption of a table, a figure or a box starts. */
  caption: RegExp;
  /** In a title: a publisher's name, and the edition. Both are global. */
  publisher: RegExp;
  edition: RegExp;
  /** How a paragraph on the document's rights starts. */
  copyright: RegExp;
  /** The authors decline to advise: "no recommendation can be made". */
  abstention: RegExp;
  /** A sentence about the document's rights or its standing. */
  notice: RegExp;
}
