import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { anaforaPath, writeAnafora } from "../../annotations/anafora.ts";
import { writeGuidelineBrat } from "../../annotations/brat.ts";
import { InputError } from "../../errors.ts";
import { writeGem } from "../../exports/writeGem.ts";
import { extractScopeTree } from "../../guidelines/extractScopeTree.ts";
import { isTreeFile, withEditedTree } from "../../guidelines/guidelinesModel.ts";
import type { Language } from "../../language/languages.ts";
import { decodeModelFile } from "../../learning/modelFile.ts";
import { extractTimeline } from "../../timelines/extractTimeline.ts";
import { attempt } from "../extract/extractJobs.ts";
import { type Reading, readJob } from "../extract/readJob.ts";
import { decodeModel, type ModelOf } from "../registry/loadModel.ts";
import { languageModel, type ModelKind, shippedModelBytes, shippedModelName } from "../registry/shippedModels.ts";

export interface PredictionSettings {
  kind: ModelKind;
  out: string;
  /** Take mentions or segments from the labels beside each text. */
  given?: boolean | undefined;
  /** A model or an edited tree, in place of the shipped models. */
  model?: string | undefined;
  decoding?: Parameters<typeof extractTimeline>[2];
}

export type PredictionJob = Parameters<typeof readJob>[0] & {
  name: string;
  /** Whether offsets refer to a text that is not an input file, and must be written too. */
  writesText: boolean;
};

export interface PredictionTask extends PredictionSettings {
  jobs: PredictionJob[];
}

export type Prediction = { path: string } & ({ warnings: string[] } | { error: string });

const models = new Map<string, ModelOf[ModelKind] | InputError>();

export async function predictJobs({ jobs, ...settings }: PredictionTask): Promise<Prediction[]> {
  const predictions: Prediction[] = [];
  for (const job of jobs) {
    const reading = await attempt(() => readJob(job, settings.given ? settings.kind : undefined));
    if ("error" in reading) {
      predictions.push({ path: job.path, error: reading.error });
      continue;
    }
    const model = modelFor(settings, reading.document.language);
    const outcome = await attempt(() => predictFiles(job, reading, model, settings));
    for (const [path, content] of "error" in outcome ? [] : outcome.files) {
      mkdirSync(dirname(join(settings.out, path)), { recursive: true });
      writeFileSync(join(settings.out, path), content);
    }
    const result = "error" in outcome ? outcome : { warnings: [...reading.warnings, ...outcome.warnings] };
    predictions.push({ path: job.path, ...result });
  }
  return predictions;
}

function modelFor({ kind, model: file }: PredictionSettings, language: Language) {
  const key = `${kind} ${language} ${file}`;
  if (!models.has(key)) models.set(key, file ? readModel(file, kind, language) : shipped(kind, language));
  return models.get(key)!;
}

function shipped<Kind extends ModelKind>(kind: Kind, language: Language): ModelOf[Kind] {
  return decodeModel(kind, shippedModelBytes(kind, language), shippedModelName(kind, language));
}

function readModel(file: string, kind: ModelKind, language: Language): ModelOf[ModelKind] | InputError {
  const bytes = readFileSync(file);
  if (kind === "guidelines" && isTreeFile(bytes))
    return withEditedTree(shipped(kind, language), bytes.toString(), file);
  const { header } = decodeModelFile(bytes, file, kind);
  if (header.language === language) return decodeModel(kind, bytes, file);
  return new InputError(`The document is in ${language}, and ${file} is a model for ${header.language}.`);
}

function predictFiles(
  { name, writesText }: PredictionJob,
  { document, labelled }: Reading,
  model: ReturnType<typeof modelFor>,
  { kind, decoding }: PredictionSettings,
): { files: [path: string, content: string][]; warnings: string[] } {
  if (model instanceof InputError) throw model;
  const { text } = document;
  const language = languageModel(document.language);
  const textFile = (path: string): [string, string][] => (writesText ? [[path, text]] : []);
  if (kind === "notes") {
    const given = labelled?.kind === "notes" ? labelled.labels : undefined;
    const timeline = extractTimeline(document, { language, notes: model as ModelOf["notes"] }, { ...decoding, given });
    const files = [
      ...textFile(`${name}/${name}`),
      [anaforaPath(name), writeAnafora(name, timeline)] as [string, string],
    ];
    return { files, warnings: timeline.warnings };
  }
  const given = labelled?.kind === "guidelines" ? labelled.labels.segments : undefined;
  const tree = extractScopeTree(document, { language, guidelines: model as ModelOf["guidelines"] }, { given });
  return {
    files: [
      ...textFile(`${name}.txt`),
      [`${name}.ann`, writeGuidelineBrat(text, tree)],
      [`${name}.gem.xml`, writeGem(name, text, tree)],
    ],
    warnings: tree.warnings,
  };
}
