import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import { present } from "../../collections.ts";
import { isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { removeEntries } from "../intake/removeEntries.ts";
import { eraseStrayReviews } from "../reviews/eraseStrayReviews.ts";
import { labels } from "../schema/documents.ts";
import { entries, sources, statedPatient } from "../schema/intake.ts";
import { sweepTables } from "./sweepTables.ts";
import { addTombstones, entryTombstone, findTombstones, textTombstone } from "./tombstones.ts";

// Of all entries, only those of annotation batches have a stem.

/** Removes entries, and the labels of the documents that go with them. Returns how many labelled texts that erased. */
export async function eraseEntries(writer: Writer, entryIds: string[]): Promise<number> {
  const { tx, institution } = writer;
  const texts = await tx
    .select({ textHash: entries.textHash, patientId: statedPatient })
    .from(entries)
    .where(and(isAnyOf(entries.entryId, entryIds), isNull(entries.stem)));
  const gone = await removeEntries(writer, entryIds);
  await sweepTables(writer, "document_id", gone);
  await eraseStrayReviews(writer);
  writer.hasErased ||= entryIds.length > 0;
  if (texts.length === 0) return 0;

  const matched = await tx
    .select({ entryId: labels.entryId })
    .from(labels)
    .where(and(eq(labels.institution, institution), isAnyOf(labels.documentId, gone)));
  const orphans = new Set([...matched, ...(await labelsOfLostTexts(writer, texts))].map((row) => row.entryId));
  if (orphans.size > 0) await removeEntries(writer, await bury(writer, [...orphans]));
  return orphans.size;
}

/** Labels that were never matched with their note, which was still pending or was an older copy. */
async function labelsOfLostTexts(
  { tx, institution }: Writer,
  lost: { textHash: string | null; patientId: string | null }[],
) {
  const { entryId, textHash, stem } = entries;
  const own = eq(entries.institution, institution);
  const hashesOf = (rows: { textHash: string | null }[]) => isAnyOf(textHash, present(rows.map((row) => row.textHash)));
  const labelled = await tx
    .select({ entryId, textHash, patientId: statedPatient })
    .from(entries)
    .where(and(own, isNotNull(stem), hashesOf(lost)));
  if (labelled.length === 0) return [];

  const remaining = await tx
    .select({ textHash })
    .from(entries)
    .where(and(own, isNull(stem), hashesOf(labelled)));
  const stillThere = new Set(remaining.map((row) => row.textHash));
  const patients = new Set(lost.map((row) => row.patientId));
  return labelled.filter((row) => !stillThere.has(row.textHash) && (!row.patientId || patients.has(row.patientId)));
}

/** Erases those of these entries that are labels, for no stated patient, on a note of an erased one. */
export async function eraseReturningLabels(writer: Writer, entryIds: string[]): Promise<void> {
  if (entryIds.length === 0) return;
  const { entryId, textHash } = entries;
  const unclaimed = await writer.tx
    .select({ entryId, textHash })
    .from(entries)
    .where(and(isAnyOf(entryId, entryIds), isNull(statedPatient)));
  const tombstoneOf = (row: { textHash: string | null }) => textTombstone(writer.institution, row.textHash ?? "");
  const buried = await findTombstones(writer.tx, unclaimed.map(tombstoneOf));
  const returning = unclaimed.filter((row) => buried.has(tombstoneOf(row))).map((row) => row.entryId);
  if (returning.length > 0) await removeEntries(writer, await bury(writer, returning));
}

/**
 * Keeps late events from bringing these entries back, while a file that is asked for again is unpacked again. Returns
 * them with their label files, which quote them.
 */
export async function bury({ tx }: Writer, entryIds: string[]): Promise<string[]> {
  const { entryId, rowKey, stem } = entries;
  const found = await tx.select({ entryId, rowKey, stem }).from(entries).where(isAnyOf(entries.entryId, entryIds));
  const beside = await tx
    .select({ entryId: entries.entryId })
    .from(entries)
    .where(isAnyOf(entries.stem, present(found.map((row) => row.stem))));
  const all = [...new Set([...entryIds, ...beside.map((row) => row.entryId)])];
  const keys = new Map(found.map((row) => [row.entryId, row.rowKey]));
  await addTombstones(
    tx,
    all.map((id) => entryTombstone(keys.get(id) ?? id)),
  );
  await tx.execute(sql`
    update ${sources} s set version = '' from ${entries}
    where ${isAnyOf(entries.entryId, all)}
      and (s.institution, s.kind, s.batch, s.path) = (entries.institution, entries.kind, entries.batch, entries.source)`);
  return all;
}
