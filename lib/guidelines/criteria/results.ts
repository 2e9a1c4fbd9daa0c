import { inAnyLanguage } from "../../language/languages.ts";
import type { Result } from "../../language/packs/criteriaWords.ts";

const VERDICTS: Record<Result, [meets: Result[], fails: Result[]]> = {
  positive: [["positive"], ["negative"]],
  negative: [["negative"], ["positive"]],
  high: [["high"], ["normal", "low"]],
  low: [["low"], ["normal", "high"]],
  normal: [["normal"], ["abnormal", "high", "low"]],
  abnormal: [["abnormal", "high", "low"], ["normal"]],
};

/** Patterns for a result in lower case and without accents, in any language: one that meets this, and one that fails it. */
export function resultPatterns(result: Result): string[] {
  const degree = inAnyLanguage(({ amounts }) => amounts.degrees);
  return VERDICTS[result].map(
    (results) =>
      `^(?:${degree} )?${inAnyLanguage(({ criteria }) => results.map((each) => criteria.results[each]).join("|"))}$`,
  );
}
