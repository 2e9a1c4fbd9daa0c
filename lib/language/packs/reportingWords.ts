import type { Language } from "../languages.ts";
import { REPORTING_WORDS as en } from "./en/reportingWords.ts";
import { REPORTING_WORDS as fr } from "./fr/reportingWords.ts";

const LISTS: Record<Language, string> = { en, fr };

/** Events by the annotation guidelines that only introduce another, such as "showed", and say nothing when listed alone. */
export const REPORTING_WORDS: ReadonlySet<string> = new Set(Object.values(LISTS).join(" ").trim().split(/\s+/));
