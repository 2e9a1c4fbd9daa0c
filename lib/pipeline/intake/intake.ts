import { present, slices } from "../../collections.ts";
import { unpack } from "../../documents/batches/unpack.ts";
import type { Writer } from "../../store/db/writer.ts";
import { dropLeftovers } from "../../store/intake/dropLeftovers.ts";
import { applyManifests, listingsOf, type ManifestRow, storeManifestRows } from "../../store/intake/manifests.ts";
import { type Arrival, registerEntries } from "../../store/intake/registerEntries.ts";
import { sourcesWithoutKeys } from "../../store/intake/rowKeys.ts";
import { findSources, type SourceVersion, stampOf, storeSources } from "../../store/intake/sources.ts";
import { CHUNK_SIZE, weightOf } from "../../store/queue/chunks.ts";
import { extractorVersion } from "../extract/extractorVersion.ts";
import type { BatchRef, Services } from "../services.ts";
import { transact } from "../transact.ts";
import { arrivalsOf, type SourceFile } from "./arrivals.ts";
import { keyStoredRows } from "./rowKeys.ts";
import { writeWorkFile } from "./workFiles.ts";

export interface IntakeCounts {
  queued: number;
  /** Documents whose path now holds something else. */
  replaced: number;
  /** Left out, because they or their patient were erased. */
  erased: number;
  /** Documents that the earlier version of a table or archive had, and the new one has not. */
  dropped: number;
  /** The same, but not removed, because the new version failed. */
  kept: number;
  /** Entries that withdraw a note. */
  withdrawals: number;
  /** Passed over, because the batch is not of annotations. */
  labelFiles: number;
  manifests: number;
}

/** Another version of a source took its place, or it was erased, while it was being unpacked. */
export class SupersededError extends Error {
  override readonly name = "SupersededError";
}

/** It was asked to stop. The same call goes on from the last commit. */
export class PausedError extends Error {
  override readonly name = "PausedError";
}

export interface IntakeOptions {
  onProgress?: (counts: IntakeCounts) => void;
  /** Asked after each commit inside a source. */
  shouldPause?: () => boolean;
}

/** What has been unpacked since the last commit. Small files share a commit and a chunk. */
interface Load {
  /** The source that an earlier commit began. */
  continued?: SourceVersion | undefined;
  begun: SourceVersion[];
  finished: SourceVersion[];
  /** How many entries the unfinished source has given. */
  progress: number;
  arrivals: Arrival[];
  bytes: number;
  manifestRows: ManifestRow[];
}

const emptyLoad = (continued?: SourceVersion): Load => ({
  continued,
  begun: [],
  finished: [],
  progress: 0,
  arrivals: [],
  bytes: 0,
  manifestRows: [],
});

const SOURCES_PER_LOOKUP = 500;

/** Unpacks files into chunks of work. A version that is already unpacked is skipped. */
export async function intake(
  services: Services,
  ref: BatchRef,
  files: SourceFile[],
  { onProgress, shouldPause }: IntakeOptions = {},
): Promise<IntakeCounts> {
  const size = services.chunkSize ?? CHUNK_SIZE;
  const counts: IntakeCounts = {
    queued: 0,
    replaced: 0,
    erased: 0,
    dropped: 0,
    kept: 0,
    withdrawals: 0,
    labelFiles: 0,
    manifests: 0,
  };
  let load = emptyLoad();
  async function commit(continued?: SourceVersion): Promise<void> {
    await transact(services, ref.institution, async (writer) => {
      const stored = await storeLoad(services, writer, ref, load);
      for (const name of Object.keys(stored) as (keyof typeof stored)[]) counts[name] += stored[name];
      onProgress?.(counts);
    });
    load = emptyLoad(continued);
  }

  for (const group of slices(files, SOURCES_PER_LOOKUP)) {
    for (const { file, source, recorded } of await changedSources(services, ref, group)) {
      const sourceStamp = stampOf(source);
      const toArrival = arrivalsOf(ref, file, sourceStamp);
      // A new load, which checks that the recorded entries are still this version's.
      if (recorded > 0) await commit(source);
      load.begun.push(source);
      load.progress = recorded;
      for await (const entry of unpack(file, { kind: ref.kind, ...source.hints })) {
        if (load.arrivals.length >= size.documents || load.bytes >= size.bytes) {
          await commit(source);
          if (shouldPause?.()) throw new PausedError();
        }
        if (entry.type === "manifest") {
          counts.manifests += 1;
          const origin = { manifest: entry.path, source: file.path, sourceStamp };
          for (const { path, metadata, error = null } of entry.rows) {
            load.manifestRows.push({ ...origin, file: path, metadata, error });
          }
        } else if (entry.type === "labels" && ref.kind !== "annotations") {
          counts.labelFiles += 1;
        } else {
          const arrival = toArrival(entry);
          if (arrival.position < recorded) continue;
          load.arrivals.push(arrival);
          load.bytes += weightOf(arrival.format, arrival.bytes?.length ?? 0);
          load.progress = arrival.position + 1;
        }
      }
      load.finished.push(source);
    }
  }
  if (load.finished.length > 0) await commit();
  return counts;
}

/** Each with how many of its entries an interrupted run has recorded. */
async function changedSources(services: Services, ref: BatchRef, files: SourceFile[]) {
  const { db } = services;
  const paths = files.map((file) => file.path);
  const known = await findSources(db.orm, ref, paths);
  const listings = await listingsOf(
    db.orm,
    ref,
    paths.map((path) => path.normalize()),
  );
  const changed = files.flatMap((file) => {
    const { path, version } = file;
    // A table's bytes and dates are read as it is unpacked, and even a .txt file can be a table.
    const { encoding, dateOrder, language } = { ...file.metadata, ...listings.get(path.normalize())?.metadata };
    const source = { path, version, hints: { encoding, dateOrder, language }, unpackedBy: extractorVersion() };
    const stored = known.get(path);
    const same = stored && stampOf(stored) === stampOf(source) ? stored : undefined;
    if (same?.state === "unpacked") return [];
    return [{ file, source, recorded: same?.state === "unpacking" ? same.progress : 0 }];
  });
  const resent = changed.map(({ file }) => file.path).filter((path) => known.has(path));
  for (const path of await sourcesWithoutKeys(db.orm, ref, resent)) {
    await transact(services, ref.institution, (writer) => keyStoredRows(writer, ref, path));
  }
  return changed;
}

async function storeLoad(services: Services, writer: Writer, ref: BatchRef, load: Load) {
  const { continued, begun, finished, manifestRows } = load;
  if (continued) {
    const stored = (await findSources(writer.tx, ref, [continued.path])).get(continued.path);
    if (!stored || stampOf(stored) !== stampOf(continued)) throw new SupersededError();
  }
  const done = new Set(finished);
  await storeSources(
    writer,
    ref,
    [...new Set([...present([continued]), ...begun, ...finished])].map((source) => ({
      ...source,
      state: done.has(source) ? "unpacked" : "unpacking",
      progress: load.progress,
    })),
  );
  await storeManifestRows(writer, ref, manifestRows);
  const { work, ...counts } = await registerEntries(writer, ref, load.arrivals);
  const { unlisted, ...leftovers } = await dropLeftovers(writer, ref, finished);
  await applyManifests(writer, ref, [...manifestRows.map((row) => row.file), ...unlisted]);
  // Inside the transaction, so that an erasure cannot come between the rows and their file.
  if (work) {
    const contents = new Map(work.arrivals.map((arrival) => [arrival.entryId, arrival.bytes!]));
    await writeWorkFile(services.work, work.chunk, contents);
  }
  return { queued: work?.arrivals.length ?? 0, ...counts, ...leftovers };
}
