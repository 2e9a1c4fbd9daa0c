import type { Bounds, Period, Test } from "./criteria.ts";

const period = ({ count, unit }: Period) => `${count} ${unit}${count === 1 ? "" : "s"}`;

/** Each end as an operator and a number. */
export function comparisonsOf({ least, most, excludesLeast, excludesMost }: Bounds): [string, number][] {
  if (least === most) return [["=", least!]];
  const ends = [
    [excludesLeast ? ">" : ">=", least],
    [excludesMost ? "<" : "<=", most],
  ];
  return ends.filter((end): end is [string, number] => end[1] !== undefined);
}

const bounded = (bounds: Bounds, unit = "") =>
  comparisonsOf(bounds)
    .map((end) => `${end.join(" ")} ${unit}`.trim())
    .join(" and ");

/** What a test is about: "Hemoglobin", "Age". */
export const subjectOf = (test: Test) =>
  "concept" in test ? test.concept.name : { age: "Age", sex: "Sex", other: test.words }[test.kind];

/** What it asks of that: "< 7 g/dL", "ever, within 12 months". */
export function demandOf(test: Exclude<Test, { kind: "other" }>): string {
  if (test.kind === "sex") return test.sex;
  if (test.kind === "age")
    return [test.from && `>= ${period(test.from)}`, test.below && `< ${period(test.below)}`]
      .filter(Boolean)
      .join(" and ");
  const parts =
    test.kind === "value"
      ? [test.result ?? bounded(test.bounds!, test.unit)]
      : [
          test.domain === "allergy" && "allergy",
          test.standing,
          test.qualifiers,
          test.lasting && `for ${bounded(test.lasting, "days")}`,
          test.before && `at least ${period(test.before)} ago`,
        ];
  return [...parts, test.within && `within ${period(test.within)}`].filter(Boolean).join(", ");
}

export const describeTest = (test: Test) =>
  test.kind === "other" ? `"${test.words}"?` : `${subjectOf(test)}: ${demandOf(test)}`;
