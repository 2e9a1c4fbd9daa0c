import type { Checked } from "../learning/checked.ts";
import { type Counts, type Scores, scoresOf, sumCounts } from "../learning/scores.ts";
import { ancestorsOf, parentsOf } from "./logic/ancestors.ts";
import { agreement } from "./outline/outline.ts";
import type { GuidelineLabels, Segment } from "./scopeTree.ts";

export interface ScopeCounts {
  conditions: Counts;
  recommendations: Counts;
  /** Pairs of a recommendation and any condition above it. */
  links: Counts;
  /** Labelled recommendations that were found with exactly their set of conditions. */
  exact: number;
}

export interface GuidelineFigures {
  conditions: Scores;
  recommendations: Scores;
  links: Scores;
  exact: number;
}

/** Maps predicted segments to gold ones of the same kind that share half their union, one to one, closest first. */
function matchSegments(gold: Segment[], predicted: Segment[]): Map<number, number> {
  const pairs: { found: number; truth: number; share: number }[] = [];
  let first = 0;
  predicted.forEach((segment, found) => {
    while (first < gold.length && gold[first]!.end <= segment.start) first++;
    for (let truth = first; truth < gold.length && gold[truth]!.start < segment.end; truth++) {
      const share = gold[truth]!.kind === segment.kind ? agreement(gold[truth]!, segment) : 0;
      if (share >= 0.5) pairs.push({ found, truth, share });
    }
  });
  const matches = new Map<number, number>();
  const taken = new Set<number>();
  for (const { found, truth } of pairs.sort((a, b) => b.share - a.share)) {
    if (matches.has(found) || taken.has(truth)) continue;
    matches.set(found, truth);
    taken.add(truth);
  }
  return matches;
}

function conditionsOfRecommendations({ segments, edges }: GuidelineLabels): Map<number, Set<number>> {
  const parents = parentsOf(segments.length, edges);
  return new Map(
    segments.flatMap(({ kind }, at) => (kind === "recommendation" ? [[at, ancestorsOf(at, parents)]] : [])),
  );
}

export function countScopes(gold: GuidelineLabels, predicted: GuidelineLabels): ScopeCounts {
  const matches = matchSegments(gold.segments, predicted.segments);
  const countKind = (kind: Segment["kind"]): Counts => ({
    gold: gold.segments.filter((segment) => segment.kind === kind).length,
    predicted: predicted.segments.filter((segment) => segment.kind === kind).length,
    correct: [...matches.values()].filter((truth) => gold.segments[truth]!.kind === kind).length,
  });
  const truths = conditionsOfRecommendations(gold);
  const links = { gold: [...truths.values()].reduce((sum, { size }) => sum + size, 0), predicted: 0, correct: 0 };
  let exact = 0;
  for (const [found, conditions] of conditionsOfRecommendations(predicted)) {
    const truth = truths.get(matches.get(found) ?? -1);
    const correct = [...conditions].filter((condition) => truth?.has(matches.get(condition) ?? -1)).length;
    links.predicted += conditions.size;
    links.correct += correct;
    if (correct === conditions.size && correct === truth?.size) exact++;
  }
  return { conditions: countKind("condition"), recommendations: countKind("recommendation"), links, exact };
}

export function scopeFigures(documents: ScopeCounts[]): GuidelineFigures {
  const total = (layer: Exclude<keyof ScopeCounts, "exact">) => sumCounts(documents.map((counts) => counts[layer]));
  const { gold } = total("recommendations");
  return {
    conditions: scoresOf(total("conditions")),
    recommendations: scoresOf(total("recommendations")),
    links: scoresOf(total("links")),
    exact: gold === 0 ? 1 : documents.reduce((sum, { exact }) => sum + exact, 0) / gold,
  };
}

/** A reviewer corrects a few words of a span, so a match must be much closer than between two labellers. */
const CHECKED_AGREEMENT = 0.9;

/** How many of the segments that were checked a tree has right, in their words and their nearest conditions. */
export function countChecked(
  labels: GuidelineLabels,
  { kept, rejected }: Checked<Segment>,
  predicted: GuidelineLabels,
): Counts {
  const matches = matchSegments(labels.segments, predicted.segments);
  const parentsIn = ({ edges }: GuidelineLabels, at: number) =>
    edges.filter(({ child }) => child === at).map(({ parent }) => parent);
  const right = [...matches].filter(([found, truth]) => {
    if (!kept.has(truth) || agreement(labels.segments[truth]!, predicted.segments[found]!) < CHECKED_AGREEMENT)
      return false;
    const [wanted, given] = [parentsIn(labels, truth), parentsIn(predicted, found)];
    return wanted.length === given.length && given.every((parent) => wanted.includes(matches.get(parent) ?? -1));
  });
  const gone = rejected.filter((segment) => matchSegments([segment], predicted.segments).size === 0);
  const checked = kept.size + rejected.length;
  return { gold: checked, predicted: checked, correct: right.length + gone.length };
}
