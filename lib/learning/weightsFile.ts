import { createPerceptron, type Perceptron, RESOLUTION } from "./perceptron.ts";
import { encodeVarints, varintReader } from "./varints.ts";
import { createWeights, ensureRow, type Weights } from "./weights.ts";

/**
 * Finished weights as a section of a model file: rows in order of feature, each as the gap from the last feature,
 * the number of weights that are not zero, and one number for each that packs its size, sign and class.
 */
export function encodeWeights({ classes, rows, ids, values }: Weights): Uint8Array {
  const order = Array.from({ length: rows }, (_, row) => row).sort((a, b) => (ids[a]! >>> 0) - (ids[b]! >>> 0));
  const numbers = [classes, rows];
  let previous = 0;
  for (const row of order) {
    const cells: number[] = [];
    for (let label = 0; label < classes; label++) {
      const value = Math.round(values[row * classes + label]! * RESOLUTION);
      if (value !== 0) cells.push((Math.abs(value) * classes + label) * 2 + (value < 0 ? 1 : 0));
    }
    numbers.push((ids[row]! >>> 0) - previous, cells.length, ...cells);
    previous = ids[row]! >>> 0;
  }
  return encodeVarints(numbers);
}

export function decodeWeights(bytes: Uint8Array): Weights {
  const next = varintReader(bytes);
  const classes = next();
  const rows = next();
  const weights = createWeights(classes, Math.min(rows, bytes.length));
  for (let row = 0, id = 0; row < rows; row++) {
    id = (id + next()) | 0;
    const first = ensureRow(weights, id) * classes;
    for (let cells = next(); cells > 0; cells--) {
      const packed = next();
      const cell = packed >>> 1;
      const size = (cell / classes) | 0;
      weights.values[first + cell - size * classes] = (packed & 1 ? -size : size) / RESOLUTION;
    }
  }
  return weights;
}

/** A checkpoint: training goes on from `decodePerceptron` of it exactly as if it had never stopped. */
export function encodePerceptron({ weights, timedUpdates, steps }: Perceptron): Uint8Array {
  const { classes, rows, ids, values } = weights;
  const cells = rows * classes;
  const parts = [
    Float64Array.of(classes, rows, steps),
    timedUpdates.subarray(0, cells),
    values.subarray(0, cells),
    ids.subarray(0, rows),
  ];
  return Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)));
}

export function decodePerceptron(bytes: Uint8Array): Perceptron {
  // Copied, because typed arrays must be aligned.
  const { buffer } = new Uint8Array(bytes);
  const [classes = 0, rows = 0, steps = 0] = new Float64Array(buffer, 0, 3);
  const cells = rows * classes;
  const weights = createWeights(classes, rows);
  for (const id of new Int32Array(buffer, 24 + cells * 12, rows)) ensureRow(weights, id);
  weights.values.set(new Float32Array(buffer, 24 + cells * 8, cells));
  const perceptron = createPerceptron(classes, weights);
  perceptron.timedUpdates.set(new Float64Array(buffer, 24, cells));
  return { ...perceptron, steps };
}
