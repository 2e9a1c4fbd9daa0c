import { decodeWordClusters, encodeWordClusters, type WordClusters } from "../../language/syntax/wordClusters.ts";
import type { Sections } from "../../learning/modelFile.ts";
import type { Weights } from "../../learning/weights.ts";
import { decodeWeights, encodeWeights } from "../../learning/weightsFile.ts";

export const LAYERS = ["detection", "polarity", "modality", "subject"] as const;
export type Layer = (typeof LAYERS)[number];

export interface EventModel {
  clusters: WordClusters;
  layers: Record<Layer, Weights>;
}

export function byLayer<T>(valueFor: (layer: Layer) => T): Record<Layer, T> {
  return Object.fromEntries(LAYERS.map((layer) => [layer, valueFor(layer)])) as Record<Layer, T>;
}

/** Sections named "events.…", to be stored beside the others of a notes model. */
export function encodeEventModel({ clusters, layers }: EventModel): Sections {
  const sections = LAYERS.map((layer) => [`events.${layer}`, encodeWeights(layers[layer])]);
  return { "events.clusters": encodeWordClusters(clusters), ...Object.fromEntries(sections) };
}

export function decodeEventModel(sections: Sections): EventModel {
  return {
    clusters: decodeWordClusters(sections["events.clusters"]!),
    layers: byLayer((layer) => decodeWeights(sections[`events.${layer}`]!)),
  };
}
