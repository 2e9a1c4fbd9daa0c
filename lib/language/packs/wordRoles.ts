export type WordRole =
  | "report"
  | "attend"
  | "show"
  | "begin"
  | "stop"
  | "continue"
  | "change"
  | "order"
  | "discuss"
  | "undergo"
  | "give"
  | "take"
  | "last"
  | "examination"
  | "test"
  | "visit"
  | "history"
  | "chronic"
  | "accident"
  | "result"
  | "since"
  | "until"
  | "after"
  | "before"
  | "during"
  | "for"
  | "from"
  | "with"
  | "if"
  | "when"
  | "because"
  | "later"
  | "but"
  | "earlier"
  | "coming"
  | "ongoing";

/** Words that play the same part in telling when things happen. */
export interface WordRoles {
  /** A stem ends in "-", and stands for itself with each of the `endings`. A word keeps the first role that lists it. */
  words: Record<WordRole, string>;
  endings: string;
}
