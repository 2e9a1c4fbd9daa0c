import type { Features } from "./features.ts";
import { bestClass, copyWeights, createWeights, ensureRow, scoreClasses, type Weights } from "./weights.ts";

/** Finished weights are multiples of 1 / RESOLUTION of an update, so a model file holds them exactly. */
export const RESOLUTION = 32;

/** The whole state of an averaged perceptron in training. */
export interface Perceptron {
  weights: Weights;
  /** The sum of each weight's updates, each times the step at which it came: all that averaging needs. */
  timedUpdates: Float64Array;
  steps: number;
}

/** Finished weights keep the unit of one update, so training can go on from a `base` as it is. */
export function createPerceptron(classes: number, base?: Weights): Perceptron {
  const weights = base ? copyWeights(base) : createWeights(classes);
  return { weights, timedUpdates: new Float64Array(weights.values.length), steps: 0 };
}

/** Adds `amount` to the weight of each feature for one class. */
export function update(perceptron: Perceptron, features: Features, label: number, amount: number): void {
  const { weights } = perceptron;
  for (let i = 0; i < features.length; i++) {
    const cell = ensureRow(weights, features.ids[i]!) * weights.classes + label;
    if (perceptron.timedUpdates.length < weights.values.length) {
      const grown = new Float64Array(weights.values.length);
      grown.set(perceptron.timedUpdates);
      perceptron.timedUpdates = grown;
    }
    weights.values[cell]! += amount;
    perceptron.timedUpdates[cell]! += amount * perceptron.steps;
  }
}

/** Ends one example or document, updated or not: the weights as they stand count once in the average. */
export function endStep(perceptron: Perceptron): void {
  perceptron.steps++;
}

/** One multi-class step: updates unless `gold` wins by `margin`. Returns the class predicted before the update. */
export function learn(
  perceptron: Perceptron,
  features: Features,
  gold: number,
  scores: Float64Array,
  margin = 0,
  updated = features,
): number {
  const { classes } = perceptron.weights;
  scoreClasses(perceptron.weights, features, scores);
  const predicted = bestClass(scores, classes);
  scores[gold]! -= margin;
  const rival = bestClass(scores, classes);
  if (rival !== gold) {
    update(perceptron, updated, gold, 1);
    update(perceptron, updated, rival, -1);
  }
  endStep(perceptron);
  return predicted;
}

/** The mean of the weights over all steps, without features whose every weight is within `prune` of zero. */
export function averagedWeights({ weights, timedUpdates, steps }: Perceptron, prune = 0): Weights {
  const { classes } = weights;
  const averaged = createWeights(classes);
  const means = new Float32Array(classes);
  for (let row = 0; row < weights.rows; row++) {
    let largest = 0;
    for (let label = 0, cell = row * classes; label < classes; label++, cell++) {
      const mean = weights.values[cell]! - timedUpdates[cell]! / Math.max(steps, 1);
      means[label] = Math.round(mean * RESOLUTION) / RESOLUTION;
      largest = Math.max(largest, Math.abs(means[label]!));
    }
    if (largest <= prune) continue;
    const first = ensureRow(averaged, weights.ids[row]!) * classes;
    averaged.values.set(means, first);
  }
  return averaged;
}

/** Finished weights, without the features whose every weight is within `prune` of zero. */
export const prunedWeights = (weights: Weights, prune: number) =>
  averagedWeights(createPerceptron(weights.classes, weights), prune);
