import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { present } from "../../collections.ts";
import type { Kind } from "../../documents/document.ts";
import { insertRows, isAnyOf } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import { markChanged, type Writer } from "../db/writer.ts";
import type { BatchRef } from "../ids.ts";
import { chunks, entries } from "../schema/intake.ts";

export interface ChunkSize {
  documents: number;
  bytes: number;
}

/** About ten seconds of work: the queue and the commit cost little beside it, and a retry loses little. */
export const CHUNK_SIZE: ChunkSize = { documents: 250, bytes: 1_000_000 };

/** What a document counts for in a chunk's `bytes`. One that may be a scan takes seconds a page, and a page can be small. */
export function weightOf(format: string | null, bytes: number): number {
  return format === "pdf" || format === "image" ? Math.max(3 * bytes, 25_000) : bytes;
}

/** A batch's name is encoded, since it may be ".." or hold anything else that a path would misread. */
function chunkFolder({ institution, kind, batch }: BatchRef): string {
  return `${institution}/${kind}/${Buffer.from(batch).toString("base64url")}`;
}

export function batchOfChunk(chunk: string): BatchRef {
  const [institution = "", kind, batch = ""] = chunk.split("/");
  return { institution, kind: kind as Kind, batch: Buffer.from(batch, "base64url").toString() };
}

export async function createChunk(writer: Writer, { institution, kind, batch }: BatchRef): Promise<string> {
  const ref = { institution, kind, batch };
  const chunk = `${chunkFolder(ref)}/${randomUUID()}`;
  await insertRows(writer.tx, chunks, [{ chunk, ...ref }]);
  writer.newChunks.push(chunk);
  markChanged(writer, [ref]);
  return chunk;
}

export function markThinned(writer: Writer, left: { chunk: string | null }[]): void {
  for (const chunk of present(left.map((entry) => entry.chunk))) writer.thinnedChunks.add(chunk);
}

type ChunkSelection = Partial<BatchRef> & { dispatched?: boolean };

/** Oldest first. What is not named does not narrow them. */
export async function unfinishedChunks(
  orm: Orm,
  { institution, kind, batch, dispatched }: ChunkSelection,
): Promise<string[]> {
  const which = and(
    institution === undefined ? undefined : eq(chunks.institution, institution),
    kind && eq(chunks.kind, kind),
    batch === undefined ? undefined : eq(chunks.batch, batch),
    dispatched === undefined ? undefined : eq(chunks.dispatched, dispatched),
  );
  const rows = await orm.select({ chunk: chunks.chunk }).from(chunks).where(which).orderBy(chunks.arrival);
  return rows.map((row) => row.chunk);
}

export async function markDispatched(orm: Orm, sent: string[]): Promise<void> {
  await orm.update(chunks).set({ dispatched: true }).where(isAnyOf(chunks.chunk, sent));
}

export async function entriesOfChunk(orm: Orm, chunk: string): Promise<string[]> {
  const rows = await orm.select({ entryId: entries.entryId }).from(entries).where(eq(entries.chunk, chunk));
  return rows.map((row) => row.entryId);
}
