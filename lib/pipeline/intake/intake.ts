import { slices } from "../../collections.ts";
import { unpack } from "../../documents/batches/unpack.ts";
import type { Writer } from "../../store/db/writer.ts";
import { applyManifests, listingsOf, type ManifestRow, storeManifestRows } from "../../store/intake/manifests.ts";
import { type Arrival, registerEntries } from "../../store/intake/registerEntries.ts";
import { dropLeftovers, findSources, type SourceVersion, stampOf, storeSources } from "../../store/intake/sources.ts";
import { CHUNK_SIZE } from "../../store/queue/chunks.ts";
import type { BatchRef, Services } from "../services.ts";
import { transact } from "../transact.ts";
import { type SourceFile, toArrival } from "./arrivals.ts";
import { writeWorkFile } from "./workFiles.ts";

export interface IntakeCounts {
  queued: number;
  /** Documents whose path now holds something else. */
  replaced: number;
  /** Left out, because they or their patient were erased. */
  erased: number;
  /** Passed over, because the batch is not of annotations. */
  labelFiles: number;
  manifests: number;
}

/** Another version of a source took its place, or it was erased, while it was being unpacked. */
export class SupersededError extends Error {
  override readonly name = "SupersededError";
}

/** What has been unpacked since the last commit. Small files share a commit and a chunk. */
interface Load {
  /** The source that an earlier commit began. */
  continued?: SourceVersion | undefined;
  begun: SourceVersion[];
  finished: SourceVersion[];
  arrivals: Arrival[];
  bytes: number;
  manifestRows: ManifestRow[];
}

const emptyLoad = (continued?: SourceVersion): Load => ({
  continued,
  begun: [],
  finished: [],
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
  onProgress?: (counts: IntakeCounts) => void,
): Promise<IntakeCounts> {
  const size = services.chunkSize ?? CHUNK_SIZE;
  const counts: IntakeCounts = { queued: 0, replaced: 0, erased: 0, labelFiles: 0, manifests: 0 };
  let load = emptyLoad();
  async function commit(continued?: SourceVersion): Promise<void> {
    await transact(services, ref.institution, async (writer) => {
      const { queued, replaced, erased } = await storeLoad(services, writer, ref, load);
      counts.queued += queued;
      counts.replaced += replaced;
      counts.erased += erased;
      onProgress?.(counts);
    });
    load = emptyLoad(continued);
  }

  for (const group of slices(files, SOURCES_PER_LOOKUP)) {
    for (const { file, source } of await changedSources(services, ref, group)) {
      const sourceStamp = stampOf(source);
      let position = 0;
      load.begun.push(source);
      for await (const entry of unpack(file, { kind: ref.kind, ...source.hints })) {
        if (load.arrivals.length >= size.documents || load.bytes >= size.bytes) await commit(source);
        if (entry.type === "manifest") {
          counts.manifests += 1;
          for (const { path, metadata, error = null } of entry.rows) {
            load.manifestRows.push({
              file: path,
              manifest: entry.path,
              source: file.path,
              sourceStamp,
              metadata,
              error,
            });
          }
        } else if (entry.type === "labels" && ref.kind !== "annotations") {
          counts.labelFiles += 1;
        } else if (entry.type === "document" || entry.type === "labels" || entry.type === "failure") {
          const arrival = toArrival(ref, file, entry, { sourceStamp, position: position++ });
          load.arrivals.push(arrival);
          load.bytes += arrival.bytes?.length ?? 0;
        }
      }
      load.finished.push(source);
    }
  }
  if (load.finished.length > 0) await commit();
  return counts;
}

async function changedSources({ db }: Services, ref: BatchRef, files: SourceFile[]) {
  const paths = files.map((file) => file.path);
  const known = await findSources(db.orm, ref, paths);
  const listings = await listingsOf(
    db.orm,
    ref,
    paths.map((path) => path.normalize()),
  );
  return files.flatMap((file) => {
    const { path, version } = file;
    // A table's bytes and dates are read as it is unpacked, and even a .txt file can be a table.
    const { encoding, dateOrder, language } = { ...file.metadata, ...listings.get(path.normalize())?.metadata };
    const source = { path, version, hints: { encoding, dateOrder, language } };
    const stored = known.get(path);
    return stored?.state === "unpacked" && stampOf(stored) === stampOf(source) ? [] : [{ file, source }];
  });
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
    [...new Set([...begun, ...finished])].map((source) => ({
      ...source,
      state: done.has(source) ? "unpacked" : "unpacking",
    })),
  );
  await storeManifestRows(writer, ref, manifestRows);
  const { work, ...counts } = await registerEntries(writer, ref, load.arrivals);
  const unlisted = await dropLeftovers(writer, ref, finished);
  await applyManifests(writer, ref, [...manifestRows.map((row) => row.file), ...unlisted]);
  // Inside the transaction, so that an erasure cannot come between the rows and their file.
  if (work) {
    const contents = new Map(work.arrivals.map((arrival) => [arrival.entryId, arrival.bytes!]));
    await writeWorkFile(services.work, work.chunk, contents);
  }
  return { queued: work?.arrivals.length ?? 0, ...counts };
}
