import { LANGUAGES, type Language, PACKS } from "../../language/languages.ts";
import { SIDES, type Side } from "../../language/packs/recordWords.ts";
import type { Span } from "../../language/text/layout.ts";
import { hashText, mix } from "../../learning/hash.ts";
import { phraseKey } from "./searchTerms.ts";

// What merging needs to know of the words around a mention.

const RECORD_WORDS = LANGUAGES.map((language) => PACKS[language].record);
const SIDE_REACH = 30;

/** The side of the body that a phrase names, or the word just before it, or the words just after. */
export function sideOf(text: string, phrase: Span, language: Language): Side | null {
  const { sides, beforeSide } = PACKS[language].record;
  const before = /[\p{L}/]+[ -]$/u.exec(text.slice(Math.max(0, phrase.start - SIDE_REACH), phrase.start))?.[0] ?? "";
  const lead = PACKS[language].syntax.adjectivesFollow ? "" : before;
  const inPhrase = SIDES.filter((side) => sides[side].test(lead + text.slice(phrase.start, phrase.end)));
  if (inPhrase.length > 0) return inPhrase.length === 1 || inPhrase[0] === "both" ? inPhrase[0]! : null;
  const after = text.slice(phrase.end, phrase.end + SIDE_REACH);
  const gap = beforeSide.exec(after)?.[0];
  return (gap !== undefined && SIDES.find((side) => after.slice(gap.length).search(sides[side]) === 0)) || null;
}

/** Where a phrase starts from, if the order of its words matters: "left" for "left to right shunt". */
export function directionOf(phrase: string): string | undefined {
  const words = phrase.toLowerCase().split(/[^\p{L}\p{N}]+/u);
  for (const { sides, towards } of RECORD_WORDS) {
    const [left, right] = [phrase.search(sides.left), phrase.search(sides.right)];
    if (left >= 0 && right >= 0) return sides.both.test(phrase) ? undefined : left < right ? "left" : "right";
    const at = words.findIndex((word) => towards.has(word));
    if (at > 0) return phraseKey(words[at - 1]!);
  }
  return undefined;
}

export function isHistory(sentence: string, section: string | null, language: Language): boolean {
  return PACKS[language].record.history.test(`${section ?? ""}\n${sentence}`);
}

/** For each of a note's sentences, the hashes by which a copy of it is known: see `OccurrenceMention.wording`. */
export function wordingsOf(sentences: string[]): number[][] {
  const hashes = sentences.map((sentence) => hashText(sentence.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "")));
  return hashes.map((hash, at) =>
    [
      hash,
      ...(at > 0 ? [mix(hashes[at - 1]!, hash)] : []),
      ...(at + 1 < hashes.length ? [mix(hash, hashes[at + 1]!)] : []),
    ].map((each) => each | 0),
  );
}
