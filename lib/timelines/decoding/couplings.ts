import type { Coupling } from "./component.ts";
import {
  DOC_TIME_LABELS,
  docTimeDecisions,
  type Labelling,
  linkDocTimeIndex,
  NO_LINK,
  NOTE_DATE,
  type Problem,
} from "./problem.ts";

/**
 * Makes Φdrtl lazy. In the `relaxed` problem every link between events gets the best weight that its label has, which
 * bounds the objective from above. `overrated` lists the chosen links that got more than their due, once each.
 */
export function relaxCouplings(problem: Problem): { relaxed: Problem; overrated(labelling: Labelling): Coupling[] } {
  const { linkDocTimes } = problem;
  if (!linkDocTimes) return { relaxed: problem, overrated: () => [] };

  const cells = DOC_TIME_LABELS ** 2;
  const ofLabel = Array.from({ length: linkDocTimes.length / cells }, (_, label) => {
    const weights = Array.from({ length: cells }, (_, cell) => linkDocTimes[linkDocTimeIndex(label, 0, 0) + cell]!);
    const best = label === NO_LINK ? 0 : Math.max(...weights);
    return { best, regrets: weights.map((weight) => best - weight) };
  });
  const docTimeOf = docTimeDecisions(problem);
  const joinsEvents = (source: number, target: number) =>
    target !== NOTE_DATE && docTimeOf[source]! >= 0 && docTimeOf[target]! >= 0;
  const decisions = problem.decisions.map(({ source, target, scores }) => ({
    source,
    target,
    scores: joinsEvents(source, target) ? scores.map((score, label) => score + ofLabel[label]!.best) : scores,
  }));

  const coupled = new Int32Array(decisions.length);
  const overrated = (labelling: Labelling) =>
    decisions.flatMap(({ source, target, scores }, decision) => {
      const chosen = labelling[decision]!;
      if (chosen === NO_LINK || !joinsEvents(source, target) || coupled[decision]! & (1 << chosen)) return [];
      const [ofSource, ofTarget] = [docTimeOf[source]!, docTimeOf[target]!];
      if (ofLabel[chosen]!.regrets[labelling[ofSource]! * DOC_TIME_LABELS + labelling[ofTarget]!] === 0) return [];
      // Coupling its rivals now saves a round for each.
      const labels = [...scores.keys()].filter(
        (label) => (label === chosen || scores[label]! > scores[NO_LINK]!) && !(coupled[decision]! & (1 << label)),
      );
      for (const label of labels) coupled[decision]! |= 1 << label;
      return labels.map((label) => ({ decision, label, ofSource, ofTarget, regrets: ofLabel[label]!.regrets }));
    });
  return { relaxed: { ...problem, decisions }, overrated };
}
