import { isDeepStrictEqual } from "node:util";
import { sql } from "drizzle-orm";
import { present } from "../../collections.ts";
import { byteaText, givenRows, insertRows, isAnyOf, replacing } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { type Admitted, admit } from "../erasure/admit.ts";
import type { BatchRef } from "../ids.ts";
import { createChunk, markThinned } from "../queue/chunks.ts";
import { forgetResults } from "../results/forgetResults.ts";
import { showNewestCopies } from "../results/showNewestCopies.ts";
import { documents } from "../schema/documents.ts";
import { entries } from "../schema/intake.ts";
import { applyAttachments, attachedMetadata, binariesOf } from "./attachments.ts";
import { matchLabels } from "./matchLabels.ts";
import { pairLabelFiles } from "./pairLabelFiles.ts";
import { removeEntries } from "./removeEntries.ts";
import { withStoredIds } from "./rowKeys.ts";

type EntryRow = typeof entries.$inferSelect;

/** An entry as it comes out of its source. */
export interface Arrival
  extends Pick<EntryRow, "entryId" | "path" | "source" | "sourceStamp" | "position" | "modifiedAt" | "file" | "stem">,
    Pick<EntryRow, "rowKey" | "withdraws" | "link" | "status" | "error">,
    Pick<EntryRow, "format" | "fingerprint" | "textHash" | "ownMetadata" | "sourceMetadata"> {
  bytes: Uint8Array | null;
  receivedAt: Date;
}

export interface Registered {
  /** What needs a work file. */
  work?: { chunk: string; arrivals: Arrival[] } | undefined;
  /** Took the place of other content at the same path. */
  replaced: number;
  /** Left out, because they or their patient were erased. */
  erased: number;
  withdrawals: number;
}

/** Records arrivals. One that is the same as before keeps its results, so sending a batch twice changes nothing. */
export async function registerEntries(writer: Writer, ref: BatchRef, given: Arrival[]): Promise<Registered> {
  if (given.length === 0) return { replaced: 0, erased: 0, withdrawals: 0 };
  const arrivals = await withStoredIds(writer, given);
  const admitted = await admit(writer, ref, arrivals);
  const earlier = await earlierEntries(writer, arrivals);
  const isUnchanged = ({ entryId, fingerprint, metadata, manifestError }: Admitted<Arrival>) => {
    const before = earlier.get(entryId);
    return (
      before?.fingerprint === fingerprint &&
      before.manifestError === manifestError &&
      isDeepStrictEqual({ ...before.metadata, revision: 0 }, { ...metadata, revision: 0 })
    );
  };
  const unchanged = admitted.filter(isUnchanged);
  const changed = admitted.filter((arrival) => !isUnchanged(arrival));
  const before = (list: Arrival[]) => present(list.map(({ entryId }) => earlier.get(entryId)));

  // Label files are read together with their text, so annotations go to the database, not to a work file.
  const queued = ref.kind === "annotations" ? [] : changed.filter((arrival) => arrival.status === "pending");
  const chunk = queued.length > 0 ? await createChunk(writer, ref) : null;
  const links = present(changed.map((arrival) => arrival.link));
  const attached = await attachedMetadata(writer.tx, writer.institution, links);
  await upsert(writer, ref, changed, chunk);
  await touch(writer, unchanged);
  markThinned(writer, before(changed));
  // A note whose new version failed keeps its results, but labels must not be trained on once they are in doubt.
  const emptied = changed.filter(
    ({ status }) => status === "done" || (status === "failed" && ref.kind === "annotations"),
  );
  await forgetResults(writer, before(emptied));
  await pairLabelFiles(writer, present(changed.map((arrival) => arrival.stem)));
  await applyAttachments(writer, links, attached);

  const withdrawn = [...changed, ...before(changed)].flatMap((entry) => entry.withdraws ?? []);
  const shown = await showNewestCopies(writer, [
    ...present(before(unchanged).map((entry) => entry.documentId)),
    ...withdrawn,
  ]);
  await matchLabels(writer, shown.textHashes);

  const admittedIds = new Set(admitted.map((arrival) => arrival.entryId));
  const refused = arrivals.filter((arrival) => !admittedIds.has(arrival.entryId));
  const binaries = await binariesOf(
    writer,
    refused.map((arrival) => arrival.link),
  );
  await removeEntries(writer, [...before(refused).map((entry) => entry.entryId), ...binaries]);
  writer.hasErased ||= before(refused).length + binaries.length > 0;
  const replaced = changed.filter(({ entryId, fingerprint, status }) => {
    const old = earlier.get(entryId);
    return status === "pending" && old?.documentId && old.fingerprint !== fingerprint;
  });
  return {
    work: chunk === null ? undefined : { chunk, arrivals: queued },
    replaced: replaced.length,
    erased: refused.filter(({ status }) => status !== "attached").length,
    withdrawals: changed.filter(({ status }) => status === "done").length,
  };
}

async function earlierEntries({ tx }: Writer, arrivals: Arrival[]) {
  const { entryId, fingerprint, metadata, manifestError, chunk, documentId, withdraws } = entries;
  const rows = await tx
    .select({ entryId, fingerprint, metadata, manifestError, chunk, documentId, withdraws })
    .from(entries)
    .where(
      isAnyOf(
        entryId,
        arrivals.map((arrival) => arrival.entryId),
      ),
    );
  return new Map(rows.map((row) => [row.entryId, row]));
}

async function upsert(
  { tx }: Writer,
  ref: BatchRef,
  changed: Admitted<Arrival>[],
  chunk: string | null,
): Promise<void> {
  const rows = changed.map(({ bytes, receivedAt, ...arrival }) => ({
    ...ref,
    ...arrival,
    content: bytes && (chunk === null || arrival.status === "attached") ? byteaText(bytes) : null,
    chunk: arrival.status === "pending" ? chunk : null,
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

/** Notes where an unchanged entry now stands. A row with no note_id is named after its number. */
async function touch({ tx }: Writer, unchanged: Admitted<Arrival>[]): Promise<void> {
  if (unchanged.length === 0) return;
  const rows = unchanged.map(({ entryId, path, sourceStamp, position, modifiedAt, ownMetadata, metadata }) => ({
    id: entryId,
    path,
    stamp: sourceStamp,
    place: position,
    at: modifiedAt,
    own: ownMetadata,
    metadata,
  }));
  const given = givenRows(rows, {
    id: "uuid",
    path: "text",
    stamp: "text",
    place: "integer",
    at: "timestamptz",
    own: "jsonb",
    metadata: "jsonb",
  });
  await tx.execute(sql`
    with touched as (
      update ${entries} set path = given.path, source_stamp = given.stamp, position = given.place,
        modified_at = given.at, own_metadata = given.own, metadata = given.metadata
      from ${given} where entry_id = given.id returning given.id, given.path, given.metadata)
    update ${documents} set name = touched.path from touched
    where entry_id = touched.id and touched.metadata -> 'noteId' is null and name <> touched.path`);
}
