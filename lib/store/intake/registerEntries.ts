import { isDeepStrictEqual } from "node:util";
import { sql } from "drizzle-orm";
import { present } from "../../collections.ts";
import { combinedMetadata } from "../../documents/metadata/combinedMetadata.ts";
import { byteaText, givenRows, insertRows, isAnyOf, replacing } from "../db/bulk.ts";
import { selectRows } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { batchTombstone, entryTombstone, findTombstones, patientTombstone } from "../erasure/tombstones.ts";
import { type BatchRef, documentIdOf } from "../ids.ts";
import { createChunk, markThinned } from "../queue/chunks.ts";
import { forgetResults } from "../results/forgetResults.ts";
import { showNewestCopies } from "../results/showNewestCopies.ts";
import { entries } from "../schema/intake.ts";
import { listingsOf } from "./manifests.ts";
import { matchLabels } from "./matchLabels.ts";
import { pairLabelFiles } from "./pairLabelFiles.ts";
import { removeEntries } from "./removeEntries.ts";

type EntryRow = typeof entries.$inferSelect;

/** An entry as it comes out of its source. It has `bytes` or an `error`. */
export interface Arrival
  extends Pick<EntryRow, "entryId" | "path" | "source" | "sourceStamp" | "position" | "modifiedAt" | "file" | "stem">,
    Pick<EntryRow, "format" | "fingerprint" | "textHash" | "ownMetadata" | "sourceMetadata" | "error"> {
  bytes: Uint8Array | null;
  receivedAt: Date;
}

export interface Registered {
  /** What needs a work file. */
  work?: { chunk: string; arrivals: Arrival[] };
  /** Took the place of other content at the same path. */
  replaced: number;
  /** Left out, because they or their patient were erased. */
  erased: number;
}

/** Records arrivals. One that is the same as before keeps its results, so sending a batch twice changes nothing. */
export async function registerEntries(writer: Writer, ref: BatchRef, arrivals: Arrival[]): Promise<Registered> {
  if (arrivals.length === 0) return { replaced: 0, erased: 0 };
  const admitted = await admit(writer, ref, arrivals);
  const earlier = await earlierEntries(writer, arrivals);
  const isUnchanged = ({ entryId, fingerprint, metadata, manifestError }: Admitted) => {
    const before = earlier.get(entryId);
    return (
      before?.fingerprint === fingerprint &&
      before.manifestError === manifestError &&
      isDeepStrictEqual(before.metadata, metadata)
    );
  };
  const unchanged = admitted.filter(isUnchanged);
  const changed = admitted.filter((arrival) => !isUnchanged(arrival));
  const before = (list: Arrival[]) => present(list.map(({ entryId }) => earlier.get(entryId)));

  // Label files are read together with their text, so annotations go to the database, not to a work file.
  const queued = ref.kind === "annotations" ? [] : changed.filter((arrival) => arrival.bytes);
  const chunk = queued.length > 0 ? await createChunk(writer, ref) : null;
  const keepSeniority = earlier.size > 0 ? await seniorityKeeper(writer, ref, changed) : undefined;
  await upsert(writer, ref, changed, chunk);
  await keepSeniority?.();
  markThinned(writer, before(changed));
  await forgetResults(writer, before(changed.filter((arrival) => !arrival.bytes)));
  await pairLabelFiles(writer, present(changed.map((arrival) => arrival.stem)));

  await touch(writer, unchanged);
  const shown = await showNewestCopies(writer, present(before(unchanged).map((entry) => entry.documentId)));
  await matchLabels(writer, shown.textHashes);

  const admittedIds = new Set(admitted.map((arrival) => arrival.entryId));
  const refused = arrivals.filter((arrival) => !admittedIds.has(arrival.entryId));
  await removeEntries(
    writer,
    before(refused).map((entry) => entry.entryId),
  );
  const work = chunk === null ? undefined : { chunk, arrivals: queued };
  const replaced = changed.filter(({ entryId, fingerprint }) => {
    const old = earlier.get(entryId);
    return old?.documentId && old.fingerprint !== fingerprint;
  });
  return { work, replaced: replaced.length, erased: refused.length };
}

type Admitted = Arrival & ReturnType<typeof combinedMetadata>;

/** Adds what manifests say, and leaves out what was erased. */
async function admit({ tx, institution }: Writer, ref: BatchRef, arrivals: Arrival[]): Promise<Admitted[]> {
  const listings = await listingsOf(
    tx,
    ref,
    arrivals.map((arrival) => arrival.file),
  );
  const described = arrivals.map((arrival) => {
    const combined = combinedMetadata(arrival, listings.get(arrival.file));
    const { patientId } = combined.metadata;
    return {
      arrival: { ...arrival, ...combined },
      lasting: patientId && patientTombstone(institution, patientId),
      own: entryTombstone(arrival.entryId),
    };
  });
  const batch = batchTombstone(ref);
  const buried = await findTombstones(tx, [batch, ...present(described.flatMap(({ lasting, own }) => [lasting, own]))]);
  return described
    .filter(({ arrival, lasting, own }) => {
      const erasedSince = [batch, own].some((hash) => (buried.get(hash) ?? 0) >= arrival.receivedAt);
      return !erasedSince && !buried.has(lasting ?? "") && !listings.get(arrival.file)?.erased;
    })
    .map(({ arrival }) => arrival);
}

async function earlierEntries({ tx }: Writer, arrivals: Arrival[]) {
  const { entryId, fingerprint, metadata, manifestError, chunk, documentId } = entries;
  const rows = await tx
    .select({ entryId, fingerprint, metadata, manifestError, chunk, documentId })
    .from(entries)
    .where(
      isAnyOf(
        entryId,
        arrivals.map((arrival) => arrival.entryId),
      ),
    );
  return new Map(rows.map((row) => [row.entryId, row]));
}

async function upsert({ tx }: Writer, ref: BatchRef, changed: Admitted[], chunk: string | null): Promise<void> {
  const rows = changed.map(({ bytes, receivedAt, ...arrival }) => ({
    ...ref,
    ...arrival,
    content: bytes && chunk === null ? byteaText(bytes) : null,
    chunk: bytes && chunk,
    status: bytes ? ("pending" as const) : ("failed" as const),
  }));
  if (!rows[0]) return;
  const identity = (row: string) => sql.raw(`(${row}.metadata -> 'noteId', ${row}.metadata -> 'patientId')`);
  const replaced = replacing(Object.keys(rows[0]));
  await insertRows(
    tx,
    entries,
    rows,
    sql`on conflict (entry_id) do update set ${replaced}, revision = entries.revision + 1,
      arrival = case when ${identity("entries")} is not distinct from ${identity("excluded")}
        then entries.arrival else excluded.arrival end`,
  );
}

/**
 * Returns a step for after the upsert. A note that has only moved to another row of its table must not count as having
 * come later than one that disputes its note_id.
 */
async function seniorityKeeper({ tx }: Writer, ref: BatchRef, changed: Admitted[]): Promise<() => Promise<unknown>> {
  const notes = changed.flatMap(({ entryId, path, metadata: { noteId, patientId } }) =>
    noteId && patientId ? [{ id: entryId, document: documentIdOf(ref, path, noteId), patient: patientId }] : [],
  );
  const senior = await selectRows<{ id: string; first: string }>(
    tx,
    sql`select id, min(arrival)::text as first
        from ${givenRows(notes, { id: "uuid", document: "uuid", patient: "text" })}
        join ${entries} on document_id = given.document and read_patient_id = given.patient group by id`,
  );
  return () =>
    tx.execute(sql`update ${entries} set arrival = least(arrival, given.first)
      from ${givenRows(senior, { id: "uuid", first: "bigint" })} where entry_id = given.id`);
}

async function touch({ tx }: Writer, unchanged: Arrival[]): Promise<void> {
  if (unchanged.length === 0) return;
  const rows = unchanged.map(({ entryId, sourceStamp, position, modifiedAt }) => ({
    id: entryId,
    stamp: sourceStamp,
    place: position,
    at: modifiedAt,
  }));
  await tx.execute(sql`
    update ${entries} set source_stamp = given.stamp, position = given.place, modified_at = given.at
    from ${givenRows(rows, { id: "uuid", stamp: "text", place: "integer", at: "timestamptz" })}
    where entry_id = given.id`);
}
