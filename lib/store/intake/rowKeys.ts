import { and, eq, isNotNull, isNull, ne, sql } from "drizzle-orm";
import { present, slices } from "../../collections.ts";
import { givenRows, isAnyOf } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import { inBatch, type Writer } from "../db/writer.ts";
import type { BatchRef } from "../ids.ts";
import { entries } from "../schema/intake.ts";

// The first release made a row's id from its number. Such a row keeps that id, and is found by a key given to it later.

const PAGE = 500;
const lacksKey = (ref: BatchRef) =>
  and(inBatch(entries, ref), isNull(entries.rowKey), ne(entries.path, entries.file), isNotNull(entries.format));

export async function sourcesWithoutKeys(orm: Orm, ref: BatchRef, paths: string[]): Promise<string[]> {
  if (paths.length === 0 || ref.kind === "annotations") return [];
  const rows = await orm
    .selectDistinct({ source: entries.source })
    .from(entries)
    .where(and(lacksKey(ref), isAnyOf(entries.source, paths)));
  return rows.map((row) => row.source);
}

/** In the order of their source. Only those with no note_id come with their content. */
export async function* rowsWithoutKey({ tx }: Writer, ref: BatchRef, source: string) {
  const { entryId, path, file, format, ownMetadata, textHash, position } = entries;
  const content = sql<Uint8Array | null>`case when ${ownMetadata} -> 'noteId' is null then ${entries.content} end`;
  const all = await tx
    .select({ entryId })
    .from(entries)
    .where(and(lacksKey(ref), eq(entries.source, source)))
    .orderBy(position);
  for (const page of slices(all, PAGE)) {
    const ids = page.map((row) => row.entryId);
    yield tx
      .select({ entryId, path, file, format, ownMetadata, textHash, content })
      .from(entries)
      .where(isAnyOf(entryId, ids))
      .orderBy(position);
  }
}

export async function storeRowKeys({ tx }: Writer, keys: { id: string; key: string }[]): Promise<void> {
  await tx.execute(sql`
    update ${entries} set row_key = given.key
    from ${givenRows(keys, { id: "uuid", key: "uuid" })} where entry_id = given.id`);
}

export async function withStoredIds<Row extends { entryId: string; rowKey: string | null }>(
  { tx }: Writer,
  rows: Row[],
): Promise<Row[]> {
  const keys = present(rows.map((row) => row.rowKey));
  if (keys.length === 0) return rows;
  const { entryId, rowKey } = entries;
  const stored = await tx
    .select({ entryId, rowKey })
    .from(entries)
    .where(and(isAnyOf(rowKey, keys), ne(rowKey, entryId)));
  const ids = new Map(stored.map((row) => [row.rowKey, row.entryId]));
  return rows.map((row) => ({ ...row, entryId: ids.get(row.rowKey) ?? row.entryId }));
}
