/** The terms of a segment, and the ways in which those of two segments can be related. */
import type { Language } from "../../language/languages.ts";
import { PACKS } from "../../language/languages.ts";
import { is, listed, stemOf, TRIGGERS, type Word } from "./words.ts";

export interface Terms {
  /** The stems of its nouns, adjectives and verbs, and its comparison signs. */
  stems: Set<string>;
  /** Those under a "not" or a "without". */
  denied: Set<string>;
  /** For each noun, the stems that modify it: "colonic" extends "mucosa". */
  extensions: Map<string, Set<string>>;
  /** The stems that would contradict it. */
  opposites: Set<string>;
}

const CONTENT_TAGS = new Set(["NOUN", "PROPN", "ADJ", "VERB", "X"]);
const MODIFIERS = new Set(["amod", "nmod", "compound", "nummod", "acl"]);

const isContent = (word: Word) =>
  /^[<>≤≥]$/.test(word.lower) ||
  (CONTENT_TAGS.has(word.tag) &&
    !word.connector &&
    !is(word, ...TRIGGERS, "must", "may", "recommend", "advised", "auxiliary"));

export function termReader(language: Language): (words: Word[]) => Terms {
  const lists = PACKS[language].guidelines;
  const { antonyms, privatives, opposedPrefixes } = lists;
  const antonymsOf = new Map<string, string[]>();
  for (const pair of listed(antonyms)) {
    const [a, b] = pair.split("/").map((word) => stemOf(word, lists)) as [string, string];
    antonymsOf.set(a, [...(antonymsOf.get(a) ?? []), b]).set(b, [...(antonymsOf.get(b) ?? []), a]);
  }
  const prefixes = opposedPrefixes.flatMap(
    ([a, b]) =>
      [
        [a, b],
        [b, a],
      ] as const,
  );

  function oppositesOf({ lower, tag, stem }: Word): string[] {
    const swappable = prefixes.filter(
      ([own]) => lower.startsWith(own) && lower.length - own.length > 4 && (own.length > 2 || tag !== "NOUN"),
    );
    const swapped = swappable.map(([own, other]) => stemOf(other + lower.slice(own.length), lists));
    return [...(antonymsOf.get(stem) ?? []), ...swapped];
  }

  return (words) => {
    const terms: Terms = { stems: new Set(), denied: new Set(), extensions: new Map(), opposites: new Set() };
    const nouns = new Map(
      words.filter((word) => word.tag === "NOUN" && isContent(word)).map((word) => [word.index, word.stem]),
    );
    for (const noun of nouns.values()) terms.extensions.set(noun, new Set());
    let denials = 0;
    for (const word of words) {
      if (privatives.includes(word.lower)) denials = 2;
      if (privatives.includes(word.lower) || !isContent(word)) continue;
      const { stem } = word;
      terms.stems.add(stem);
      if (denials-- > 0) terms.denied.add(stem);
      for (const opposite of oppositesOf(word)) terms.opposites.add(opposite);
      if (MODIFIERS.has(word.relation)) terms.extensions.get(nouns.get(word.head) ?? "")?.add(stem);
    }
    return terms;
  };
}

const anyOf = <T>(items: Iterable<T>, test: (item: T) => boolean) => [...items].some(test);

/** The share of the first's stems that the second repeats. */
export function repeatedShare(a: Terms, b: Terms): number {
  let shared = 0;
  for (const stem of a.stems) if (b.stems.has(stem)) shared++;
  return shared / Math.max(1, a.stems.size);
}

/** "diarrhoea", then "chronic diarrhoea". */
export const extendsTerm = (a: Terms, b: Terms) =>
  anyOf(a.extensions, ([noun, own]) => {
    const other = b.extensions.get(noun);
    return other !== undefined && other.size > own.size && !anyOf(own, (stem) => !other.has(stem));
  });

/** Both extend one noun, each in its own way: "colonic mucosa", then "ileal mucosa". */
export const haveSisterTerms = (a: Terms, b: Terms) =>
  anyOf(a.extensions, ([noun, own]) => {
    const other = b.extensions.get(noun);
    return other !== undefined && anyOf(own, (stem) => !other.has(stem)) && anyOf(other, (stem) => !own.has(stem));
  });

export const areOpposed = (a: Terms, b: Terms) =>
  anyOf(b.stems, (stem) => (a.stems.has(stem) ? a.denied.has(stem) !== b.denied.has(stem) : a.opposites.has(stem)));
