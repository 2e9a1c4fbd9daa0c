import type { Features } from "./features.ts";

/** A weight for each feature and class. Only features that were ever updated have a row, and no two share one. */
export interface Weights {
  classes: number;
  rows: number;
  /** The feature of each row. */
  ids: Int32Array;
  /** `classes` values a row. */
  values: Float32Array;
  /** An open-addressed table of (feature, row + 1) pairs, at most half full. */
  slots: Int32Array;
}

export function createWeights(classes: number, capacity = 256): Weights {
  const rows = Math.max(capacity, 1);
  const slots = new Int32Array(4 * 2 ** Math.ceil(Math.log2(rows)));
  return { classes, rows: 0, ids: new Int32Array(rows), values: new Float32Array(rows * classes), slots };
}

function slotOf(slots: Int32Array, id: number): number {
  const mask = slots.length - 2;
  let slot = (id << 1) & mask;
  while (slots[slot + 1] !== 0 && slots[slot] !== id) slot = (slot + 2) & mask;
  return slot;
}

/** The row of a feature, or -1. */
export function rowOf(weights: Weights, id: number): number {
  return weights.slots[slotOf(weights.slots, id) + 1]! - 1;
}

/** The row of a feature, added if it is new. That may replace the arrays of `weights`. */
export function ensureRow(weights: Weights, id: number): number {
  const row = rowOf(weights, id);
  if (row >= 0) return row;
  if (weights.rows === weights.ids.length) Object.assign(weights, copyWeights(weights, weights.rows * 2));
  const slot = slotOf(weights.slots, id);
  weights.slots[slot] = id;
  weights.slots[slot + 1] = weights.rows + 1;
  weights.ids[weights.rows] = id;
  return weights.rows++;
}

export function copyWeights(weights: Weights, capacity = weights.rows): Weights {
  const copy = createWeights(weights.classes, capacity);
  for (let row = 0; row < weights.rows; row++) ensureRow(copy, weights.ids[row]!);
  copy.values.set(weights.values.subarray(0, weights.rows * weights.classes));
  return copy;
}

/** Writes the score of each class to `scores`, from `offset` on. */
export function scoreClasses(weights: Weights, features: Features, scores: Float64Array, offset = 0): void {
  for (let label = 0; label < weights.classes; label++) scores[offset + label] = 0;
  addScores(weights, features, scores, offset);
}

/** Where the rows of the features being scored start. */
let found = new Int32Array(256);

/** Like `scoreClasses`, but adds to what is there, so that decisions can share the scores of common features. */
export function addScores(weights: Weights, features: Features, scores: Float64Array, offset = 0): void {
  const { classes, values, slots } = weights;
  const { ids, length } = features;
  if (found.length < length) found = new Int32Array(length * 2);
  let count = 0;
  for (let i = 0; i < length; i++) {
    const row = slots[slotOf(slots, ids[i]!) + 1]! - 1;
    if (row >= 0) found[count++] = row * classes;
  }
  // Three sums at a time, because each addition to one sum waits for the last.
  let label = 0;
  for (; label + 2 < classes; label += 3) {
    let first = 0;
    let second = 0;
    let third = 0;
    for (let i = 0; i < count; i++) {
      const cell = found[i]! + label;
      first += values[cell]!;
      second += values[cell + 1]!;
      third += values[cell + 2]!;
    }
    scores[offset + label]! += first;
    scores[offset + label + 1]! += second;
    scores[offset + label + 2]! += third;
  }
  for (; label < classes; label++) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += values[found[i]! + label]!;
    scores[offset + label]! += sum;
  }
}

/** The class with the highest score; the first of equals. */
export function bestClass(scores: Float64Array, classes = scores.length, offset = 0): number {
  let best = 0;
  for (let label = 1; label < classes; label++) if (scores[offset + label]! > scores[offset + best]!) best = label;
  return best;
}
