import type { Language } from "../language/languages.ts";
import { decodeModelFile, encodeModelFile, type ModelHeader } from "../learning/modelFile.ts";
import { averagedWeights, createPerceptron } from "../learning/perceptron.ts";
import { copyWeights, createWeights, type Weights } from "../learning/weights.ts";
import { decodePerceptron, encodePerceptron } from "../learning/weightsFile.ts";
import type { GuidelinesModel } from "./guidelinesModel.ts";
import type { Outline } from "./outline/outline.ts";
import { outlineOf, type TextModels } from "./outline/outlineOf.ts";
import { packCases, unpackCases } from "./scope/cueTable.ts";
import { scopeCases } from "./scope/findScopes.ts";
import { learnScopeTree } from "./scope/learnScopeTree.ts";
import type { LabelledGuideline, Segment } from "./scopeTree.ts";
import { trainEpoch } from "./segments/chainField.ts";
import { checkedExamples } from "./segments/checkedExamples.ts";
import { examplesOf, findSegments, forEachLayer, LAYERS, type Layer, type Segmenter } from "./segments/segmenter.ts";

export interface GuidelinesTrainingOptions {
  /** The model's language. Guidelines in another language help to train it, through the word classes they share. */
  language: Language;
  seed?: number;
  /** The segmenter goes on from its weights, and the tree is learned from its cue table and the new rows. */
  base?: GuidelinesModel;
  /** From an earlier call with the same guidelines and options. */
  checkpoint?: Uint8Array;
  /** Asked after each epoch. */
  shouldPause?: () => boolean;
}

export type GuidelinesTraining = { model: GuidelinesModel } | { checkpoint: Uint8Array };

export interface LabelledOutline extends Pick<LabelledGuideline, "labels" | "checked"> {
  outline: Outline;
}

export function trainGuidelinesModel(
  guidelines: LabelledGuideline[],
  modelsOf: (language: Language) => TextModels,
  options: GuidelinesTrainingOptions,
): GuidelinesTraining {
  const documents = guidelines.map((one) => ({
    outline: outlineOf(one, modelsOf(one.language)),
    labels: one.labels,
    checked: one.checked,
  }));
  const trained = trainOnOutlines(documents, options);
  if ("checkpoint" in trained) return trained;
  return { model: { ...trained.model, languageModel: modelsOf(options.language).language.version } };
}

export function trainOnOutlines(documents: LabelledOutline[], options: GuidelinesTrainingOptions): GuidelinesTraining {
  const { language, seed = 1, base, checkpoint, shouldPause } = options;
  const { segmenter, epochsDone } = checkpoint
    ? decodeCheckpoint(checkpoint)
    : {
        segmenter: forEachLayer((layer) =>
          base ? copyWeights(base.segmenter[layer]) : createWeights(LAYERS[layer].events),
        ),
        epochsDone: 0,
      };

  const labelled = documents.map((one) => ({ ...one, segments: segmentsToLearn(one, base) }));
  let epochsBefore = 0;
  for (const layer of Object.keys(LAYERS) as Layer[]) {
    const { schedule } = LAYERS[layer];
    const first = Math.max(0, epochsDone - epochsBefore);
    const examples = (first < schedule.epochs ? labelled : []).flatMap(({ outline, segments, checked }) =>
      checked
        ? checkedExamples(layer, outline, segments, checked, segmenter[layer])
        : examplesOf(layer, outline, segments, segmenter[layer]),
    );
    for (let epoch = first; epoch < schedule.epochs && examples.length > 0; epoch++) {
      trainEpoch(segmenter[layer], examples, schedule, { epoch, seed, base: base?.segmenter[layer] });
      if (epoch === schedule.epochs - 1) segmenter[layer] = rounded(segmenter[layer]);
      if (shouldPause?.()) return { checkpoint: encodeCheckpoint(language, segmenter, epochsBefore + epoch + 1) };
    }
    epochsBefore += schedule.epochs;
  }
  return { model: { language, segmenter, ...learnScopes(documents, base) } };
}

/** Labels of one kind of segment say nothing of the other, so there the base's own answers stand in. */
function segmentsToLearn(
  { outline, labels: { segments }, checked }: LabelledOutline,
  base?: GuidelinesModel,
): Segment[] {
  const kinds = new Set(segments.map(({ kind }) => kind));
  if (!base || checked || kinds.size === 2) return segments;
  return [...segments, ...findSegments(outline, base.segmenter).filter(({ kind }) => !kinds.has(kind))];
}

function learnScopes(documents: LabelledOutline[], base?: GuidelinesModel): Pick<GuidelinesModel, "tree" | "cueTable"> {
  const local = documents
    .filter(({ labels, checked }) => checked || labels.edges.length > 0)
    .flatMap(({ outline, labels, checked }) => scopeCases(outline, labels, checked?.kept));
  if (base && local.length === 0) return { tree: base.tree, cueTable: base.cueTable };
  // The base's rows have no value for a cue that is newer than they are, so the tree keeps to the base's cues.
  const cueTable = packCases([...(base ? unpackCases(base.cueTable) : []), ...local], base?.cueTable.cues);
  return { tree: learnScopeTree(cueTable), cueTable };
}

const NEGLIGIBLE_WEIGHT = 0.1;

/** To the precision of a model file, so that a model predicts the same before and after it is saved. */
const rounded = (weights: Weights) => averagedWeights(createPerceptron(weights.classes, weights), NEGLIGIBLE_WEIGHT);

const CHECKPOINT = "guidelines checkpoint";

function encodeCheckpoint(language: Language, segmenter: Segmenter, epochsDone: number): Uint8Array {
  const sections = forEachLayer((layer) => encodePerceptron(createPerceptron(LAYERS[layer].events, segmenter[layer])));
  return encodeModelFile({ header: { kind: CHECKPOINT, language, epochsDone }, sections });
}

function decodeCheckpoint(bytes: Uint8Array): { segmenter: Segmenter; epochsDone: number } {
  const { header, sections } = decodeModelFile<ModelHeader & { epochsDone: number }>(
    bytes,
    "The checkpoint",
    CHECKPOINT,
  );
  return {
    segmenter: forEachLayer((layer) => decodePerceptron(sections[layer]!).weights),
    epochsDone: header.epochsDone,
  };
}
