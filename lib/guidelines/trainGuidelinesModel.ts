import type { Language } from "../language/languages.ts";
import type { LanguageModel } from "../language/syntax/languageModel.ts";
import { learnTree } from "../learning/c45.ts";
import { decodeModelFile, encodeModelFile, type ModelHeader } from "../learning/modelFile.ts";
import { averagedWeights, createPerceptron } from "../learning/perceptron.ts";
import { copyWeights, createWeights, type Weights } from "../learning/weights.ts";
import { decodePerceptron, encodePerceptron } from "../learning/weightsFile.ts";
import type { GuidelinesModel } from "./guidelinesModel.ts";
import { type Outline, outlineOf } from "./outline/outline.ts";
import { CUES } from "./scope/cues.ts";
import { packCases, unpackCases } from "./scope/cueTable.ts";
import { scopeCases } from "./scope/findScopes.ts";
import type { GuidelineLabels, LabelledGuideline } from "./scopeTree.ts";
import { examplesOf, forEachLayer, LAYERS, type Layer, type Segmenter } from "./segments/segmenter.ts";
import { trainEpoch } from "./segments/spanField.ts";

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

export interface LabelledOutline {
  outline: Outline;
  labels: GuidelineLabels;
}

const EPOCHS = 16;
const MIN_CASES_IN_BRANCH = 20;

export function trainGuidelinesModel(
  guidelines: LabelledGuideline[],
  languageModelOf: (language: Language) => LanguageModel,
  options: GuidelinesTrainingOptions,
): GuidelinesTraining {
  const documents = guidelines.map((one) => ({
    outline: outlineOf(one, languageModelOf(one.language)),
    labels: one.labels,
  }));
  const trained = trainOnOutlines(documents, options);
  if ("checkpoint" in trained) return trained;
  return { model: { ...trained.model, languageModel: languageModelOf(options.language).version } };
}

/** Each layer learns only from the documents that label it; with none, it stays as it is in the base. */
export function trainOnOutlines(documents: LabelledOutline[], options: GuidelinesTrainingOptions): GuidelinesTraining {
  const { language, seed = 1, base, checkpoint, shouldPause } = options;
  const { segmenter, epochsDone } = checkpoint
    ? decodeCheckpoint(checkpoint)
    : {
        segmenter: forEachLayer((layer) => (base ? copyWeights(base.segmenter[layer]) : createWeights(1))),
        epochsDone: 0,
      };

  for (const [at, layer] of (Object.keys(LAYERS) as Layer[]).entries()) {
    const firstEpoch = Math.max(0, epochsDone - at * EPOCHS);
    if (firstEpoch >= EPOCHS) continue;
    const examples = documents
      .filter(({ labels }) => labels.segments.some(({ kind }) => kind === LAYERS[layer]))
      .flatMap(({ outline, labels }) => examplesOf(layer, outline, labels.segments, segmenter));
    for (let epoch = firstEpoch; epoch < EPOCHS && examples.length > 0; epoch++) {
      trainEpoch(segmenter[layer], examples, epoch, seed, base?.segmenter[layer]);
      if (epoch === EPOCHS - 1) segmenter[layer] = rounded(segmenter[layer]);
      if (shouldPause?.()) return { checkpoint: encodeCheckpoint(language, segmenter, at * EPOCHS + epoch + 1) };
    }
  }
  return { model: { language, segmenter, ...learnScopes(documents, base) } };
}

function learnScopes(documents: LabelledOutline[], base?: GuidelinesModel): Pick<GuidelinesModel, "tree" | "cueTable"> {
  const local = documents
    .filter(({ labels }) => labels.edges.length > 0)
    .flatMap(({ outline, labels }) => scopeCases(outline, labels));
  if (base && local.length === 0) return { tree: base.tree, cueTable: base.cueTable };
  // The base's rows have no value for a cue that is newer than they are, so the tree keeps to the base's cues.
  const cueTable = packCases([...(base ? unpackCases(base.cueTable) : []), ...local], base?.cueTable.cues);
  return { tree: learnTree(unpackCases(cueTable), CUES, MIN_CASES_IN_BRANCH), cueTable };
}

/** To the precision of a model file, so that a model predicts the same before and after it is saved. */
const rounded = (weights: Weights) => averagedWeights(createPerceptron(1, weights));

const CHECKPOINT = "guidelines checkpoint";

function encodeCheckpoint(language: Language, segmenter: Segmenter, epochsDone: number): Uint8Array {
  const sections = forEachLayer((layer) => encodePerceptron(createPerceptron(1, segmenter[layer])));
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
