import { UsageError } from "../../errors.ts";
import type { Span } from "../../language/text/layout.ts";
import type { Database } from "../../store/db/database.ts";
import type { Changes, Reviewer, Verdict } from "../../store/reviews/review.ts";
import { isAtOrAbove, type TreeNode, treeOf } from "./editTree.ts";
import { giveVerdict, isGone, type Recorded } from "./giveVerdict.ts";
import { checkVerdict, overlapOf, selectionIn } from "./places.ts";

export interface SegmentVerdict {
  nodeId: string;
  verdict: Exclude<Verdict, "added">;
  /** Its right words, in code points. */
  span?: Span | undefined;
  /** The one condition that governs it, or null for none. */
  parentId?: string | null | undefined;
}

const LONGEST_SEGMENT = 5000;

const bare = ({ start, end }: Span): Span => ({ start, end });

export function reviewSegment(db: Database, by: Reviewer, request: SegmentVerdict): Promise<Recorded> {
  const { nodeId, verdict, span, parentId } = request;
  return giveVerdict(db, by, nodeId, ({ document, shown }) => {
    const tree = treeOf(shown);
    const node = tree.find(({ id }) => id === nodeId);
    if (!node) throw isGone();
    const changes: Changes = {};
    if (verdict === "corrected") {
      if (span) changes.span = checkedSpan(node, selectionIn(document.text, span, LONGEST_SEGMENT), tree);
      if (parentId !== undefined) changes.parent = parentId === null ? null : checkedParent(node, parentId, tree);
    }
    checkVerdict(verdict, changes);

    const parents = changes.parent === undefined ? node.parents.map(bare) : changes.parent ? [changes.parent] : [];
    const { kind, text, startOffset, endOffset } = shown.scopeNodes.find((row) => row.nodeId === nodeId)!;
    const outcome = { span: changes.span ?? bare(node), parents };
    return { kind, text, startOffset, endOffset, verdict, changes, outcome };
  });
}

function checkedSpan(node: TreeNode, span: Span, tree: TreeNode[]): Span {
  const isTaken = (other: TreeNode) =>
    other !== node && other.kind === node.kind && overlapOf(other, span) > overlapOf(other, node);
  if (tree.some(isTaken))
    throw new UsageError(`That runs into another ${node.kind}. Reject or shorten that one first.`);
  return bare(span);
}

function checkedParent(node: TreeNode, parentId: string, tree: TreeNode[]): Span {
  const parent = tree.find(({ id }) => id === parentId);
  if (parent?.kind !== "condition") throw new UsageError("Only a condition of the same guideline can govern it.");
  if (isAtOrAbove(node, parent))
    throw new UsageError("A condition cannot go under itself, or under one that it governs.");
  return bare(parent);
}
