import type { LanguageModel } from "../language/syntax/languageModel.ts";
import { ancestorsOf, parentsOf } from "./logic/ancestors.ts";
import { outlineOf } from "./outline/outline.ts";
import type { Guideline, GuidelineLabels, ScopeEdge, ScopeTree } from "./scopeTree.ts";
import { describeSegments } from "./segments/describeSegments.ts";

/** The tree that a label file describes. An edge that would close a cycle is left out and named in a warning. */
export function scopeTreeFromLabels(
  guideline: Guideline,
  { segments, edges }: GuidelineLabels,
  models: { language: LanguageModel },
): ScopeTree {
  const parents = parentsOf(segments.length, []);
  const kept: ScopeEdge[] = [];
  const warnings: string[] = [];
  const place = (at: number) => `${segments[at]!.start}-${segments[at]!.end}`;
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
  const nodes = describeSegments(outlineOf(guideline, models.language), { segments, edges: kept });
  return { segments: nodes, edges: kept, optimal: true, warnings };
}
