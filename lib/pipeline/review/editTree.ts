import type { Segment } from "../../guidelines/scopeTree.ts";
import type { Span } from "../../language/text/layout.ts";
import type { ReviewedRows } from "../../store/reviews/recordReview.ts";
import type { Review, SegmentOutcome, Verdict } from "../../store/reviews/review.ts";
import { idAt, overlapOf, spanOf, verdictAfter } from "./places.ts";

/** A segment, with offsets in code points. */
export interface TreeNode extends Segment {
  id: string;
  parents: TreeNode[];
  verdict: Verdict | null;
}

export function treeOf({ scopeNodes, scopeEdges }: ReviewedRows): TreeNode[] {
  const nodes = new Map(
    scopeNodes.map((row): [string, TreeNode] => [
      row.nodeId,
      { id: row.nodeId, kind: row.kind, ...spanOf(row), parents: [], verdict: row.verdict },
    ]),
  );
  for (const { parentId, childId } of scopeEdges) nodes.get(childId)!.parents.push(nodes.get(parentId)!);
  return [...nodes.values()];
}

export function isAtOrAbove(node: TreeNode, other: TreeNode): boolean {
  const above = new Set([other]);
  for (const each of above) for (const parent of each.parents) above.add(parent);
  return above.has(node);
}

/** Of these segments, the one that stands for the same words: most of the shorter of the two is shared. */
function closestTo<Each extends Segment>(wanted: Segment, segments: Each[]): Each | undefined {
  const length = ({ start, end }: Span) => end - start;
  const likeness = (one: Span) => overlapOf(one, wanted) / (length(one) + length(wanted));
  return segments
    .filter((one) => one.kind === wanted.kind && 2 * overlapOf(one, wanted) > Math.min(length(one), length(wanted)))
    .sort((a, b) => likeness(b) - likeness(a))[0];
}

/** A guideline's segments after its reviews, oldest first, with the id of the one that each fell on. */
export function editTree(documentId: string, predicted: ReviewedRows, reviews: Review[]) {
  return editNodes(treeOf(predicted), reviews, (segment, nodes) =>
    idAt(documentId, segment, (id) => nodes.some((node) => node.id === id)),
  );
}

/** `newId` names a segment that only a review has. */
export function editNodes(tree: TreeNode[], reviews: Review[], newId: (segment: Segment, nodes: TreeNode[]) => string) {
  let nodes = tree;

  function findOrAdd(segment: Segment, found = closestTo(segment, nodes)): TreeNode {
    if (found) return found;
    nodes.push({ ...segment, id: newId(segment, nodes), parents: [], verdict: null });
    return nodes.at(-1)!;
  }

  /** What only it governed passes to the conditions above it. */
  function remove(gone: TreeNode): void {
    nodes = nodes.filter((node) => node !== gone);
    for (const node of nodes.filter(({ parents }) => parents.includes(gone))) {
      node.parents = node.parents.length > 1 ? node.parents.filter((parent) => parent !== gone) : gone.parents;
    }
  }

  const ids = reviews.map((review) => {
    const { span, parents } = review.outcome as SegmentOutcome;
    const kind = review.kind as Segment["kind"];
    const found = closestTo({ kind, ...spanOf(review) }, nodes) ?? closestTo({ kind, ...span }, nodes);
    const node = findOrAdd({ kind, ...span }, found);
    if (review.verdict === "rejected") remove(node);
    else {
      Object.assign(node, span, { verdict: verdictAfter(node.verdict, review.verdict) });
      const above = new Set(parents.map((parent) => findOrAdd({ kind: "condition", ...parent })));
      node.parents = [...above].filter((parent) => !isAtOrAbove(node, parent));
    }
    return node.id;
  });
  return { ids, nodes: nodes.sort((a, b) => a.start - b.start || a.end - b.end) };
}
