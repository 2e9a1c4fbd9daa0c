import type { WordClusters } from "../../language/syntax/wordClusters.ts";
import type { Span } from "../../language/text/layout.ts";
import { copyFeatures, createFeatures, dropOut, type Features } from "../../learning/features.ts";
import { mix } from "../../learning/hash.ts";
import type { Sections } from "../../learning/modelFile.ts";
import { averagedWeights, createPerceptron, learn, type Perceptron } from "../../learning/perceptron.ts";
import { createRandom, shuffled } from "../../learning/random.ts";
import { createWeights } from "../../learning/weights.ts";
import { decodePerceptron, encodePerceptron } from "../../learning/weightsFile.ts";
import type { AnalysedNote } from "../assertions/findReaches.ts";
import type { LabelledNote } from "../timeline.ts";
import { type CheckedExample, checkedExamples } from "./checkedExamples.ts";
import { detectionContext, detectionFeatures, isCandidate } from "./detectionFeatures.ts";
import { byLayer, type EventModel, LAYERS, type Layer } from "./eventModel.ts";
import { tokensOfLabel } from "./eventTokens.ts";
import { decideInTurn, labelledValues, PROPERTIES, ruleWeights } from "./properties.ts";

export const EVENT_EPOCHS = 10;
const MARGINS: Record<Layer, number> = { detection: 100, domain: 100, polarity: 60, modality: 60, subject: 60 };
/** The share of features hidden at each step. */
const DROPOUT = 0.3;

/** What training starts from when there is no model to go on from: the rules alone. */
export function untrainedEvents(clusters: WordClusters): EventModel {
  return byLayer((layer) => ({ clusters, weights: layer === "detection" ? createWeights(2) : ruleWeights(layer) }));
}

/** All that changes from one epoch to the next. */
export interface EventTraining {
  seed: number;
  /** Epochs done. */
  epoch: number;
  layers: Record<Layer, Perceptron>;
}

export interface AnalysedLabels extends Pick<LabelledNote, "labels" | "checked"> {
  analysed: AnalysedNote;
}

export type EventExamples = Record<Layer, ({ features: Features; gold: number } | CheckedExample)[]>;

export function startEventTraining(base: EventModel, seed: number): EventTraining {
  const layers = byLayer((layer) => createPerceptron(base[layer].weights.classes, base[layer].weights));
  return { seed, epoch: 0, layers };
}

/** A note with no event teaches nothing, since its events may just not be labelled. Nor does a missing property. */
export function eventExamples(notes: Iterable<AnalysedLabels>, base: EventModel): EventExamples {
  const examples: EventExamples = byLayer(() => []);
  const reviewed = byLayer((layer) => checkedExamples(base[layer].weights));
  const features = createFeatures();
  for (const { analysed: note, labels, checked } of notes) {
    const given = labels.mentions.filter((mention) => mention.kind === "event");
    const rejected = checked?.rejected.map(({ kind, start, end }) => ({ kind, start, end })) ?? [];
    if (given.length + rejected.length === 0 || note.tokens.length === 0) continue;
    const tokensOf = (events: Span[]) => events.map((event) => tokensOfLabel(note, event));
    const known = new Set([...[...(checked?.kept ?? [])].map((at) => labels.mentions[at]!), ...rejected]);
    function add(layer: Layer, found: Features, gold: number, isKnown: boolean): void {
      if (checked) reviewed[layer].add(found, isKnown ? gold : undefined);
      else examples[layer].push({ features: copyFeatures(found), gold });
    }

    const context = detectionContext(note, base.detection.clusters);
    const heads = new Set(tokensOf(given).map(({ head }) => head));
    const knownHeads = new Set(tokensOf([...known]).map(({ head }) => head));
    for (let i = 0, previous = -1; i < note.tokens.length; i++) {
      if (!isCandidate(note, i)) continue;
      detectionFeatures(context, i, previous, features);
      add("detection", features, Number(heads.has(i)), knownHeads.has(i));
      if (heads.has(i)) previous = i;
    }
    for (const property of PROPERTIES) {
      // A known term is an event whatever detection says, so what was rejected must also be no fact.
      const events = property === "domain" ? [...given, ...rejected] : given;
      const values = labelledValues(events, property, checked !== undefined);
      decideInTurn(note, tokensOf(events), property, base[property].clusters, (event, featuresOf) => {
        const gold = values[event]!;
        if (gold >= 0) add(property, featuresOf(), gold, known.has(events[event]!));
        return Math.max(gold, 0);
      });
    }
  }
  return byLayer((layer) => [...examples[layer], ...reviewed[layer].finish()]);
}

export function trainEventEpoch(training: EventTraining, examples: EventExamples): void {
  const random = createRandom(mix(training.seed, training.epoch));
  const kept = createFeatures();
  for (const layer of LAYERS) {
    const perceptron = training.layers[layer];
    const scores = new Float64Array(perceptron.weights.classes);
    const margin = MARGINS[layer];
    for (const example of shuffled(examples[layer], random)) {
      const { features, gold } = example;
      if ("own" in example)
        learn(perceptron, features, gold, scores, Math.min(example.held ?? margin, margin), example.own);
      else learn(perceptron, dropOut(features, DROPOUT, random, kept), gold, scores, margin);
    }
  }
  training.epoch++;
}

/** A layer that the notes do not label stays as it is in the base. */
export function finishEventTraining({ layers }: EventTraining, base: EventModel): EventModel {
  return byLayer((layer) =>
    layers[layer].steps === 0 ? base[layer] : { ...base[layer], weights: averagedWeights(layers[layer]) },
  );
}

/** A checkpoint, as sections named "events.…". */
export function encodeEventTraining({ seed, epoch, layers }: EventTraining): Sections {
  return {
    "events.progress": Buffer.from(JSON.stringify({ seed, epoch })),
    ...Object.fromEntries(LAYERS.map((layer) => [`events.${layer}`, encodePerceptron(layers[layer])])),
  };
}

export function decodeEventTraining(sections: Sections): EventTraining {
  const progress: Pick<EventTraining, "seed" | "epoch"> = JSON.parse(
    Buffer.from(sections["events.progress"]!).toString(),
  );
  return { ...progress, layers: byLayer((layer) => decodePerceptron(sections[`events.${layer}`]!)) };
}
