import type { AnalysedText } from "../../language/analysedText.ts";
import {
  decodeWordClusters,
  encodeWordClusters,
  NO_CLUSTERS,
  type WordClusters,
} from "../../language/syntax/wordClusters.ts";
import { copyFeatures, createFeatures, type Features } from "../../learning/features.ts";
import { mix } from "../../learning/hash.ts";
import type { Sections } from "../../learning/modelFile.ts";
import { averagedWeights, createPerceptron, learn, type Perceptron } from "../../learning/perceptron.ts";
import { createRandom, nextRandom, shuffled } from "../../learning/random.ts";
import { decodePerceptron, encodePerceptron } from "../../learning/weightsFile.ts";
import { ASSERTIONS, assertionFeatures, findReaches, ruleWeights } from "../assertions/assertionFeatures.ts";
import type { NoteLabels } from "../timeline.ts";
import { cuedNote } from "./cuedNote.ts";
import { detectionContext, detectionFeatures, isCandidate } from "./detectionFeatures.ts";
import { byLayer, type EventModel, LAYERS, type Layer } from "./eventModel.ts";
import { tokensOfLabel } from "./eventTokens.ts";

export const EVENT_EPOCHS = 16;
const MARGINS: Record<Layer, number> = { detection: 100, polarity: 10, modality: 10, subject: 10 };
/** The share of detection features hidden at each step, so that no decision rests on a few of them. */
const DROPOUT = 0.3;

export interface EventTrainingOptions {
  /** A model to go on from. Its clusters are kept, and so is each layer that the notes do not label. */
  base?: EventModel | undefined;
  clusters?: WordClusters | undefined;
  seed: number;
}

/** All that a run needs to go on, but for the examples. */
export interface EventTraining {
  seed: number;
  /** Epochs done. */
  epoch: number;
  clusters: WordClusters;
  layers: Record<Layer, Perceptron>;
}

export interface AnalysedLabels {
  analysed: AnalysedText;
  labels: NoteLabels;
}

export type EventExamples = Record<Layer, { features: Features; gold: number }[]>;

export function startEventTraining({ base, clusters, seed }: EventTrainingOptions): EventTraining {
  const layers = byLayer((layer) => {
    const start = base?.layers[layer] ?? (layer === "detection" ? undefined : ruleWeights(layer));
    return createPerceptron(start?.classes ?? 2, start);
  });
  return { seed, epoch: 0, clusters: base?.clusters ?? clusters ?? NO_CLUSTERS, layers };
}

/** A note with no event teaches nothing, since its events may just not be labelled. Nor does a missing property. */
export function eventExamples(notes: Iterable<AnalysedLabels>, { clusters }: EventTraining): EventExamples {
  const examples: EventExamples = byLayer(() => []);
  const features = createFeatures();
  for (const { analysed, labels } of notes) {
    const events = labels.mentions.filter((mention) => mention.kind === "event");
    if (events.length === 0 || analysed.tokens.length === 0) continue;
    const note = cuedNote(analysed);
    const heads = events.map((event) => tokensOfLabel(note, event).head);
    const context = detectionContext(note, clusters);
    const isHead = new Set(heads);
    for (const [i, token] of analysed.tokens.entries()) {
      if (!isCandidate(token)) continue;
      detectionFeatures(context, i, features);
      examples.detection.push({ features: copyFeatures(features), gold: isHead.has(i) ? 1 : 0 });
    }
    const reaches = findReaches(note);
    for (const layer of LAYERS) {
      if (layer === "detection") continue;
      const values: readonly (string | undefined)[] = ASSERTIONS[layer];
      for (const [n, event] of events.entries()) {
        const gold = values.indexOf(event[layer]);
        if (gold < 0) continue;
        assertionFeatures(note, reaches[layer], heads[n]!, features);
        examples[layer].push({ features: copyFeatures(features), gold });
      }
    }
  }
  return examples;
}

export function trainEventEpoch(training: EventTraining, examples: EventExamples): void {
  const random = createRandom(mix(training.seed, training.epoch));
  const kept = createFeatures();
  for (const layer of LAYERS) {
    const perceptron = training.layers[layer];
    const scores = new Float64Array(perceptron.weights.classes);
    const dropout = layer === "detection" ? DROPOUT : 0;
    for (const { features, gold } of shuffled(examples[layer], random)) {
      kept.length = 0;
      for (const id of features.ids) if (nextRandom(random) >= dropout) kept.ids[kept.length++] = id;
      learn(perceptron, kept, gold, scores, MARGINS[layer]);
    }
  }
  training.epoch++;
}

export function finishEventTraining({ clusters, layers }: EventTraining): EventModel {
  return { clusters, layers: byLayer((layer) => averagedWeights(layers[layer])) };
}

/** A checkpoint, as sections named "events.…". */
export function encodeEventTraining({ seed, epoch, clusters, layers }: EventTraining): Sections {
  return {
    "events.progress": Buffer.from(JSON.stringify({ seed, epoch })),
    "events.clusters": encodeWordClusters(clusters),
    ...Object.fromEntries(LAYERS.map((layer) => [`events.${layer}`, encodePerceptron(layers[layer])])),
  };
}

export function decodeEventTraining(sections: Sections): EventTraining {
  const progress: Pick<EventTraining, "seed" | "epoch"> = JSON.parse(
    Buffer.from(sections["events.progress"]!).toString(),
  );
  return {
    ...progress,
    clusters: decodeWordClusters(sections["events.clusters"]!),
    layers: byLayer((layer) => decodePerceptron(sections[`events.${layer}`]!)),
  };
}
