import type { Features } from "./features.ts";
import { RESOLUTION } from "./perceptron.ts";
import { copyWeights, createWeights, ensureRow, scoreClasses, type Weights } from "./weights.ts";

// A log-linear choice of one option among several, or of none. Unlike a perceptron, it says how sure it is.

/** Weights are kept in this fraction of a unit of log odds, so that a model file holds them finely enough. */
const UNIT = 1 / 8;
/** Keeps the first steps of a rare feature small, which is all the regularisation there is. */
const DAMPING = 1;
const NEGLIGIBLE = 0.004 / UNIT;

/** A choice in training, by AdaGrad. */
export interface Ranker {
  weights: Weights;
  /** By row, the sum of its squared gradients. */
  squares: number[];
}

const score = new Float64Array(1);

/** The probability of each option. What is left is that of none, whose score is 0. */
export function choiceProbabilities(weights: Weights, options: Features[]): number[] {
  const scores = options.map((features) => {
    scoreClasses(weights, features, score);
    return score[0]! * UNIT;
  });
  const highest = Math.max(0, ...scores);
  const odds = scores.map((value) => Math.exp(value - highest));
  const total = odds.reduce((sum, value) => sum + value, Math.exp(-highest));
  return odds.map((value) => value / total);
}

export const createRanker = (base?: Weights): Ranker => ({
  weights: base ? copyWeights(base) : createWeights(1),
  squares: [],
});

/** One step towards the options that are `right`, or towards none. Returns the probabilities from before the step. */
export function learnChoice(
  { weights, squares }: Ranker,
  options: Features[],
  right: boolean[],
  rate: number,
): number[] {
  const probabilities = choiceProbabilities(weights, options);
  const rightShare = probabilities.reduce((sum, probability, option) => sum + (right[option] ? probability : 0), 1e-12);
  options.forEach(({ ids, length }, option) => {
    const gradient = probabilities[option]! * ((right[option] ? 1 / rightShare : 0) - 1);
    if (Math.abs(gradient) < 0.01) return;
    for (let i = 0; i < length; i++) {
      const row = ensureRow(weights, ids[i]!);
      while (squares.length <= row) squares.push(DAMPING);
      squares[row]! += gradient ** 2;
      weights.values[row]! += (rate * gradient) / Math.sqrt(squares[row]!) / UNIT;
    }
  });
  return probabilities;
}

/** The weights as a model file will hold them, less those too small to matter. */
export function finishRanker({ weights: { rows, ids, values } }: Ranker): Weights {
  const finished = createWeights(1);
  for (let row = 0; row < rows; row++) {
    if (Math.abs(values[row]!) < NEGLIGIBLE) continue;
    const kept = ensureRow(finished, ids[row]!);
    finished.values[kept] = Math.round(values[row]! * RESOLUTION) / RESOLUTION;
  }
  return finished;
}
