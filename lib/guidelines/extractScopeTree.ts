import type { GuidelinesModel } from "./guidelinesModel.ts";
import { ancestorsOf, parentsOf } from "./logic/ancestors.ts";
import type { Outline } from "./outline/outline.ts";
import { outlineOf, type TextModels } from "./outline/outlineOf.ts";
import { populationOf } from "./population.ts";
import { findScopes } from "./scope/findScopes.ts";
import type { Guideline, ScopeEdge, ScopeTree, Segment } from "./scopeTree.ts";
import { describeSegments } from "./segments/describeSegments.ts";
import { findSegments } from "./segments/segmenter.ts";

export interface GuidelineModels extends TextModels {
  guidelines: GuidelinesModel;
}

/** With `given`, the tree has exactly those segments. */
export function extractScopeTree(
  guideline: Guideline,
  models: GuidelineModels,
  options: { given?: Segment[] } = {},
): ScopeTree {
  return scopeTreeOf(outlineOf(guideline, models), models.guidelines, options.given);
}

export function scopeTreeOf(outline: Outline, model: GuidelinesModel, given?: Segment[]): ScopeTree {
  const found = given ?? findSegments(outline, model.segmenter);
  const { edges, optimal, warnings } = findScopes(outline, found, model.tree);
  const labels = given ? { segments: given, edges } : withoutIdleConditions(found, edges);
  if (labels.segments.length === 0) warnings.push("No recommendation was found");
  return {
    segments: describeSegments(outline, labels),
    edges: labels.edges,
    population: populationOf(outline),
    optimal,
    warnings,
  };
}

/** A condition with no recommendation under it is no part of the tree. */
function withoutIdleConditions(segments: Segment[], edges: ScopeEdge[]): { segments: Segment[]; edges: ScopeEdge[] } {
  const parents = parentsOf(segments.length, edges);
  const used = new Set(
    segments.flatMap(({ kind }, at) => (kind === "recommendation" ? [at, ...ancestorsOf(at, parents)] : [])),
  );
  const renumbered = new Map([...used].sort((a, b) => a - b).map((old, at) => [old, at]));
  return {
    segments: segments.filter((_, at) => used.has(at)),
    edges: edges
      .filter(({ child }) => used.has(child))
      .map((edge) => ({ ...edge, parent: renumbered.get(edge.parent)!, child: renumbered.get(edge.child)! })),
  };
}
