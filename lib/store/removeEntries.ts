import { and, eq } from "drizzle-orm";
import { present, slices } from "../collections.ts";
import { isAnyOf } from "./bulk.ts";
import { markThinned } from "./chunks.ts";
import { forgetReadings } from "./forgetReadings.ts";
import { pairLabelFiles } from "./pairLabelFiles.ts";
import { labels } from "./schema/documents.ts";
import { entries } from "./schema/intake.ts";
import { addTombstones, entryTombstone } from "./tombstones.ts";
import { markChanged, type Writer } from "./writer.ts";

/** Bounds the events that are in memory at once. */
const PAGE = 1000;

/** Removes entries with their results. Returns the documents of which no copy is left. */
export async function removeEntries(writer: Writer, entryIds: string[]): Promise<string[]> {
  const gone: string[] = [];
  for (const page of slices(entryIds, PAGE)) {
    const { entryId, documentId, chunk, stem, kind, batch } = entries;
    const removed = await writer.tx
      .delete(entries)
      .where(isAnyOf(entryId, page))
      .returning({ entryId, documentId, chunk, stem, kind, batch });
    markThinned(writer, removed);
    markChanged(writer, removed);
    gone.push(...(await forgetReadings(writer, removed)));
    await pairLabelFiles(writer, present(removed.map((entry) => entry.stem)));
  }
  return gone;
}

/** Removes entries, and also the labels of each document that goes with them. */
export async function eraseEntries(writer: Writer, entryIds: string[]): Promise<void> {
  const gone = await removeEntries(writer, entryIds);
  if (gone.length === 0) return;
  const orphans = await writer.tx
    .select({ entryId: labels.entryId })
    .from(labels)
    .where(and(eq(labels.institution, writer.institution), isAnyOf(labels.documentId, gone)));
  const files = await withLabelFiles(
    writer,
    orphans.map((row) => row.entryId),
  );
  await addTombstones(writer.tx, files.map(entryTombstone));
  await removeEntries(writer, files);
}

/** A label file quotes its text, so neither is erased without the other. */
export async function withLabelFiles({ tx }: Writer, entryIds: string[]): Promise<string[]> {
  const stems = tx.select({ stem: entries.stem }).from(entries).where(isAnyOf(entries.entryId, entryIds));
  const beside = await tx
    .select({ entryId: entries.entryId })
    .from(entries)
    .where(isAnyOf(entries.stem, present((await stems).map((row) => row.stem))));
  return [...new Set([...entryIds, ...beside.map((row) => row.entryId)])];
}
