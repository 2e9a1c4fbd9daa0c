import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { anaforaPath, writeAnafora } from "../../annotations/anafora.ts";
import { writeGuidelineBrat } from "../../annotations/brat.ts";
import { InputError } from "../../errors.ts";
import { writeGem } from "../../exports/writeGem.ts";
import { attempt } from "../extract/extractJobs.ts";
import { readJob } from "../extract/readJob.ts";
import { type Extracted, type RunOptions, runModel } from "../extract/runModel.ts";
import { modelFromFile, shippedModel } from "../registry/loadModel.ts";
import type { ModelKind } from "../registry/shippedModels.ts";

export interface PredictionSettings {
  kind: ModelKind;
  out: string;
  /** Take mentions or segments from the labels beside each text. */
  given?: boolean | undefined;
  /** A model or an edited tree, in place of the shipped models. */
  model?: string | undefined;
  decoding?: RunOptions["decoding"];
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

export async function predictJobs({ jobs, ...settings }: PredictionTask): Promise<Prediction[]> {
  const predictions: Prediction[] = [];
  for (const job of jobs) predictions.push({ path: job.path, ...(await predictJob(job, settings)) });
  return predictions;
}

async function predictJob(job: PredictionJob, { kind, out, given, model: file, decoding }: PredictionSettings) {
  const input = await attempt(() => readJob(job, given ? kind : undefined));
  if ("error" in input) return input;
  const { document, labelled } = input;
  const model = file ? modelFromFile(file, kind, document.language) : shippedModel(kind, document.language);
  if (model instanceof InputError) return { error: model.message };

  const outcome = await attempt(() => {
    const labels = labelled?.kind === kind ? labelled.labels : undefined;
    const extracted = runModel(document, kind, model, { given: labels, decoding });
    return { files: filesOf(job, document.text, extracted), warnings: extracted.warnings };
  });
  if ("error" in outcome) return outcome;
  for (const [path, content] of outcome.files) {
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), content);
  }
  return { warnings: [...input.warnings, ...outcome.warnings] };
}

type File = [path: string, content: string];

function filesOf({ name, writesText }: PredictionJob, text: string, extracted: Extracted): File[] {
  const textFile = (path: string): File[] => (writesText ? [[path, text]] : []);
  return extracted.kind === "notes"
    ? [...textFile(`${name}/${name}`), [anaforaPath(name), writeAnafora(name, extracted)]]
    : [
        ...textFile(`${name}.txt`),
        [`${name}.ann`, writeGuidelineBrat(text, extracted)],
        [`${name}.gem.xml`, writeGem(name, text, extracted)],
      ];
}
