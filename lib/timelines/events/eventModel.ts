import type { WordClusters } from "../../language/syntax/wordClusters.ts";
import type { Weights } from "../../learning/weights.ts";

export const LAYERS = ["detection", "domain", "polarity", "modality", "subject"] as const;
export type Layer = (typeof LAYERS)[number];

/** A layer keeps the clusters that it was trained with, so that it can serve in any model. */
export type EventModel = Record<Layer, { weights: Weights; clusters: WordClusters }>;

export function byLayer<T>(valueFor: (layer: Layer) => T): Record<Layer, T> {
  return Object.fromEntries(LAYERS.map((layer) => [layer, valueFor(layer)])) as Record<Layer, T>;
}
