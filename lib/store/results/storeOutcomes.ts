import { and, eq, sql } from "drizzle-orm";
import { present } from "../../collections.ts";
import { byteaText, givenRows, insertRows, isAnyOf, replacing } from "../db/bulk.ts";
import { lockKeys } from "../db/locks.ts";
import { inBatch, requireAlone, type Writer } from "../db/writer.ts";
import { eraseReturningLabels } from "../erasure/eraseEntries.ts";
import { matchLabels } from "../intake/matchLabels.ts";
import { batchOfChunk } from "../queue/chunks.ts";
import type { Job } from "../queue/loadJobs.ts";
import { requeue } from "../queue/requeue.ts";
import { labels } from "../schema/documents.ts";
import { chunks, entries, sources } from "../schema/intake.ts";
import { isLarge, storeLargeContents } from "./largeContents.ts";
import type { Results } from "./results.ts";
import { showNewestCopies } from "./showNewestCopies.ts";

export type Outcome =
  | { results: Results; error?: undefined }
  /** Its earlier results can stay, as after an interrupted run or when its new bytes cannot be read. */
  | { error: string; keepsResults?: boolean; results?: undefined };

export interface OutcomeCounts {
  done: number;
  failed: number;
}

/**
 * Ends a chunk. Entries that have left it since it was loaded (erased, replaced, or stored by another worker) are
 * skipped, and those whose inputs changed run again.
 */
export async function storeOutcomes(
  writer: Writer,
  chunk: string,
  jobs: Job[],
  outcomes: Outcome[],
): Promise<OutcomeCounts> {
  const { tx } = writer;
  await lockNotes(writer, chunk, outcomes);
  const { entryId, revision, documentId, readPatientId, modifiedAt, source, withdraws } = entries;
  const rows = await tx
    .select({ entryId, revision, documentId, readPatientId, modifiedAt, source, withdraws })
    .from(entries)
    .where(eq(entries.chunk, chunk));
  const waiting = new Map(rows.map((row) => [row.entryId, row]));
  const runs = jobs.flatMap((job, index) => {
    const entry = waiting.get(job.entryId);
    return entry ? [{ job, entry, outcome: outcomes[index]!, outdated: entry.revision !== job.revision }] : [];
  });

  // Labels and sources bear on other notes than these.
  if (runs.some(({ job }) => job.kind === "annotations" || job.labels || !job.content)) requireAlone(writer);

  await storeLargeContents(
    tx,
    runs.map((run) => run.job),
  );
  const updates = runs.map(({ job, entry, outcome, outdated }) => {
    const keepsDocument = outdated || (outcome.error !== undefined && outcome.keepsResults);
    const document = outcome.results?.document;
    return {
      id: job.entryId,
      content: job.content && !isLarge(job.content) ? byteaText(job.content) : null,
      status: outcome.results ? "done" : "failed",
      error: outcome.error ?? null,
      document: keepsDocument ? entry.documentId : (document?.documentId ?? null),
      hash: document?.textHash ?? null,
      patient: keepsDocument ? entry.readPatientId : (document?.patientId ?? null),
    };
  });
  const types = {
    id: "uuid",
    content: "bytea",
    status: "text",
    error: "text",
    document: "uuid",
    hash: "text",
    patient: "text",
  };
  await tx.execute(sql`
    update ${entries} e set chunk = null, content = coalesce(e.content, given.content), status = given.status,
      error = given.error, document_id = given.document, read_patient_id = given.patient, finished_at = now(),
      text_hash = coalesce(given.hash, e.text_hash), conflict = e.conflict and given.document is not null
    from ${givenRows(updates, types)} where entry_id = given.id`);
  await tx.delete(chunks).where(eq(chunks.chunk, chunk));
  for (const { job, entry } of runs) if (!job.content) await markLost(writer, job, entry.source);
  await requeue(
    writer,
    runs.filter((run) => run.outdated).map((run) => run.job.entryId),
  );

  const ended = runs.filter((run) => !run.outdated);
  const read = ended.filter(({ outcome }) => outcome.results || !outcome.keepsResults);
  const fresh = present(read.map((run) => run.outcome.results));
  await storeLabels(writer, read);
  const touched = [
    ...read.flatMap(({ entry }) => [entry.documentId, ...(entry.withdraws ?? [])]),
    ...fresh.map((results) => results.document.documentId),
  ];
  const { kind, batch } = batchOfChunk(chunk);
  const patients = present(runs.map((run) => run.job.metadata.patientId));
  const shown = await showNewestCopies(
    writer,
    present(touched),
    fresh,
    kind === "notes" ? { batch, patients } : undefined,
  );
  await matchLabels(writer, shown.textHashes);
  await eraseReturningLabels(
    writer,
    read.filter((run) => run.job.kind === "annotations").map((run) => run.job.entryId),
  );
  return { done: fresh.length, failed: ended.length - fresh.length };
}

/** Locks each note that the chunk's entries were, are or withdraw, and the chunk, which another worker may be storing. */
async function lockNotes(writer: Writer, chunk: string, outcomes: Outcome[]): Promise<void> {
  if (!writer.sharing) return;
  const rows = await writer.tx
    .select({ documentId: entries.documentId, withdraws: entries.withdraws })
    .from(entries)
    .where(eq(entries.chunk, chunk));
  const notes = [
    ...rows.flatMap((entry) => [entry.documentId, ...(entry.withdraws ?? [])]),
    ...outcomes.map(({ results }) => results?.document.documentId),
  ];
  await lockKeys(writer, "notes", [chunk, ...present(notes)]);
}

/** With its work file gone, an entry can only come back from its source. */
async function markLost({ tx }: Writer, job: Job, source: string): Promise<void> {
  await tx.update(entries).set({ fingerprint: "" }).where(eq(entries.entryId, job.entryId));
  await tx
    .update(sources)
    .set({ state: "abandoned" })
    .where(and(inBatch(sources, job), eq(sources.path, source)));
}

async function storeLabels(
  { tx }: Writer,
  read: { job: Job; entry: { modifiedAt: Date }; outcome: Outcome }[],
): Promise<void> {
  const refused = read.filter(({ job, outcome }) => job.kind === "annotations" && !outcome.results);
  if (refused.length > 0) {
    await tx.delete(labels).where(
      isAnyOf(
        labels.entryId,
        refused.map((run) => run.job.entryId),
      ),
    );
  }
  const rows = read.flatMap(({ entry, outcome }) =>
    outcome.results?.labels ? [{ ...outcome.results.labels, modifiedAt: entry.modifiedAt }] : [],
  );
  if (rows[0]) {
    await insertRows(tx, labels, rows, sql`on conflict (entry_id) do update set ${replacing(Object.keys(rows[0]))}`);
  }
  for (const { labelsId, blocks } of present(read.map((run) => run.outcome.results?.labelledLayout))) {
    await tx.update(labels).set({ blocks }).where(eq(labels.entryId, labelsId));
  }
}
