import { ancestorsOf, parentsOf } from "../../lib/guidelines/logic/ancestors.ts";
import { isCondition } from "../../lib/guidelines/outline/clauses.ts";
import { chooseStructure } from "../../lib/guidelines/scope/chooseStructure.ts";
import { pairingsOf } from "../../lib/guidelines/scope/pairs.ts";
import { PAPER_CUES } from "../../lib/guidelines/scope/paperCues.ts";
import type { Edge } from "../../lib/guidelines/scopeTree.ts";
import type { LabelledOutline } from "../../lib/guidelines/trainGuidelinesModel.ts";
import { learnTree } from "../../lib/learning/c45.ts";
import { leafOf, logOdds } from "../../lib/learning/c45Tree.ts";
import { createRandom, shuffled } from "../../lib/learning/random.ts";

/** Georg and Jaulent's baseline: a condition governs the recommendations of its own sentence. */
export function sameSentenceEdges({ outline, labels }: LabelledOutline): Edge[] {
  return [...pairingsOf(outline, labels.segments)]
    .flatMap(({ pairs }) => pairs)
    .filter(({ governor, target }) => !isCondition(target) && governor.statement === target.statement)
    .map(({ governor, target }) => ({ parent: governor.index, child: target.index }));
}

/** The paper looks at the ten preceding conditions, through its 14 cues. */
function paperPairs({ outline, labels }: LabelledOutline) {
  const parents = parentsOf(labels.segments.length, labels.edges);
  return [...pairingsOf(outline, labels.segments)].flatMap(({ target, pairs }) => {
    const ancestors = ancestorsOf(target.index, parents);
    const preceding = pairs.filter(({ governor }) => governor.index < target.index).slice(-10);
    return preceding.map((pair) => ({
      governor: pair.governor.index,
      target: target.index,
      values: PAPER_CUES.map((cue) => cue.of(pair)),
      positive: ancestors.has(pair.governor.index),
    }));
  });
}

/** The paper's method: J48's defaults on 400 positive and 400 negative pairs, then the best tree, with no alternatives. */
export function trainPaperMethod(documents: LabelledOutline[]): (document: LabelledOutline) => Edge[] {
  const pairs = shuffled(documents.flatMap(paperPairs), createRandom(1));
  const sample = [true, false].flatMap((wanted) => pairs.filter(({ positive }) => positive === wanted).slice(0, 400));
  const tree = learnTree(sample, PAPER_CUES);
  return (document) => {
    const { segments } = document.labels;
    const { edges } = chooseStructure({
      segments: segments.length,
      arcs: paperPairs(document).map(({ governor, target, values }) => ({
        governor,
        target,
        score: logOdds(leafOf(tree, values)),
      })),
      isRecommendation: (segment) => !isCondition(segments[segment]!),
      mayBeAlternatives: () => false,
    });
    return edges.map(({ governor, target }) => ({ parent: governor, child: target }));
  };
}
