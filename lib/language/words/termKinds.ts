import { hashText } from "../../learning/hash.ts";
import type { Token } from "../analysedText.ts";
import { type Language, perLanguage } from "../languages.ts";
import { type ClinicalTerms, type Lists, TERM_KINDS, type TermKind } from "../packs/clinicalTerms.ts";
import { unaccented, wordSet } from "../packs/wordLists.ts";

const LONGEST_ENDING = 8;
const SHORTEST_STEM = 2;

function indexOf(lists: Lists, inflect: ClinicalTerms["inflect"]): Map<number, number> {
  const entries = TERM_KINDS.flatMap((name, kind) => [...wordSet(lists[name] ?? "")].map((word) => ({ word, kind })));
  const inflected = entries.flatMap(({ word, kind }) =>
    word.length < 3 ? [] : inflect(word).map((form) => ({ word: form, kind })),
  );
  return new Map([...inflected, ...entries].map(({ word, kind }) => [hashText(word), kind]));
}

const lexiconOf = perLanguage(({ terms: { words, endings, verbs, inflect, conjugate } }) => ({
  words: indexOf(words, inflect),
  endings: indexOf(endings, inflect),
  verbs: indexOf(verbs, conjugate),
}));

/** A small number for the kind of thing that a word names; 0 if that is unknown. */
export function termCode({ lower, hash, tag }: Token, language: Language): number {
  if (tag === "PUNCT" || tag === "DET" || tag === "ADP" || tag === "PRON" || tag === "CCONJ" || tag === "AUX") return 0;
  const { words, endings, verbs } = lexiconOf(language);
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
