import { offsetsOf } from "../../annotations/codePoints.ts";
import { mapFormula } from "../../guidelines/logic/formula.ts";
import type { Results } from "../../store/results/results.ts";
import { type ReviewedRows, reviewedRowsOf } from "../../store/reviews/recordReview.ts";
import type { Review } from "../../store/reviews/review.ts";
import type { Terminology } from "../../terminology/terminology.ts";
import { contentRows } from "../extract/contentRows.ts";
import type { Described } from "../extract/describeDocument.ts";
import { runModel } from "../extract/runModel.ts";
import { shippedModel } from "../registry/loadModel.ts";
import { editTree } from "./editTree.ts";

const BY_REVIEW = { score: null, reason: "reviewed", explanation: "A reviewer's verdict put it there." };

/**
 * A guideline's rows after its reviews. The edited tree is described as a label file's is, so that formulas and criteria
 * follow from it. Segments keep their ids, and edges their reasons.
 */
export function applyToGuideline(
  owner: Results["document"],
  predicted: ReviewedRows,
  reviews: Review[],
  { guideline, terminology }: { guideline: Described; terminology: Terminology },
) {
  const { ids, nodes } = editTree(owner.documentId, predicted, reviews);
  const { toUnits } = offsetsOf(owner.text);
  const places = new Map(nodes.map((node, place) => [node, place]));
  const labels = {
    segments: nodes.map((node) => ({ kind: node.kind, ...toUnits(node) })),
    edges: nodes.flatMap(({ parents }, child) => parents.map((parent) => ({ parent: places.get(parent)!, child }))),
  };
  const tree = runModel(guideline, "guidelines", shippedModel("guidelines", owner.language), { labels, terminology });
  const rows = reviewedRowsOf(contentRows(owner, tree, "code points", terminology));

  const lasting = new Map(rows.scopeNodes.map(({ nodeId }, place) => [nodeId, nodes[place]!.id]));
  const idOf = (nodeId: string) => lasting.get(nodeId)!;
  const predictedEdges = new Map(predicted.scopeEdges.map((edge) => [edge.parentId + edge.childId, edge]));
  const scopeNodes = rows.scopeNodes.map((row, place) => ({
    ...row,
    nodeId: idOf(row.nodeId),
    formula: row.formula && mapFormula(row.formula, idOf),
    repeats: row.repeats && idOf(row.repeats),
    verdict: nodes[place]!.verdict,
  }));
  const scopeEdges = rows.scopeEdges.map((edge) => {
    const [parentId, childId] = [idOf(edge.parentId), idOf(edge.childId)];
    return predictedEdges.get(parentId + childId) ?? { ...edge, parentId, childId, ...BY_REVIEW };
  });
  const criteria = rows.criteria.map((row) => ({ ...row, nodeId: row.nodeId && idOf(row.nodeId) }));
  return { ids, rows: { ...predicted, scopeNodes, scopeEdges, criteria } };
}
