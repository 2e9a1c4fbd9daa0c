import type { Writer } from "../../store/db/writer.ts";
import { batchOfChunk } from "../../store/queue/chunks.ts";
import { type Job, loadJobs } from "../../store/queue/loadJobs.ts";
import { requeue } from "../../store/queue/requeue.ts";
import { activeModels } from "../../store/registry/activeModels.ts";
import { storedTerms } from "../../store/registry/ownTerms.ts";
import { type Outcome, type OutcomeCounts, storeOutcomes } from "../../store/results/storeOutcomes.ts";
import { dispatchChunks } from "../intake/dispatchChunks.ts";
import { readWorkFile } from "../intake/workFiles.ts";
import { withReviews } from "../review/applyReviews.ts";
import { describeError, isDataError } from "../safeError.ts";
import type { BatchRef, Services } from "../services.ts";
import { transact } from "../transact.ts";
import { extractJobs } from "./extractJobs.ts";

export interface ChunkResult extends OutcomeCounts {
  batch: BatchRef;
}

/** Processes a chunk and stores it in one transaction. Running it twice, even at once, stores it once. */
export function extractChunk(services: Services, chunk: string): Promise<ChunkResult> {
  return endChunk(services, chunk, async (jobs) => {
    // Read for each chunk, so that a promotion takes effect at once.
    const { institution } = batchOfChunk(chunk);
    const active = await activeModels(services.db.orm, institution);
    const terms = await storedTerms(services.db.orm, institution);
    return services.extract ? services.extract(jobs, active, terms) : extractJobs(jobs, active, services.models, terms);
  });
}

/** For a chunk that has used up its retries: its documents show as failed, and are kept for `reprocess`. */
export async function abandonChunk(services: Services, chunk: string, cause?: string): Promise<BatchRef> {
  const error = `${cause ?? "Processing was given up after several attempts"}. Run \`chronoscope reprocess\` to try again.`;
  const { batch } = await endChunk(services, chunk, async (jobs) => jobs.map(() => ({ error, keepsResults: true })));
  return batch;
}

async function endChunk(services: Services, chunk: string, run: (jobs: Job[]) => Promise<Outcome[]>) {
  const batch = batchOfChunk(chunk);
  const jobs = await loadJobs(services.db.orm, chunk);
  if (jobs.some((job) => !job.content)) {
    const contents = await readWorkFile(services.work, chunk);
    for (const job of jobs) job.content ??= contents.get(job.entryId) ?? null;
  }
  const outcomes = jobs.length > 0 ? await run(jobs) : [];
  const store = async (writer: Writer) => storeOutcomes(writer, chunk, jobs, await withReviews(writer, jobs, outcomes));
  const counts = await transact(services, batch.institution, store, { shared: true }).catch((error) => {
    if (!isDataError(error)) throw error;
    return isolate(services, chunk, jobs, error);
  });
  await services.work.delete(chunk);
  // An earlier run may have died after its commit.
  if (jobs.length === 0) await dispatchChunks(services, batch.institution);
  return { batch, ...counts };
}

/** Postgres does not say which document's rows it refused, so each runs again alone, and only that one fails. */
function isolate(services: Services, chunk: string, jobs: Job[], cause: unknown): Promise<OutcomeCounts> {
  const error = `Its results could not be stored (${describeError(cause)}).`;
  return transact(services, batchOfChunk(chunk).institution, async (writer) => {
    const counts = await storeOutcomes(
      writer,
      chunk,
      jobs,
      jobs.map(() => ({ error, keepsResults: true })),
    );
    if (jobs.length === 1) return counts;
    await requeue(
      writer,
      jobs.map((job) => job.entryId),
      { documents: 1, bytes: 0 },
    );
    return { done: 0, failed: 0 };
  });
}
