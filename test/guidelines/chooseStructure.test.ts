import fc from "fast-check";
import { expect, test } from "vitest";
import { ancestorsOf, parentsOf } from "../../lib/guidelines/logic/ancestors.ts";
import { chooseStructure } from "../../lib/guidelines/scope/chooseStructure.ts";

const range = (length) => [...Array(length).keys()];

function isValid({ segments, isRecommendation, mayBeAlternatives }, arcs) {
  const above = range(segments).map((target) =>
    arcs.filter((arc) => arc.target === target).map(({ governor }) => governor),
  );
  const governed = (condition) =>
    range(segments).filter((target) => isRecommendation(target) && above[target].includes(condition));
  const nests = (a, b) => governed(a).every((target) => above[target].includes(b));
  return above.every((governors, target) =>
    governors.every(
      (a) =>
        a !== target &&
        above[a].every((outer) => governors.includes(outer)) &&
        governors.every(
          (b) =>
            a === b ||
            above[a].includes(b) ||
            above[b].includes(a) ||
            (mayBeAlternatives(a, b) && (!isRecommendation(target) || nests(a, b) || nests(b, a))),
        ),
    ),
  );
}

function chosenArcs(problem, edges) {
  const parents = parentsOf(
    problem.segments,
    edges.map(({ governor, target }) => ({ parent: governor, child: target })),
  );
  const pairs = range(problem.segments).flatMap((target) =>
    [...ancestorsOf(target, parents)].map((governor) => ({ governor, target })),
  );
  return pairs.map((pair) =>
    problem.arcs.find(({ governor, target }) => governor === pair.governor && target === pair.target),
  );
}

const total = (arcs) => arcs.reduce((sum, { score }) => sum + score, 0);

test("the structure is valid, and as good as the best that brute force finds", () => {
  const pairs = range(3).flatMap((governor) =>
    range(6).flatMap((target) => (target === governor ? [] : [{ governor, target }])),
  );
  const scores = fc.array(fc.integer({ min: -5, max: 9 }), { minLength: 10, maxLength: 10 });
  const property = fc.property(
    fc.subarray(pairs, { minLength: 10, maxLength: 10 }),
    scores,
    fc.boolean(),
    (candidates, values, alternatives) => {
      const arcs = candidates.map((pair, at) => ({ ...pair, score: values[at] }));
      const problem = {
        segments: 6,
        arcs,
        isRecommendation: (at) => at >= 3,
        mayBeAlternatives: (a, b) => alternatives && a + b < 3,
      };
      const { edges, optimal } = chooseStructure(problem);
      const subsets = range(2 ** arcs.length).map((bits) => arcs.filter((_, at) => (bits >> at) & 1));
      const best = subsets.sort((a, b) => total(b) - total(a)).find((subset) => isValid(problem, subset));
      expect(optimal).toBe(true);
      expect(isValid(problem, chosenArcs(problem, edges))).toBe(true);
      expect(total(chosenArcs(problem, edges))).toBe(total(best));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test("past the budget the structure is still valid, and is not called optimal", () => {
  const arcs = range(40).flatMap((governor) =>
    range(60).flatMap((target) =>
      target === governor ? [] : [{ governor, target, score: ((governor * 7 + target * 13) % 11) - 3 }],
    ),
  );
  const problem = { segments: 60, arcs, isRecommendation: (at) => at >= 40, mayBeAlternatives: () => false };
  const { edges, optimal } = chooseStructure(problem);
  expect(optimal).toBe(false);
  expect(isValid(problem, chosenArcs(problem, edges))).toBe(true);
});
