import { LANGUAGES, PACKS } from "../../language/languages.ts";
import type { SearchWords } from "../../language/packs/recordWords.ts";

// Queries normalise their words in SQL from these same tables, so the steps are only those that Postgres has too.

export const LIGATURES: [ligature: string, letters: string][] = [
  ["œ", "oe"],
  ["æ", "ae"],
  // JavaScript picks the final sigma by context, which SQL cannot do in every locale.
  ["ς", "σ"],
];

const pooled = <Item>(listOf: (words: SearchWords) => Item[]) => [
  ...new Set(LANGUAGES.flatMap((language) => listOf(PACKS[language].record.search))),
];

export const FUNCTION_WORDS = pooled((words) => words.functionWords);

export const SUFFIX_RULES: SearchWords["plurals"] = [
  ...pooled((words) => words.plurals),
  [`(?<=[a-z]{3})(${pooled((words) => words.endings).join("|")}){1,8}$`, ""],
];

const functionWords = new Set(FUNCTION_WORDS);
const suffixRules = SUFFIX_RULES.map(([pattern, replacement]) => [new RegExp(pattern), replacement] as const);

/** The distinct stems of a phrase, sorted, without case, accents, plurals or function words. */
export function searchTerms(phrase: string): string[] {
  const unaccented = phrase
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
  const stems = LIGATURES.reduce((text, [ligature, letters]) => text.replaceAll(ligature, letters), unaccented)
    .split(/[^a-z0-9α-ω]+/)
    .filter((word) => word !== "" && !functionWords.has(word))
    .map((word) => suffixRules.reduce((stem, [pattern, replacement]) => stem.replace(pattern, replacement), word));
  return [...new Set(stems)].sort();
}

/** Equal for phrases that name the same thing in the same words: "pain in the chest" and "Chest pains". */
export function phraseKey(phrase: string): string {
  return searchTerms(phrase).join(" ") || phrase.toLowerCase();
}
