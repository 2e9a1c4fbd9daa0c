import * as packs from "./packs/index.ts";
import type { LanguagePack } from "./packs/languagePack.ts";

export type { DateOrder } from "./packs/languagePack.ts";
export type Language = keyof typeof packs;

export const PACKS: Record<Language, LanguagePack> = { ...packs };
export const LANGUAGES = Object.keys(packs).sort() as [Language, ...Language[]];

/** For text too short or unclear to tell. */
export const DEFAULT_LANGUAGE: Language = "en";

export const isLanguage = (code: string): code is Language => Object.hasOwn(PACKS, code);

/** Something compiled from a pack, such as an index of its words, made when its language is first met. */
export function perLanguage<T>(compile: (pack: LanguagePack) => T): (language: Language) => T {
  const compiled: Partial<Record<Language, T>> = {};
  return (language) => (compiled[language] ??= compile(PACKS[language]));
}

/** One pattern for what any language may write, for text whose language is not known yet. */
export function inAnyLanguage(patternOf: (pack: LanguagePack) => string): string {
  return `(?:${Object.values(PACKS).map(patternOf).join("|")})`;
}
