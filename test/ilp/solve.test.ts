import fc from "fast-check";
import { expect, test } from "vitest";
import { solve } from "../../lib/ilp/solve.ts";

const holds = ({ terms, min = -Infinity, max = Infinity }, chosen) => {
  const sum = terms.reduce((total, [variable, coefficient]) => total + (chosen[variable] ? coefficient : 0), 0);
  return min <= sum && sum <= max;
};

test("agrees with brute force, also on empty rows, repeated variables and programs with no solution", () => {
  const small = fc.integer({ min: -3, max: 3 });
  const row = fc.record(
    { terms: fc.array(fc.tuple(fc.nat(4), small), { maxLength: 5 }), min: small, max: small },
    { requiredKeys: ["terms"] },
  );
  const program = fc.record({
    objective: fc.array(small, { minLength: 5, maxLength: 5 }),
    rows: fc.array(row, { maxLength: 4 }),
  });
  fc.assert(
    fc.property(program, ({ objective, rows }) => {
      const totals = Array.from({ length: 32 }, (_, bits) => objective.map((_, i) => (bits >> i) & 1))
        .filter((chosen) => rows.every((row) => holds(row, chosen)))
        .map((chosen) => chosen.reduce((sum, value, i) => sum + value * objective[i], 0));
      const solution = solve({ objective, rows });
      expect(solution === undefined).toBe(totals.length === 0);
      if (!solution) return;
      expect(solution).toMatchObject({ objective: Math.max(...totals), optimal: true });
      expect(rows.every((row) => holds(row, solution.chosen))).toBe(true);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("solves a program with no variables", () => {
  expect(solve({ objective: [], rows: [] })).toEqual({ chosen: [], objective: 0, optimal: true });
});

test("refuses numbers that GLPK would accept silently", () => {
  expect(() => solve({ objective: [Number.NaN], rows: [] })).toThrow("not finite");
  expect(() => solve({ objective: [1], rows: [{ terms: [[0, Number.NaN]], max: 1 }] })).toThrow("not finite");
  expect(() => solve({ objective: [1], rows: [{ terms: [[1, 1]], max: 1 }] })).toThrow("unknown variable");
});
