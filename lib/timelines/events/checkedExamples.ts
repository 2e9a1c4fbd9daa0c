/**
 * Verdicts are no fair sample: reviewers see only what was found, and may correct only one kind of error. Learned as label
 * files are, they would teach that everything is a fact, or that everything is denied.
 */
import { copyFeatures, type Features } from "../../learning/features.ts";
import { scoreClasses, type Weights } from "../../learning/weights.ts";

/** A feature of more than this share of the unchecked decisions does not tell the checked ones from them. */
const COMMON_SHARE = 0.05;

export interface CheckedExample {
  features: Features;
  gold: number;
  /** Those of its features that it may move. */
  own: Features;
  /** The lead that the base has on it, which it need only keep. Undefined if the base has it wrong. */
  held: number | undefined;
}

/** Collects one layer's decisions in reviewed notes. Of an unchecked one, it notes the features and not the answer. */
export function checkedExamples(base: Weights) {
  const checked: Pick<CheckedExample, "features" | "gold">[] = [];
  const counts = new Map<number, number>();
  let unchecked = 0;
  return {
    add(features: Features, gold: number | undefined): void {
      if (gold !== undefined) return void checked.push({ features: copyFeatures(features), gold });
      unchecked++;
      for (const id of features.ids.subarray(0, features.length)) counts.set(id, (counts.get(id) ?? 0) + 1);
    },
    finish: (): CheckedExample[] =>
      checked.map(({ features, gold }) => {
        const ids = features.ids.filter((id) => (counts.get(id) ?? 0) <= COMMON_SHARE * unchecked);
        const lead = leadOf(base, features, gold);
        return { features, gold, own: { ids, length: ids.length }, held: lead > 0 ? lead : undefined };
      }),
  };
}

/** By how much `gold` beats the next class. */
function leadOf(weights: Weights, features: Features, gold: number): number {
  const scores = new Float64Array(weights.classes);
  scoreClasses(weights, features, scores);
  return scores[gold]! - Math.max(...scores.filter((_, label) => label !== gold));
}
