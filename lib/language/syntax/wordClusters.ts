import { exchangeClusters } from "../../learning/exchangeClusters.ts";
import { createWeights, ensureRow, rowOf, type Weights } from "../../learning/weights.ts";
import { decodeWeights, encodeWeights } from "../../learning/weightsFile.ts";
import type { Language } from "../languages.ts";
import { tokenise } from "../text/tokenise.ts";

/** For each word's hash, its class in a fine and in a coarse clustering of words that keep the same company. */
export interface WordClusters {
  table: Weights;
}

const CLASS_COUNTS = [320, 64];
const FEWEST_OCCURRENCES = 3;

export const NO_CLUSTERS: WordClusters = { table: createWeights(CLASS_COUNTS.length) };

/** One of 320 classes, from 1, or 0 for an unknown word. */
export function clusterOf({ table }: WordClusters, hash: number): number {
  const row = rowOf(table, hash);
  return row < 0 ? 0 : table.values[row * 2]! | 0;
}

/** One of 64 classes, from 1, or 0 for an unknown word. */
export function coarseClusterOf({ table }: WordClusters, hash: number): number {
  const row = rowOf(table, hash);
  return row < 0 ? 0 : table.values[row * 2 + 1]! | 0;
}

export function learnWordClusters(texts: Iterable<string>, language: Language): WordClusters {
  const hashes: number[] = [];
  const counts = new Map<number, number>();
  for (const text of texts) {
    for (const token of tokenise(text, language)) {
      // Numbers are pooled, and so left out of the table.
      const hash = /^\d/.test(token.text) ? 0 : token.hash;
      hashes.push(hash);
      counts.set(hash, (counts.get(hash) ?? 0) + 1);
    }
  }
  const words = [...counts].filter(([, count]) => count >= FEWEST_OCCURRENCES).sort((a, b) => b[1] - a[1]);
  const ranks = new Map(words.map(([hash], rank) => [hash, rank]));
  const sequence = Int32Array.from(hashes, (hash) => ranks.get(hash) ?? words.length);
  const clusterings = CLASS_COUNTS.map((classes) => exchangeClusters(sequence, words.length + 1, classes));
  const table = createWeights(CLASS_COUNTS.length, words.length);
  for (const [rank, [hash]] of words.entries()) {
    const classes = clusterings.map((classOf) => classOf[rank]! + 1);
    table.values.set(classes, ensureRow(table, hash) * classes.length);
  }
  return { table };
}

export const encodeWordClusters = ({ table }: WordClusters): Uint8Array => encodeWeights(table);
export const decodeWordClusters = (bytes: Uint8Array): WordClusters => ({ table: decodeWeights(bytes) });
