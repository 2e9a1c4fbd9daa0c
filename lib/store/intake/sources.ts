import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Metadata } from "../../documents/document.ts";
import { hashOf } from "../../hashes.ts";
import { insertRows, isAnyOf, replacing } from "../db/bulk.ts";
import { type Orm, selectRows } from "../db/database.ts";
import { inBatch, type Writer } from "../db/writer.ts";
import { eraseEntries } from "../erasure/eraseEntries.ts";
import type { BatchRef } from "../ids.ts";
import { batches, entries, manifestRows, sources } from "../schema/intake.ts";
import { applyManifests, deleteManifestRows } from "./manifests.ts";

/** One way of unpacking one version of a file. */
export interface SourceVersion {
  path: string;
  version: string;
  hints: Metadata;
  unpackedBy: string | null;
}

export function stampOf({ version, hints, unpackedBy }: SourceVersion): string {
  return hashOf(version, hints.encoding, hints.dateOrder, hints.language, unpackedBy).slice(0, 16);
}

export async function findSources(orm: Orm, ref: BatchRef, paths: string[]) {
  const rows = await orm
    .select()
    .from(sources)
    .where(and(inBatch(sources, ref), isAnyOf(sources.path, paths)));
  return new Map(rows.map((row) => [row.path, row]));
}

export async function storeSources(
  { tx }: Writer,
  ref: BatchRef,
  versions: (SourceVersion & Pick<typeof sources.$inferSelect, "state" | "progress">)[],
): Promise<void> {
  await insertRows(tx, batches, [ref], sql`on conflict do nothing`);
  await insertRows(
    tx,
    sources,
    versions.map((source) => ({ ...ref, ...source, dropped: 0 })),
    sql`on conflict (institution, kind, batch, path)
      do update set ${replacing(["version", "hints", "unpackedBy", "state", "progress", "dropped", "updatedAt"])}`,
  );
}

/** For a file that was deleted from the inbox. */
export async function eraseSource(writer: Writer, ref: BatchRef, path: string): Promise<void> {
  await writer.tx.delete(sources).where(and(inBatch(sources, ref), eq(sources.path, path)));
  await eraseEntries(writer, await entryIds(writer, ref, eq(entries.source, path)));
  await applyManifests(writer, ref, await deleteManifestRows(writer, ref, eq(manifestRows.source, path)));
  const remaining = writer.tx.select({ path: sources.path }).from(sources).where(inBatch(sources, ref));
  await writer.tx.delete(batches).where(and(inBatch(batches, ref), sql`not exists ${remaining}`));
}

async function entryIds({ tx }: Writer, ref: BatchRef, which: SQL): Promise<string[]> {
  const rows = await tx
    .select({ entryId: entries.entryId })
    .from(entries)
    .where(and(inBatch(entries, ref), which));
  return rows.map((row) => row.entryId);
}

/**
 * The tables and archives that a manifest says how to read, in a way other than they were read: among all that `path`
 * lists as a manifest, and itself. A source is one when it gave an entry under another path, or could not be unpacked.
 */
export async function misreadContainers(orm: Orm, ref: BatchRef, path: string): Promise<string[]> {
  const rows = await selectRows<{ path: string }>(
    orm,
    sql`with listed as (
          select file, jsonb_strip_nulls(jsonb_build_object('encoding', metadata -> 'encoding',
            'dateOrder', metadata -> 'dateOrder', 'language', metadata -> 'language')) as hints
          from ${manifestRows}
          where ${inBatch(manifestRows, ref)} and (source = ${path} or file = ${path.normalize()}))
        select distinct path from ${sources} join listed on path in (file, normalize(file, nfd))
        where ${inBatch(sources, ref)} and not sources.hints @> listed.hints and not exists (
          select from ${entries} where ${inBatch(entries, ref)} and source = sources.path
            and entries.path = listed.file and format is not null)`,
  );
  return rows.map((row) => row.path);
}
