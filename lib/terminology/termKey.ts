import { LANGUAGES, PACKS } from "../language/languages.ts";
import type { Rewrite } from "../language/packs/termWords.ts";
import { hashText, mix } from "../learning/hash.ts";
import { remembering } from "./remembering.ts";

// A key is the same in every language, and SQL makes it from these same tables. The shipped terminology holds keys, so
// rebuild it after any change.

const words = LANGUAGES.map((language) => PACKS[language].termWords);

/** Applied in order to the whole text in lower case. Then it loses its accents, and is split on all but a-z and 0-9. */
export const TEXT_RULES: Rewrite[] = [
  ...words.flatMap(({ textRules }) => textRules),
  ["œ", "oe"],
  ["æ", "ae"],
  ["α", " alpha "],
  ["β", " beta "],
  ["γ", " gamma "],
  ["(?<=[a-z]{2})(?=[0-9])", " "], // HER2, HER-2
];

/** Left out, unless there are no other words. */
export const FUNCTION_WORDS: string[] = words.flatMap(({ functionWords }) => functionWords);

/** Applied in order to each word, to give its stem. */
export const WORD_RULES: Rewrite[] = words.flatMap(({ wordRules }) => wordRules);

const compile = (rules: Rewrite[]) => rules.map(([pattern, text]) => [new RegExp(pattern, "g"), text] as const);
const [textRules, wordRules] = [compile(TEXT_RULES), compile(WORD_RULES)];
const functionWords = new Set(FUNCTION_WORDS);

const rewrite = (text: string, rules: typeof textRules) =>
  rules.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);

const stemOf = remembering((word) => rewrite(word, wordRules));

/** Stems are sorted, unless both of one of these pairs are among them. */
export const ORDERED_PAIRS: string[][] = words.map(({ sides }) => sides.map(stemOf));

function wordsOf(text: string): string[] {
  return rewrite(text.toLowerCase().normalize("NFC"), textRules)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .split(/[^a-z0-9]+/)
    .filter((word) => word !== "");
}

/** The stems of a text's words, in order and without the function words. */
export function stemsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !functionWords.has(word))
    .map(stemOf);
}

export function keyOfStems(stems: readonly string[]): string {
  const keepsOrder = ORDERED_PAIRS.some((pair) => pair.every((side) => stems.includes(side)));
  return (keepsOrder ? stems : stems.toSorted()).join(" ");
}

/** Equal for ways to write one term: "Tumours of the liver" and "liver tumor". Empty for a text with no word. */
export function termKey(text: string): string {
  const stems = stemsOf(text);
  return keyOfStems(stems.length > 0 ? stems : wordsOf(text));
}

/** A sum, so that a phrase's hash grows word by word, in any order. */
export function hashOfStems(stems: readonly string[]): number {
  return stems.reduce((sum, stem) => (sum + mix(hashText(stem), stem.length)) | 0, 0);
}

export const hashOfKey = (key: string) => hashOfStems(key.split(" "));
