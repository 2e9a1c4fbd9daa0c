/** C4.5 release 8 (Quinlan 1993, 1996) for two classes and no missing values, with the defaults of Weka's J48. */
import { type Attribute, branchOf, type Case, type DecisionTree, type Leaf, type Test } from "./c45Tree.ts";

const CONFIDENCE = 0.25;
/** The normal deviate that leaves CONFIDENCE in the upper tail. */
const DEVIATE = 0.6744897501960817;
const EPSILON = 1e-6;

interface Split extends Test {
  gain: number;
  gainRatio: number;
}

/** `minCases` is the least that two branches of a test must each receive. */
export function learnTree(cases: Case[], attributes: readonly Attribute[], minCases = 2): DecisionTree {
  function grow(subset: Case[], inherited: boolean): DecisionTree {
    const leaf = leafFor(subset, inherited);
    const split = leaf.errors > 0 ? chooseSplit(subset, attributes, minCases) : undefined;
    if (!split) return leaf;
    const test = { attribute: split.attribute, threshold: split.threshold };
    if (test.threshold !== undefined) test.threshold = largestValueUpTo(cases, test.attribute, test.threshold);
    const width = attributes[test.attribute]!.values?.length ?? 2;
    const fork = { ...test, branches: partition(subset, test, width).map((part) => grow(part, leaf.positive)) };
    return sumLeaves(fork, ({ errors }) => errors) < leaf.errors ? fork : leaf;
  }
  return prune(grow(cases, false), cases, false);
}

/** H(cases) - H(cases | attribute) in bits; for a numeric attribute, at its best threshold. */
export function informationGain(cases: Case[], attributes: readonly Attribute[], attribute: number): number {
  const values = attributes[attribute]!.values;
  if (values) return gainOf(tally(cases, attribute, values.length));
  return thresholds(cases, attribute, 1).reduce((best, { bags }) => Math.max(best, gainOf(bags)), 0);
}

/** The best gain ratio among the tests whose gain is at least average. */
function chooseSplit(cases: Case[], attributes: readonly Attribute[], minCases: number): Split | undefined {
  const splits = attributes.flatMap(({ values }, attribute) =>
    values ? nominalSplit(cases, attribute, values.length, minCases) : numericSplit(cases, attribute, minCases),
  );
  const averageGain = splits.reduce((sum, { gain }) => sum + gain, 0) / splits.length;
  let best: Split | undefined;
  for (const split of splits) {
    if (split.gain >= averageGain - 1e-3 && split.gainRatio > (best?.gainRatio ?? 0) + EPSILON) best = split;
  }
  return best;
}

/** The negative and positive cases that go down one branch. */
type Bag = [number, number];
const sizeOf = (bag: Bag) => bag[0] + bag[1];

function tally(cases: Case[], attribute: number, width: number): Bag[] {
  const bags = Array.from({ length: width }, (): Bag => [0, 0]);
  for (const { values, positive } of cases) bags[values[attribute]!]![positive ? 1 : 0]++;
  return bags;
}

function nominalSplit(cases: Case[], attribute: number, width: number, minCases: number): Split[] {
  const bags = tally(cases, attribute, width);
  if (bags.filter((bag) => sizeOf(bag) >= minCases).length < 2) return [];
  const gain = gainOf(bags);
  return [{ attribute, gain, gainRatio: gain / entropy(bags.map(sizeOf)) }];
}

function numericSplit(cases: Case[], attribute: number, minCases: number): Split[] {
  const tried = thresholds(cases, attribute, Math.max(minCases, Math.min(25, cases.length / 20)));
  if (tried.length === 0) return [];
  const best = tried.reduce((a, b) => (gainOf(b.bags) > gainOf(a.bags) + EPSILON ? b : a));
  // Release 8 charges a numeric test for the bits that name its threshold.
  const gain = gainOf(best.bags) - Math.log2(tried.length) / cases.length;
  if (gain < EPSILON) return [];
  return [{ attribute, threshold: best.threshold, gain, gainRatio: gain / entropy(best.bags.map(sizeOf)) }];
}

/** The midpoints between neighbouring values that leave at least `minCases` on each side. */
function thresholds(cases: Case[], attribute: number, minCases: number): { threshold: number; bags: Bag[] }[] {
  const byValue = new Map<number, Bag>();
  const total: Bag = [0, 0];
  for (const { values, positive } of cases) {
    const value = values[attribute]!;
    if (!byValue.has(value)) byValue.set(value, [0, 0]);
    byValue.get(value)![positive ? 1 : 0]++;
    total[positive ? 1 : 0]++;
  }
  const sorted = [...byValue].sort(([a], [b]) => a - b);
  let below: Bag = [0, 0];
  return sorted.slice(0, -1).flatMap(([value, bag], index) => {
    below = [below[0] + bag[0], below[1] + bag[1]];
    const bags: Bag[] = [below, [total[0] - below[0], total[1] - below[1]]];
    return bags.every((side) => sizeOf(side) >= minCases)
      ? [{ threshold: (value + sorted[index + 1]![0]) / 2, bags }]
      : [];
  });
}

function largestValueUpTo(cases: Case[], attribute: number, limit: number): number {
  return cases.reduce(
    (best, { values }) => (values[attribute]! <= limit + EPSILON ? Math.max(best, values[attribute]!) : best),
    -Infinity,
  );
}

function entropy(counts: number[]): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.reduce((sum, count) => (count > 0 ? sum - (count / total) * Math.log2(count / total) : sum), 0);
}

function gainOf(bags: Bag[]): number {
  const whole = bags.reduce((sum, bag): Bag => [sum[0] + bag[0], sum[1] + bag[1]]);
  const remaining = bags.reduce((sum, bag) => sum + sizeOf(bag) * entropy(bag), 0);
  return Math.max(0, entropy(whole) - remaining / Math.max(1, sizeOf(whole)));
}

function partition(cases: Case[], test: Test, width: number): Case[][] {
  const parts = Array.from({ length: width }, (): Case[] => []);
  for (const one of cases) parts[branchOf(test, one.values)]!.push(one);
  return parts;
}

/** A leaf that no case reaches takes its parent's class. */
function leafFor(cases: Case[], inherited: boolean): Leaf {
  const positives = cases.reduce((sum, { positive }) => sum + Number(positive), 0);
  const positive = cases.length === 0 ? inherited : 2 * positives > cases.length;
  return { positive, cases: cases.length, errors: positive ? cases.length - positives : positives };
}

function sumLeaves(tree: DecisionTree, measure: (leaf: Leaf) => number): number {
  return "branches" in tree
    ? tree.branches.reduce((sum, branch) => sum + sumLeaves(branch, measure), 0)
    : measure(tree);
}

/** Bottom up, a subtree gives way to a leaf or to its largest branch when that is expected to err no more. */
function prune(tree: DecisionTree, cases: Case[], inherited: boolean): DecisionTree {
  const leaf = leafFor(cases, inherited);
  if (!("branches" in tree)) return leaf;
  const parts = partition(cases, tree, tree.branches.length);
  const fork = { ...tree, branches: tree.branches.map((branch, index) => prune(branch, parts[index]!, leaf.positive)) };
  const largest = parts.reduce((best, part, index) => (part.length >= parts[best]!.length ? index : best), 0);
  const raised = fork.branches[largest]!;
  const forkErrors = sumLeaves(fork, pessimisticErrors);
  const raisedErrors = expectedErrors(raised, cases);
  if (pessimisticErrors(leaf) <= Math.min(forkErrors, raisedErrors) + 0.1 + EPSILON) return leaf;
  return raisedErrors <= forkErrors + 0.1 + EPSILON ? prune(raised, cases, inherited) : fork;
}

function expectedErrors(tree: DecisionTree, cases: Case[]): number {
  if (!("branches" in tree)) return pessimisticErrors(leafFor(cases, false));
  const parts = partition(cases, tree, tree.branches.length);
  return parts.reduce((sum, part, index) => sum + expectedErrors(tree.branches[index]!, part), 0);
}

/** The upper confidence limit of the binomial: exact for no errors, else Wilson's with a continuity correction. */
function pessimisticErrors({ cases, errors }: Leaf): number {
  if (cases === 0) return 0;
  if (errors === 0) return cases * (1 - CONFIDENCE ** (1 / cases));
  const rate = (errors + 0.5) / cases;
  const square = DEVIATE ** 2 / cases;
  const spread = DEVIATE * Math.sqrt((rate * (1 - rate) + square / 4) / cases);
  return (cases * (rate + square / 2 + spread)) / (1 + square);
}
