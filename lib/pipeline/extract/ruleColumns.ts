import { type Bounds, type Criteria, type Period, type Test, testsIn } from "../../guidelines/criteria/criteria.ts";
import { foldFormula } from "../../guidelines/logic/formula.ts";

export const toInterval = (period: Period | undefined) => (period ? `${period.count} ${period.unit}` : null);

export function toNumrange(bounds: Bounds | undefined): string | null {
  if (!bounds) return null;
  const { least = "", most = "", excludesLeast, excludesMost } = bounds;
  return `${excludesLeast ? "(" : "["}${least},${most}${excludesMost ? ")" : "]"}`;
}

/**
 * Criteria as a JSON path over an object of answers, such as `{"1": true, "3": false}`, whose keys are places in
 * `criterionIds`. In a strict path a missing key is unknown, so Postgres applies three-valued logic by itself.
 */
export function ruleColumns(criteria: Criteria, idOf: (test: Test) => string) {
  const tests = [...testsIn(criteria).keys()];
  const places = new Map(tests.map((test, at) => [test, at + 1]));
  const path = foldFormula(criteria, {
    and: (parts: string[]) => `(${parts.join(" && ") || "1 == 1"})`,
    or: (parts) => `(${parts.join(" || ")})`,
    not: (part) => `!(${part})`,
    condition: (test) => `$."${places.get(test)}" == true`,
  });
  return { rule: `strict ${path}`, criterionIds: tests.map(idOf), testWords: tests.map(({ words }) => words) };
}
