// Queries normalise their words in SQL from these same tables, so the steps are only those that Postgres has too.

export const LIGATURES: [ligature: string, letters: string][] = [
  ["œ", "oe"],
  ["æ", "ae"],
  // JavaScript picks the final sigma by context, which SQL cannot do in every locale.
  ["ς", "σ"],
];

/** Not "a" or "d", which also name vitamins and viruses, nor words that turn a meaning, such as "no" and "sans". */
export const FUNCTION_WORDS: string[] = [
  ..."an and at for her his in its my of on or s the their to with".split(" "),
  ..."au aux avec dans de des du en et l la le les leur leurs par pour sa ses son sur un une".split(" "),
];

/**
 * Applied in order, each once. They bring a singular and its plural to one stem, which need not be a word. The
 * look-behinds spare short words, so that "MS" and "M", or "AS" and "A", stay apart.
 */
export const SUFFIX_RULES: [pattern: string, replacement: string][] = [
  ["^feet$", "foot"],
  ["^teeth$", "tooth"],
  ["^yeux$", "oeil"],
  ["(?<=[cl]al)ves$", "f"], // calves
  ["(?<=[eo]m)ata$", "a"], // stomata
  ["(?<=[a-z]{2}it)ides$", "is"], // arthritides
  ["(?<=[a-z]{3})[ei]x(es)?$", "ic"], // varix, varices
  ["(?<=[a-z]{3}n)x$", "g"], // phalanx, phalanges
  ["(?<=eau|eu|ou)x$", ""], // genoux
  ["(?<=[a-z]{2})aux$", "al"], // rénaux
  // Every ending at once, so that both lose the same: biopsy and biopsies, sinus and sinuses, embolus and emboli.
  ["(?<=[a-z]{3})((?<!ile)um|[aeiuys]){1,8}$", ""],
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
