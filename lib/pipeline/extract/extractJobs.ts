import { stemName } from "../../documents/batches/names.ts";
import { InputError } from "../../errors.ts";
import { extractScopeTree } from "../../guidelines/extractScopeTree.ts";
import type { GuidelineLabels } from "../../guidelines/scopeTree.ts";
import { scopeTreeFromLabels } from "../../guidelines/scopeTreeFromLabels.ts";
import { documentIdOf, hashOf, sha256 } from "../../store/ids.ts";
import type { ObjectStore } from "../../store/objects/objectStore.ts";
import type { Job } from "../../store/queue/loadJobs.ts";
import type { StoredModel } from "../../store/registry/activeModels.ts";
import type { Results } from "../../store/results/results.ts";
import type { Outcome } from "../../store/results/storeOutcomes.ts";
import { extractTimeline } from "../../timelines/extractTimeline.ts";
import type { NoteLabels } from "../../timelines/timeline.ts";
import { timelineFromLabels } from "../../timelines/timelineFromLabels.ts";
import { loadModel, type ModelOf, type Versioned } from "../registry/loadModel.ts";
import { languageModel, type ModelKind } from "../registry/shippedModels.ts";
import { describeError } from "../safeError.ts";
import { scopeRows, timelineRows } from "./contentRows.ts";
import { type Reading, readJob } from "./readJob.ts";

/** Whatever a document causes fails it alone. Only a model that cannot be had is thrown, to be tried again. */
export async function extractJobs(jobs: Job[], active: StoredModel[], models: ObjectStore): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const job of jobs) {
    const reading = await attempt(() => readJob(job, job.kind === "annotations" ? "either" : undefined));
    if ("error" in reading) {
      outcomes.push(reading);
      continue;
    }
    const kind = job.kind === "annotations" ? reading.labelled!.kind : job.kind;
    const model = await loadModel(models, active, kind, reading.document.language);
    outcomes.push(await attempt(() => ({ results: resultsOf(job, reading, kind, model) })));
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

function resultsOf(job: Job, reading: Reading, kind: ModelKind, { version, model }: Versioned<ModelKind>): Results {
  const { entryId, institution, metadata } = job;
  const { text, blocks, language, createdAt = null, dateOrder = null } = reading.document;
  const textHash = sha256(text);
  const own = reading.labelled && {
    labels: reading.labelled.labels,
    digest: hashOf(textHash, reading.labelled.labels),
  };
  const matched = job.labels?.textHash === textHash ? job.labels : undefined;
  const given = own ?? matched;

  const patientId = metadata.patientId ?? null;
  const documentId = documentIdOf(job, job.path, own ? undefined : metadata.noteId);
  const owner = { documentId, institution, patientId, text };
  const { contents, warnings, optimal } = extractContents(owner, reading, kind, model, given?.labels);
  const shared = { entryId, institution, patientId, createdAt, language, text, textHash };
  return {
    document: {
      ...shared,
      documentId,
      kind: job.kind,
      batch: job.batch,
      name: metadata.noteId ?? job.path,
      warnings: [...reading.warnings, ...warnings],
      modelVersion: version,
      optimal,
      labelsDigest: given?.digest ?? null,
    },
    contents,
    labels: own && { ...shared, ...own, kind, name: metadata.noteId ?? stemName(job.path), dateOrder, blocks },
    labelledLayout: matched && !own ? { labelsId: matched.entryId, blocks } : undefined,
  };
}

function extractContents(
  owner: Parameters<typeof timelineRows>[0],
  { document }: Reading,
  kind: ModelKind,
  model: ModelOf[ModelKind],
  labels: NoteLabels | GuidelineLabels | undefined,
) {
  const language = languageModel(document.language);
  if (kind === "notes") {
    const models = { language, notes: model as ModelOf["notes"] };
    const timeline = labels
      ? timelineFromLabels(document, labels as NoteLabels, models)
      : extractTimeline(document, models);
    return { ...timeline, contents: timelineRows(owner, timeline) };
  }
  const models = { language, guidelines: model as ModelOf["guidelines"] };
  const tree = labels
    ? scopeTreeFromLabels(document, labels as GuidelineLabels, models)
    : extractScopeTree(document, models);
  return { ...tree, contents: scopeRows(owner, tree) };
}
