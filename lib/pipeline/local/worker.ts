import { ModelFileError } from "../../errors.ts";
import { folderStore } from "../../store/objects/folderStore.ts";
import type { Job } from "../../store/queue/loadJobs.ts";
import type { StoredModel } from "../../store/registry/activeModels.ts";
import type { StoredTerms } from "../../store/registry/ownTerms.ts";
import { type PredictionTask, predictJobs } from "../corpora/predictJobs.ts";
import { extractJobs } from "../extract/extractJobs.ts";
import { describeError } from "../safeError.ts";

interface ExtractionTask {
  jobs: Job[];
  active: StoredModel[];
  terms: StoredTerms | undefined;
  modelFolder: string;
}

const tasks = {
  extract: ({ jobs, active, terms, modelFolder }: ExtractionTask) =>
    extractJobs(jobs, active, folderStore(modelFolder), terms),
  predict: (task: PredictionTask) => predictJobs(task),
};

export type Tasks = typeof tasks;

/** An error loses its class between threads, so it travels as a value. */
export type Reply<Result> = { result: Result } | { thrown: string; aboutModel: boolean };

export default async function run({ name, input }: { name: keyof Tasks; input: never }): Promise<Reply<unknown>> {
  try {
    return { result: await tasks[name](input) };
  } catch (error) {
    return { thrown: describeError(error), aboutModel: error instanceof ModelFileError };
  }
}
