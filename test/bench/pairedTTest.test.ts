import { expect, test } from "vitest";
import { pairedTTest } from "../../bench/paper/pairedTTest.ts";

/** Differences whose t statistic is `t`. */
function withStatistic(t, count) {
  const spread = Array.from({ length: count }, (_, index) => index - (count - 1) / 2);
  const error = Math.sqrt(spread.reduce((sum, value) => sum + value ** 2, 0) / (count - 1) / count);
  return spread.map((value) => value + t * error);
}

test.for([
  [1, 12.706],
  [2, 4.303],
  [9, 2.262],
  [20, -2.086],
])("with %d degrees of freedom, t = %d is the 5% point", ([freedom, t]) => {
  expect(pairedTTest(withStatistic(t, freedom + 1))).toBeCloseTo(0.05, 3);
});

test("no difference is not significant", () => {
  expect(pairedTTest([0, 0, 0])).toBe(1);
});
