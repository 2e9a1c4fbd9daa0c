import { placeIn } from "../../language/text/placeIn.ts";
import { printLeaf } from "../../learning/c45Text.ts";
import { branchOf, type Case, type DecisionTree, leafOf, logOdds, pathOf } from "../../learning/c45Tree.ts";
import { ancestorsOf, parentsOf } from "../logic/ancestors.ts";
import { isCondition, type Unit } from "../outline/clauses.ts";
import type { Outline } from "../outline/outline.ts";
import type { GuidelineLabels, ScopeEdge, ScopeTree, Segment } from "../scopeTree.ts";
import { MAX_CANDIDATES, mayBeAlternatives } from "./candidates.ts";
import { chooseStructure } from "./chooseStructure.ts";
import { CUES, PLACE } from "./cues.ts";
import { type Pair, pairingsOf } from "./pairs.ts";

export const SCOPE_VOCABULARY = { attributes: CUES, classes: ["does not govern", "governs"] } as const;

const cueValues = (pair: Pair) => CUES.map((cue) => cue.of(pair));

/** A case for each candidate pair, or those of some `targets`. It is positive when the governor is anywhere above the target. */
export function scopeCases(outline: Outline, { segments, edges }: GuidelineLabels, targets?: Set<number>): Case[] {
  const parents = parentsOf(segments.length, edges);
  const cases: Case[] = [];
  for (const { target, pairs } of pairingsOf(outline, segments)) {
    if (targets && !targets.has(target.index)) continue;
    const ancestors = ancestorsOf(target.index, parents);
    for (const pair of pairs) cases.push({ values: cueValues(pair), positive: ancestors.has(pair.governor.index) });
  }
  return cases;
}

export function findScopes(outline: Outline, segments: Segment[], tree: DecisionTree): Omit<ScopeTree, "segments"> {
  const units = new Map<number, Unit>();
  const arcs = [];
  const crowded: Segment[] = [];
  for (const { target, pairs, truncated } of pairingsOf(outline, segments)) {
    units.set(target.index, target);
    if (truncated) crowded.push(target);
    for (const pair of pairs) {
      const values = cueValues(pair);
      arcs.push({ governor: pair.governor.index, target: target.index, score: logOdds(leafOf(tree, values)), values });
    }
  }
  const { edges, optimal } = chooseStructure({
    segments: segments.length,
    arcs,
    isRecommendation: (segment) => !isCondition(segments[segment]!),
    mayBeAlternatives: (a, b) => mayBeAlternatives(units.get(a)!, units.get(b)!),
  });
  const warnings = crowded.slice(0, 1).map(({ start }) => {
    return `${crowded.length} segments, the first at ${placeIn(outline.text, start)}, have more than ${MAX_CANDIDATES} conditions that might govern them; the rest were not considered`;
  });
  return {
    edges: edges.map(
      ({ governor, target, score, values }): ScopeEdge => ({
        parent: governor,
        child: target,
        score,
        reason: reasonFor(tree, values),
        explanation: explanationFor(tree, values),
      }),
    ),
    optimal,
    warnings,
  };
}

const MOST_CLAUSES = 3;

/** Where the two stand, then what the last tests on the path found. */
function explanationFor(tree: DecisionTree, values: number[]): string {
  const found = new Map<string, string>();
  let node = tree;
  for (; "branches" in node; node = node.branches[branchOf(node, values)]!) {
    const cue = CUES[node.attribute]!;
    if (cue !== PLACE) found.set(cue.name, cue.wordings[branchOf(node, values)]!);
  }
  const tests = node.positive ? [...found.values()].slice(1 - MOST_CLAUSES) : ["the edges around it need this one"];
  const clauses = [PLACE.wordings[values[CUES.indexOf(PLACE)]!]!, ...tests];
  const sentence = clauses
    .map((clause, at) => (at > 0 && at === clauses.length - 1 ? `and ${clause}` : clause))
    .join(", ");
  return `${sentence[0]!.toUpperCase()}${sentence.slice(1)}.`;
}

function reasonFor(tree: DecisionTree, values: number[]): string {
  const leaf = leafOf(tree, values);
  const path = `${pathOf(tree, values, CUES).join(", ")}: ${printLeaf(leaf, SCOPE_VOCABULARY)}`;
  return leaf.positive ? path : `${path}; overruled, since the best structure needs this edge`;
}
