/** The part that a word plays in a condition. Of two matches the longer wins, and then the one listed first. */
export const CUE_ROLES = [
  "unless",
  "but",
  "or",
  "and",
  "if",
  "inCaseOf",
  "who",
  "not",
  "without",
  "within",
  "with", // has, shows, in: what follows is said of the patient
  "is",
  "following", // points to a list of further conditions
  "suchAs",
  "present", // taking, current
  "ever",
  "stopped",
  "suspected",
  "planned",
  "family",
  "allergy",
  "absent",
  "grade", // stage 4, which may stand on either side of its noun
  "age", // before an age
  "old", // after one
  "lasting",
  "ago",
  "below",
  "atMost",
  "above",
  "atLeast",
  "orLess",
  "orMore",
  "between",
  "to",
  "of", // may open an item without changing it
  "today", // at enrolment: the day on which the patient is judged
  "article",
  "filler", // changes nothing
  "preposition",
] as const;
export type CueRole = (typeof CUE_ROLES)[number];

export type Result = "positive" | "negative" | "high" | "low" | "normal" | "abnormal";

/** A word for people, with the completed years that it implies. */
export interface PersonWord {
  words: string;
  sex?: "female" | "male";
  from?: number;
  below?: number;
}

/** A UCUM unit, and the least and the most that a result can be in it. */
export type Scale = [unit: string, least: number, most: number];

/** How a language words conditions. Strings are regular expression sources, as in `AmountWords`. */
export interface CriteriaWords {
  cues: Record<CueRole, string>;
  people: PersonWord[];
  results: Record<Result, string>;
  /** May stand between a number and its unit of time. */
  beforeTimeUnit: string;
  /** Opens a term that names the lack of its concept ("non-smoker"), or its end ("ex-smoker"). */
  lackingTerm: string;
  endedTerm: string;
  /** A denial of the past too, alone or opening a term. */
  never: string;
  /** Adjectives that make something other than a kind of their noun: "possible", "non-diabetic". */
  unreal: string;
  /** A whole condition that holds when those before it do not. */
  otherwise: string;
  /** Ends a lead-in that asks for several of its items. */
  several: string;
  /** A denial with one of these words denies only a part: "no severe pain". */
  narrowing: string;
  /** Units that only this language's notes leave unwritten, by concept. */
  localScales: Record<string, Scale[]>;
  actions: {
    against: string;
    stop: string;
    /** Verbs that ask for something, and that a tagger may take for nouns. */
    start: string;
    /** What follows is a reason, a setting or a rival, and no part of the action. */
    aside: string;
    /** Ends such an aside. */
    resumes: string;
  };
}
