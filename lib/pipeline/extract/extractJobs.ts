import { present } from "../../collections.ts";
import { stemName } from "../../documents/batches/names.ts";
import { patientInText } from "../../documents/metadata/patientInText.ts";
import { InputError } from "../../errors.ts";
import { hashOf, sha256 } from "../../hashes.ts";
import type { ObjectStore } from "../../store/objects/objectStore.ts";
import type { Job } from "../../store/queue/loadJobs.ts";
import type { StoredModel } from "../../store/registry/activeModels.ts";
import type { StoredTerms } from "../../store/registry/ownTerms.ts";
import type { Results } from "../../store/results/results.ts";
import type { Outcome } from "../../store/results/storeOutcomes.ts";
import { loadModel, type Versioned } from "../registry/loadModel.ts";
import { terminologyWith } from "../registry/ownTerminology.ts";
import type { ModelKind } from "../registry/shippedModels.ts";
import { describeError } from "../safeError.ts";
import { contentRows } from "./contentRows.ts";
import { describeConcepts } from "./describeConcepts.ts";
import { extractorVersion } from "./extractorVersion.ts";
import { type JobInput, readJob } from "./readJob.ts";
import { runModel } from "./runModel.ts";

/** Whatever a document causes fails it alone. Only a model that cannot be had is thrown, to be tried again. */
export async function extractJobs(
  jobs: Job[],
  active: StoredModel[],
  models: ObjectStore,
  terms?: StoredTerms,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const job of jobs) {
    const input = await attempt(() => readJob(job, job.kind === "annotations" ? "either" : undefined));
    if ("error" in input) {
      outcomes.push({ ...input, keepsResults: job.kind !== "annotations" && job.isNewContent });
      continue;
    }
    const kind = job.kind === "annotations" ? input.labelled!.kind : job.kind;
    const model = await loadModel(models, active, kind, input.document.language);
    outcomes.push(await attempt(() => ({ results: resultsOf(job, input, kind, model, terms) })));
  }
  return outcomes;
}

export async function attempt<Result>(step: () => Result | Promise<Result>): Promise<Result | { error: string }> {
  try {
    return await step();
  } catch (error) {
    const described = describeError(error);
    return { error: error instanceof InputError ? described : `Chronoscope failed on this document: ${described}` };
  }
}

function resultsOf(
  job: Job,
  input: JobInput,
  kind: ModelKind,
  { version, model }: Versioned<ModelKind>,
  terms: StoredTerms | undefined,
): Results {
  const terminology = terminologyWith(terms);
  const { entryId, institution, metadata } = job;
  const { text, blocks, language, createdAt = null, dateOrder = null } = input.document;
  const textHash = sha256(text);
  const own = input.labelled && {
    labels: input.labelled.labels,
    digest: hashOf(textHash, input.labelled.labels),
  };
  const matched = job.labels?.textHash === textHash ? job.labels : undefined;
  const given = own ?? matched;

  const patientId = metadata.patientId ?? null;
  const documentId = own ? entryId : job.documentId;
  const extracted = runModel(input.document, kind, model, { labels: given?.labels, terminology });
  const contents = contentRows(
    { documentId, institution, patientId, text, language },
    extracted,
    "code points",
    terminology,
  );
  if (kind === "notes" && patientId !== null) {
    const { sex = null, birthDate = null } = metadata;
    contents.patientDetails = [{ documentId, institution, sex, birthDate, ...patientInText(input.document) }];
  }
  const shared = { entryId, institution, patientId, createdAt, language, text, textHash };
  return {
    document: {
      ...shared,
      documentId,
      kind: job.kind,
      batch: job.batch,
      name: metadata.noteId ?? job.path,
      warnings: [...input.warnings, ...extracted.warnings],
      modelVersion: version,
      extractorVersion: extractorVersion(terms?.digest),
      optimal: extracted.optimal,
      labelsDigest: given?.digest ?? null,
    },
    contents,
    concepts: describeConcepts(terminology, present(contents.events?.map((event) => event.conceptId) ?? [])),
    labels: own && { ...shared, ...own, kind, name: metadata.noteId ?? stemName(job.path), dateOrder, blocks },
    labelledLayout: matched && !own ? { labelsId: matched.entryId, blocks } : undefined,
  };
}
