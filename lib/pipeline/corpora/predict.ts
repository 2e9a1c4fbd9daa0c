import { createReadStream } from "node:fs";
import PQueue from "p-queue";
import { type LabelFile, labelStem } from "../../annotations/labelFiles.ts";
import { fileNamer } from "../../documents/batches/fileNamer.ts";
import { fileOfEntry, hasLabelExtension, isManifest, stemName } from "../../documents/batches/names.ts";
import { unpack } from "../../documents/batches/unpack.ts";
import type { Entry, ManifestEntry, Metadata } from "../../documents/document.ts";
import { BINARY_MISSING } from "../../documents/document.ts";
import { combinedMetadata } from "../../documents/metadata/combinedMetadata.ts";
import type { LocalFile } from "../local/localBatches.ts";
import { LOCAL_CHUNK_SIZE, workerPool } from "../local/workerPool.ts";
import { binaryJoiner } from "./binaryJoiner.ts";
import type { Prediction, PredictionJob, PredictionSettings } from "./predictJobs.ts";

export interface PredictOptions extends PredictionSettings {
  metadata: Metadata;
  workers?: number | undefined;
}

/** What lies beside the documents, wherever it comes in their order. */
interface Companions {
  listings: Map<string, ManifestEntry["rows"][number]>;
  /** By stem, of those that no text has claimed yet. */
  labelFiles: Map<string, LabelFile[]>;
}

/** Writes each document's results as files, with no database. */
export async function predict(
  files: LocalFile[],
  { metadata, workers, ...settings }: PredictOptions,
  report: (predictions: Prediction[], read: number) => void,
): Promise<void> {
  const pool = workerPool(workers);
  const queue = new PQueue({ concurrency: pool.lanes });
  const failures: unknown[] = [];
  let [jobs, bytes, read] = [[] as PredictionJob[], 0, 0];
  async function send(): Promise<void> {
    const task = { ...settings, jobs };
    queue.add(async () => report(await pool.run("predict", task), read)).catch((error) => failures.push(error));
    [jobs, bytes] = [[], 0];
    // Reading waits for the workers, so that memory is flat in the number of notes.
    await queue.onSizeLessThan(1);
  }

  try {
    for await (const job of jobsIn(files, metadata, settings)) {
      if (failures.length > 0) break;
      read += 1;
      if ("error" in job) {
        report([job], read);
        continue;
      }
      jobs.push(job);
      bytes += job.content!.length;
      if (jobs.length >= LOCAL_CHUNK_SIZE.documents || bytes >= LOCAL_CHUNK_SIZE.bytes) await send();
    }
    if (jobs.length > 0) await send();
    await queue.onIdle();
    if (failures.length > 0) throw failures[0];
  } finally {
    await pool.close();
  }
}

async function* jobsIn(files: LocalFile[], defaults: Metadata, { kind, given }: PredictionSettings) {
  const { listings, labelFiles } = await companionsIn(files, defaults, given);
  const fileName = fileNamer();
  const joiner = binaryJoiner();
  const jobOf = (path: string, own: Metadata, content: Pick<PredictionJob, "format" | "content">, isFile: boolean) => {
    const file = fileOfEntry(path);
    const listing = listings.get(file);
    const described = combinedMetadata({ path, file, ownMetadata: own, sourceMetadata: defaults }, listing);
    const beside = labelFiles.get(labelStem(path)) ?? [];
    labelFiles.delete(labelStem(path));
    const name = fileName(described.metadata.noteId ?? stemName(path));
    const writesText = !isFile || (content.format !== "text" && content.format !== "markdown");
    return { path, name, ...content, ...described, labelFiles: beside, writesText };
  };

  for (const file of files) {
    const entries = entriesOf(file, kind, { ...defaults, ...listings.get(file.path.normalize())?.metadata });
    for await (const entry of joiner.join(entries)) {
      if (entry.type === "failure") yield { path: entry.path, error: entry.error };
      if (entry.type !== "document") continue;
      // Copied out of Node's shared pool, all of which would otherwise be sent to a worker with each small note.
      const content = { format: entry.content.format, content: new Uint8Array(entry.content.bytes) };
      yield jobOf(entry.path, entry.metadata, content, entry.path === file.path.normalize());
    }
  }
  for (const path of joiner.unjoined()) yield { path, error: BINARY_MISSING };
  for (const { path, bytes } of [...labelFiles.values()].flat()) {
    yield jobOf(path, {}, { format: "labels", content: bytes }, false);
  }
}

async function companionsIn(files: LocalFile[], defaults: Metadata, given = false): Promise<Companions> {
  const companions: Companions = { listings: new Map(), labelFiles: new Map() };
  const mayHold = ({ path }: LocalFile) =>
    isManifest(path) || /\.(zip|tar|tgz|tar\.gz)$/i.test(path) || (given && hasLabelExtension(path));
  // A manifest that is nearer to a file comes later, and has the last word.
  for (const file of files.filter(mayHold).sort((a, b) => a.path.length - b.path.length)) {
    for await (const entry of entriesOf(file, "annotations", defaults)) {
      if (entry.type === "manifest") for (const row of entry.rows) companions.listings.set(row.path, row);
      if (entry.type !== "labels" || !given) continue;
      const stem = labelStem(entry.path);
      companions.labelFiles.set(stem, [...(companions.labelFiles.get(stem) ?? []), entry]);
    }
  }
  return companions;
}

async function* entriesOf(
  { path, location }: LocalFile,
  kind: "annotations" | PredictionSettings["kind"],
  hints: Metadata,
): AsyncGenerator<Entry> {
  try {
    yield* unpack({ path, open: async () => createReadStream(location) }, { ...hints, kind });
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall !== "open") throw error;
    yield { type: "failure", path, error: `The file cannot be opened (${code}).`, metadata: {} };
  }
}
