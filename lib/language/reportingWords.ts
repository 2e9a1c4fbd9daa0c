import { REPORTING_WORDS as english } from "./en/reportingWords.ts";
import { REPORTING_WORDS as french } from "./fr/reportingWords.ts";

/** Events by the annotation guidelines that only introduce another, such as "showed", and say nothing when listed alone. */
export const REPORTING_WORDS = `${english} ${french}`.trim().split(/\s+/);
