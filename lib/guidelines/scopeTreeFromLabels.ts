import { placeIn } from "../language/text/placeIn.ts";
import { ancestorsOf, parentsOf } from "./logic/ancestors.ts";
import { outlineOf, type TextModels } from "./outline/outlineOf.ts";
import { populationOf } from "./population.ts";
import type { Guideline, GuidelineLabels, ScopeEdge, ScopeTree } from "./scopeTree.ts";
import { describeSegments } from "./segments/describeSegments.ts";

/** The tree that a label file describes. An edge that would close a cycle is left out and named in a warning. */
export function scopeTreeFromLabels(
  guideline: Guideline,
  { segments, edges }: GuidelineLabels,
  models: TextModels,
): ScopeTree {
  const parents = parentsOf(segments.length, []);
  const kept: ScopeEdge[] = [];
  const warnings: string[] = [];
  const place = (at: number) => placeIn(guideline.text, segments[at]!.start);
  // Conditions mostly come before what they govern, so an edge that points back is the one to doubt.
  for (const { parent, child } of edges.toSorted((a, b) => Number(a.parent > a.child) - Number(b.parent > b.child))) {
    if (parents[child]!.includes(parent)) continue;
    const fault =
      segments[parent]!.kind !== "condition"
        ? "starts at a recommendation"
        : parent === child || ancestorsOf(parent, parents).has(child)
          ? "closes a cycle"
          : undefined;
    if (fault) {
      warnings.push(`The link Governs from ${place(parent)} to ${place(child)} ${fault}, and is not shown`);
    } else {
      parents[child]!.push(parent);
      kept.push({ parent, child, score: null, reason: "labelled", explanation: "The labels say so." });
    }
  }
  const outline = outlineOf(guideline, models);
  const nodes = describeSegments(outline, { segments, edges: kept });
  return { segments: nodes, edges: kept, population: populationOf(outline), optimal: true, warnings };
}
