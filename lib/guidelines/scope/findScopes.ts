import { printLeaf } from "../../learning/c45Text.ts";
import { type Case, type DecisionTree, leafOf, logOdds, pathOf } from "../../learning/c45Tree.ts";
import { ancestorsOf, parentsOf } from "../logic/ancestors.ts";
import { isCondition, type Unit } from "../outline/clauses.ts";
import type { Outline } from "../outline/outline.ts";
import type { GuidelineLabels, ScopeEdge, ScopeTree, Segment } from "../scopeTree.ts";
import { MAX_CANDIDATES, mayBeAlternatives } from "./candidates.ts";
import { chooseStructure } from "./chooseStructure.ts";
import { CUES } from "./cues.ts";
import { type Pair, pairingsOf } from "./pairs.ts";

export const SCOPE_VOCABULARY = { attributes: CUES, classes: ["does not govern", "governs"] } as const;

const cueValues = (pair: Pair) => Uint8Array.from(CUES, (cue) => cue.of(pair));

/** A case for each candidate pair. It is positive when the governor is anywhere above the target. */
export function scopeCases(outline: Outline, { segments, edges }: GuidelineLabels): Case[] {
  const parents = parentsOf(segments.length, edges);
  const cases: Case[] = [];
  for (const { target, pairs } of pairingsOf(outline, segments)) {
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
    return `${crowded.length} segments, the first at offset ${start}, have more than ${MAX_CANDIDATES} conditions that might govern them; the rest were not considered`;
  });
  return {
    edges: edges.map(
      ({ governor, target, score, values }): ScopeEdge => ({
        parent: governor,
        child: target,
        score,
        reason: reasonFor(tree, values),
      }),
    ),
    optimal,
    warnings,
  };
}

function reasonFor(tree: DecisionTree, values: Uint8Array): string {
  const leaf = leafOf(tree, values);
  const path = `${pathOf(tree, values, CUES).join(", ")}: ${printLeaf(leaf, SCOPE_VOCABULARY)}`;
  return leaf.positive ? path : `${path}; overruled, since the best structure needs this edge`;
}
