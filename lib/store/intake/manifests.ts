import { isDeepStrictEqual } from "node:util";
import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import { present, slices } from "../../collections.ts";
import { combinedMetadata } from "../../documents/metadata/combinedMetadata.ts";
import { givenRows, insertRows, isAnyOf, replacing } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import { inBatch, type Writer } from "../db/writer.ts";
import { bury, eraseEntries } from "../erasure/eraseEntries.ts";
import { findErasedPatients } from "../erasure/tombstones.ts";
import type { BatchRef } from "../ids.ts";
import { requeue } from "../queue/requeue.ts";
import { entries, manifestRows } from "../schema/intake.ts";

export type ManifestRow = Omit<typeof manifestRows.$inferSelect, keyof BatchRef | "erased">;
type Listing = Pick<typeof manifestRows.$inferSelect, "metadata" | "error" | "erased">;

const PAGE = 5000;

/** What the batch's manifests say of these files. Where several list one, the manifest nearest to it counts. */
export async function listingsOf(orm: Orm, ref: BatchRef, files: string[]): Promise<Map<string, Listing>> {
  const { file, manifest, metadata, error, erased } = manifestRows;
  const rows = await orm
    .select({ file, metadata, error, erased })
    .from(manifestRows)
    .where(and(inBatch(manifestRows, ref), isAnyOf(file, files)))
    .orderBy(sql`length(${manifest}), ${manifest} collate "C"`);
  return new Map(rows.map((row) => [row.file, row]));
}

export async function storeManifestRows(
  { tx, institution }: Writer,
  ref: BatchRef,
  rows: ManifestRow[],
): Promise<void> {
  const distinct = [...new Map(rows.map((row) => [`${row.manifest}\n${row.file}`, row])).values()];
  for (const page of slices(distinct, PAGE)) {
    const buried = await findErasedPatients(tx, institution, present(page.map((row) => row.metadata.patientId)));
    await insertRows(
      tx,
      manifestRows,
      page.map((row) => {
        const erased = buried.has(row.metadata.patientId ?? "");
        return { ...ref, ...row, metadata: erased ? {} : row.metadata, erased };
      }),
      sql`on conflict (institution, kind, batch, file, manifest)
        do update set ${replacing(["source", "sourceStamp", "metadata", "error", "erased"])}`,
    );
  }
}

/** Returns the files that the deleted rows listed. */
export async function deleteManifestRows({ tx }: Writer, ref: BatchRef, which: SQL): Promise<string[]> {
  const deleted = await tx
    .delete(manifestRows)
    .where(and(inBatch(manifestRows, ref), which))
    .returning({ file: manifestRows.file });
  return deleted.map((row) => row.file);
}

/** Brings entries that arrived before a manifest to what they would be had they arrived after it. */
export async function applyManifests(writer: Writer, ref: BatchRef, files: string[]): Promise<void> {
  if (files.length === 0) return;
  const { tx } = writer;
  const { entryId, path, file, ownMetadata, sourceMetadata, metadata, manifestError, status } = entries;
  const listed = await tx
    .select({ entryId })
    .from(entries)
    .where(and(inBatch(entries, ref), isAnyOf(file, files), ne(status, "attached")));

  for (const ids of slices(listed, PAGE)) {
    const page = await tx
      .select({ entryId, path, file, ownMetadata, sourceMetadata, metadata, manifestError })
      .from(entries)
      .where(
        isAnyOf(
          entryId,
          ids.map((row) => row.entryId),
        ),
      );
    const listings = await listingsOf(
      tx,
      ref,
      page.map((entry) => entry.file),
    );
    const erased = page.filter((entry) => listings.get(entry.file)?.erased).map((entry) => entry.entryId);
    const changed = page.flatMap((entry) => {
      const next = combinedMetadata(entry, listings.get(entry.file));
      const same = isDeepStrictEqual(next, { metadata: entry.metadata, manifestError: entry.manifestError });
      return same ? [] : [{ id: entry.entryId, ...next }];
    });
    await tx.execute(sql`
      update ${entries} set metadata = given.metadata, manifest_error = given."manifestError"
      from ${givenRows(changed, { id: "uuid", metadata: "jsonb", manifestError: "text" })}
      where ${eq(entryId, sql`given.id`)}`);
    if (erased.length > 0) await eraseEntries(writer, await bury(writer, erased));
    await requeue(
      writer,
      changed.map((entry) => entry.id),
    );
  }
}
