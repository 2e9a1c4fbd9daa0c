import fc from "fast-check";
import loadHighs from "highs";
import { expect, test } from "vitest";
import { DEFAULT_BUDGET, decode } from "../../../lib/timelines/decoding/decode.ts";
import { CONSTRAINTS } from "../../../lib/timelines/decoding/labelConstraints.ts";
import { linkLabel, NO_LINK, NOTE_DATE } from "../../../lib/timelines/decoding/problem.ts";
import { implications, isPossible, obeys, objectiveOf, randomProblem, terms, wholeProgram } from "./decodingOracle.ts";

const rules = fc.record({
  constraints: fc.constantFrom([], CONSTRAINTS),
  cycleCuts: fc.constantFrom(true, true, false),
});
const variant = fc.record({
  labels: fc.constantFrom(6, 10),
  ngrams: fc.constantFrom(0, 2, 3),
  couplings: fc.boolean(),
});
const everything = { constraints: CONSTRAINTS, cycleCuts: true };

const allows = (problem, { constraints, cycleCuts }) => {
  const rows = constraints.length > 0 ? implications(problem) : [];
  return (labelling) => obeys(rows, labelling) && (!cycleCuts || isPossible(problem, labelling));
};

test("finds what brute force finds, for any scores, constraints and global features", () => {
  const size = fc.constantFrom(
    { events: 3, times: 0, pairs: 3 },
    { events: 2, times: 1, pairs: 3 },
    { events: 1, times: 2, pairs: 3 },
    { events: 4, times: 0, pairs: 2 },
  );
  fc.assert(
    fc.property(fc.integer(), size, variant, rules, (seed, size, variant, rules) => {
      const problem = randomProblem(seed, { ...size, ...variant, reach: 3 });
      const { labelling, optimal } = decode(problem, rules);
      const isAllowed = allows(problem, rules);
      expect(optimal && isAllowed(labelling)).toBe(true);

      const allTerms = terms(problem);
      const earnedBy = (decision, label) =>
        allTerms.filter(
          ({ choices }) =>
            choices.every(([d]) => d <= decision) && choices.some(([d, l]) => d === decision && l === label),
        );
      const earned = problem.decisions.map(({ scores }, decision) =>
        scores.map((_, label) => earnedBy(decision, label)),
      );
      const found = objectiveOf(allTerms, labelling);
      const canBeat = (labels, score) =>
        labels.length === earned.length
          ? score > found && isAllowed(labels)
          : earned[labels.length].some((own, label) =>
              canBeat([...labels, label], score + objectiveOf(own, [...labels, label])),
            );
      expect(canBeat([], 0)).toBe(false);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("finds what HiGHS finds for the whole ILP", async () => {
  const highs = await loadHighs();
  fc.assert(
    fc.property(fc.integer(), variant, rules, (seed, variant, rules) => {
      const size =
        variant.couplings || variant.ngrams === 3
          ? { events: 5, times: 2, pairs: 8 }
          : { events: 9, times: 3, pairs: 20 };
      const problem = randomProblem(seed, { ...size, ...variant, reach: 3, noLink: 4 });
      const { labelling, optimal } = decode(problem, rules);
      expect(optimal && allows(problem, rules)(labelling)).toBe(true);
      const whole = highs.solve(wholeProgram(problem, rules), { mip_rel_gap: 0 });
      expect(whole.Status).toBe("Optimal");
      expect(objectiveOf(terms(problem), labelling)).toBeCloseTo(whole.ObjectiveValue, 3);
    }),
    { seed: 2, numRuns: 12 },
  );
});

test("past its budget it says so, and the timeline is still possible", () => {
  const budget = fc.constantFrom({ rounds: 0 }, { rounds: 1 }, { rows: 30 }, { variables: 30 });
  fc.assert(
    fc.property(fc.integer(), variant, budget, (seed, variant, budget) => {
      const problem = randomProblem(seed, { events: 16, times: 4, pairs: 45, reach: 3, ...variant });
      const { labelling, optimal } = decode(problem, everything, { ...DEFAULT_BUDGET, ...budget });
      expect(optimal).toBe(false);
      expect(allows(problem, everything)(labelling)).toBe(true);
    }),
    { seed: 3, numRuns: 30 },
  );
});

test("2,000 events that all want links to their neighbours get a possible timeline", () => {
  const problem = randomProblem(4, { events: 2000, times: 100, pairs: 12_000, reach: 10, labels: 10 });
  const { labelling } = decode(problem, { constraints: [], cycleCuts: true }, { ...DEFAULT_BUDGET, rounds: 2 });
  expect(isPossible(problem, labelling)).toBe(true);
  expect(labelling.slice(2000).filter((label) => label !== NO_LINK).length).toBeGreaterThan(4000);
});

const wants = (source, type, target, score) => ({
  source,
  target,
  scores: Array.from({ length: 6 }, (_, label) => (label === linkLabel(type, false) ? score : label ? -9 : 0)),
});

test("cuts a cycle that the paper's triangles cannot see, at its weakest link", () => {
  const decisions = [
    wants(0, "BEFORE", 1, 5),
    wants(1, "BEFORE", 2, 2),
    wants(2, "BEFORE", 3, 5),
    wants(3, "BEFORE", 0, 5),
  ];
  const problem = { mentions: 4, decisions, known: [] };
  expect([...decode(problem, { ...everything, cycleCuts: false }).labelling]).toEqual([2, 2, 2, 2]);
  expect([...decode(problem, everything).labelling]).toEqual([2, NO_LINK, 2, 2]);
});

test("an event inside a day that follows the note is AFTER", () => {
  const decisions = [{ source: 0, target: NOTE_DATE, scores: [3, 0, 0, 1] }, wants(1, "CONTAINS", 0, 5)];
  const on = (mention, at) => [false, true].map((end) => ({ mention, end, at }));
  const labelsFor = (day) => [
    ...decode({ mentions: 2, decisions, known: [...on(NOTE_DATE, 7), ...on(1, day)] }, everything).labelling,
  ];
  expect(labelsFor(8)).toEqual([3, 1]);
  expect(labelsFor(7)).toEqual([0, 1]);
});
