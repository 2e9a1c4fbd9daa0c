import { hashText } from "../../learning/hash.ts";
import type { Token } from "../analysedText.ts";
import type { Language } from "../languages.ts";
import { terms as en } from "./en/terms.ts";
import { terms as fr } from "./fr/terms.ts";
import { unaccented, wordSet } from "./wordLists.ts";

// Models refer to these by position: add to the end only.
const TERM_KINDS = [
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
type Lists = Partial<Record<TermKind, string>>;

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

const LONGEST_ENDING = 8;
const SHORTEST_STEM = 2;

function indexOf(lists: Lists, inflect: ClinicalTerms["inflect"]): Map<number, number> {
  const entries = TERM_KINDS.flatMap((name, kind) => [...wordSet(lists[name] ?? "")].map((word) => ({ word, kind })));
  const inflected = entries.flatMap(({ word, kind }) =>
    word.length < 3 ? [] : inflect(word).map((form) => ({ word: form, kind })),
  );
  return new Map([...inflected, ...entries].map(({ word, kind }) => [hashText(word), kind]));
}

const lexiconOf = ({ words, endings, verbs, inflect, conjugate }: ClinicalTerms) => ({
  words: indexOf(words, inflect),
  endings: indexOf(endings, inflect),
  verbs: indexOf(verbs, conjugate),
});
const LEXICONS = { en: lexiconOf(en), fr: lexiconOf(fr) };

/** A small number for the kind of thing that a word names; 0 if that is unknown. */
export function termCode({ lower, hash, tag }: Token, language: Language): number {
  if (tag === "PUNCT" || tag === "DET" || tag === "ADP" || tag === "PRON" || tag === "CCONJ" || tag === "AUX") return 0;
  const { words, endings, verbs } = LEXICONS[language];
  const word = unaccented(lower);
  const key = word === lower ? hash : hashText(word);
  let kind = tag === "VERB" ? (verbs.get(key) ?? words.get(key)) : (words.get(key) ?? verbs.get(key));
  if (kind === undefined && word.includes("-")) kind = words.get(hashText(word, word.lastIndexOf("-") + 1));
  if (kind !== undefined || tag === "VERB") return kind ?? 0;
  for (let start = Math.max(SHORTEST_STEM, word.length - LONGEST_ENDING); start <= word.length - 3; start++) {
    kind ??= endings.get(hashText(word, start));
  }
  return kind ?? 0;
}

export const termKind = (code: number): TermKind => TERM_KINDS[code]!;
