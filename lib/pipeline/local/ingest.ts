import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { isManifest } from "../../documents/batches/names.ts";
import type { Kind, Metadata } from "../../documents/document.ts";
import { gatherStatistics, reclaimSpace } from "../../store/db/upkeep.ts";
import { claimBatch } from "../../store/intake/claimBatch.ts";
import {
  type BatchCounts,
  batchCounts,
  type Failure,
  failuresOf,
  notesWithoutPatient,
} from "../../store/queue/batchStatus.ts";
import type { SourceFile } from "../intake/arrivals.ts";
import { failSource } from "../intake/failSource.ts";
import { type IntakeCounts, intake } from "../intake/intake.ts";
import type { BatchRef } from "../services.ts";
import { transact } from "../transact.ts";
import type { LocalBatch, LocalFile } from "./localBatches.ts";
import type { LocalServices } from "./localServices.ts";
import { resume } from "./resume.ts";

export interface IngestOptions {
  institution: string;
  kind: Kind;
  /** For documents whose row and manifest do not say. */
  metadata: Metadata;
  onProgress?: (processed: number, queued: number) => void;
}

export interface Ingested extends IntakeCounts {
  counts: BatchCounts;
  processed: number;
  withoutPatient: number;
  /** Among these files; the batch may hold others. */
  failures: Failure[];
  failed: number;
}

/** Takes in local files and waits for their results. After an interruption, the same call finishes the work. */
export async function ingest(services: LocalServices, batch: LocalBatch, options: IngestOptions): Promise<Ingested> {
  const { institution, kind, onProgress } = options;
  const { name, origin } = batch;
  const named = { institution, kind, batch: name };
  const ref = origin ? await transact(services, institution, (writer) => claimBatch(writer, named, origin)) : named;

  let [processed, queued] = [0, 0];
  services.onChunk = ({ done, failed }) => {
    processed += done + failed;
    onProgress?.(processed, Math.max(processed, queued));
  };
  await resume(services, ref);

  const files = await describeFiles(services, ref, batch.files, options.metadata);
  // Apart, since they can say how the tables are to be read.
  const listed = await intake(
    services,
    ref,
    files.filter((file) => isManifest(file.path)),
  );
  const taken = await intake(
    services,
    ref,
    files.filter((file) => !isManifest(file.path)),
    {
      onProgress(counts) {
        queued = counts.queued;
        onProgress?.(processed, Math.max(processed, queued));
      },
    },
  );
  await services.drain();
  if (taken.replaced + taken.dropped > 0) await reclaimSpace(services.db);
  if (processed >= 100) await gatherStatistics(services.db);

  const [counts] = await batchCounts(services.db, institution, ref.batch, kind);
  return {
    ...taken,
    manifests: listed.manifests + taken.manifests,
    counts: counts!,
    processed,
    withoutPatient: await notesWithoutPatient(services.db, ref),
    ...(await failuresOf(
      services.db,
      ref,
      batch.files.map((file) => file.path),
    )),
  };
}

async function describeFiles(services: LocalServices, ref: BatchRef, files: LocalFile[], metadata: Metadata) {
  const described: SourceFile[] = [];
  for (const { path, location } of files) {
    const now = new Date();
    const open = async () => createReadStream(location);
    const file = { path, open, version: "", modifiedAt: now, receivedAt: now, metadata };
    try {
      const { mtime } = await stat(location);
      const hash = createHash("sha256").update(JSON.stringify(metadata));
      for await (const bytes of createReadStream(location)) hash.update(bytes);
      described.push({ ...file, version: hash.digest("hex"), modifiedAt: mtime });
    } catch (error) {
      const reason = (error as NodeJS.ErrnoException).code;
      await failSource(services, ref, file, `The file cannot be opened (${reason}).`, "abandoned");
    }
  }
  return described;
}
