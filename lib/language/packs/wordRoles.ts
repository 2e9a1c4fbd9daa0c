import { hashText } from "../../learning/hash.ts";
import type { Language } from "../languages.ts";
import { wordRoles as en } from "./en/wordRoles.ts";
import { wordRoles as fr } from "./fr/wordRoles.ts";
import { wordSet } from "./wordLists.ts";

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

function indexOf({ words, endings }: WordRoles): Map<number, number> {
  const roles = new Map<number, number>();
  const suffixes = ["", ...wordSet(endings)];
  for (const [role, list] of Object.entries(words)) {
    for (const entry of wordSet(list)) {
      const forms = entry.endsWith("-") ? suffixes.map((suffix) => entry.slice(0, -1) + suffix) : [entry];
      for (const hash of forms.map((form) => hashText(form))) if (!roles.has(hash)) roles.set(hash, hashText(role));
    }
  }
  return roles;
}

const ROLES = { en: indexOf(en), fr: indexOf(fr) };

/** The hash of a word's role, which is the same in every language, or 0. */
export function roleOf(wordHash: number, language: Language): number {
  return ROLES[language].get(wordHash) ?? 0;
}
