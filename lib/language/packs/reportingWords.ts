import { PACKS } from "../languages.ts";

export const REPORTING_WORDS: ReadonlySet<string> = new Set(
  Object.values(PACKS).flatMap((pack) => [...pack.reportingWords]),
);
