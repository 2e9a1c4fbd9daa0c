import { and, eq, or, type SQL, sql } from "drizzle-orm";
import { present } from "../collections.ts";
import type { Kind } from "../documents/document.ts";
import { isAnyOf } from "./bulk.ts";
import { eraseEntries, withLabelFiles } from "./removeEntries.ts";
import { labels } from "./schema/documents.ts";
import { batches, entries, manifestRows, sources, tombstones } from "./schema/intake.ts";
import { addTombstones, batchTombstone, entryTombstone, patientTombstone } from "./tombstones.ts";
import { inBatch, markChanged, type Writer } from "./writer.ts";

// Each function returns the number of documents that it erased, a note's every copy counted.

export async function eraseBatch(writer: Writer, batch: string, kind?: Kind): Promise<number | undefined> {
  const { tx, institution } = writer;
  const found = await tx
    .delete(batches)
    .where(and(eq(batches.institution, institution), eq(batches.batch, batch), kind && eq(batches.kind, kind)))
    .returning();
  markChanged(writer, found);
  let erased = 0;
  for (const ref of found) {
    await addTombstones(tx, [batchTombstone(ref)]);
    await tx.delete(sources).where(inBatch(sources, ref));
    await tx.delete(manifestRows).where(inBatch(manifestRows, ref));
    const members = await findEntries(writer, inBatch(entries, ref));
    await eraseEntries(
      writer,
      members.map((entry) => entry.entryId),
    );
    erased += countDocuments(members);
  }
  return found.length > 0 ? erased : undefined;
}

/** The entries that have this name or `document_id`, with the batch and kind that tell them apart. */
export function findDocument(writer: Writer, name: string, batch?: string, kind?: Kind) {
  const isNamed = or(
    sql`coalesce(${entries.metadata} ->> 'noteId', ${entries.path}) = ${name}`,
    sql`${name} in (${entries.documentId}::text, ${entries.entryId}::text)`,
  );
  return findEntries(
    writer,
    and(isNamed, batch ? eq(entries.batch, batch) : undefined, kind && eq(entries.kind, kind)),
  );
}

export async function eraseDocuments(writer: Writer, found: FoundEntry[]): Promise<number> {
  const copies = await withCopies(writer, found);
  const ids = await withLabelFiles(
    writer,
    copies.map((entry) => entry.entryId),
  );
  await addTombstones(writer.tx, ids.map(entryTombstone));
  await forgetVersions(writer, ids);
  await eraseEntries(writer, ids);
  return countDocuments(copies);
}

export async function erasePatient(writer: Writer, patientId: string): Promise<number> {
  const { tx, institution } = writer;
  await addTombstones(tx, [patientTombstone(institution, patientId)]);
  await tx
    .update(manifestRows)
    .set({ metadata: {}, erased: true })
    .where(
      and(eq(manifestRows.institution, institution), sql`${manifestRows.metadata} ->> 'patientId' = ${patientId}`),
    );
  const labelled = await tx
    .select({ entryId: labels.entryId })
    .from(labels)
    .where(and(eq(labels.institution, institution), eq(labels.documentPatientId, patientId)));
  const theirs = or(
    sql`${patientId} in (${entries.metadata} ->> 'patientId', ${entries.readPatientId})`,
    isAnyOf(
      entries.entryId,
      labelled.map((row) => row.entryId),
    ),
  );
  return eraseDocuments(writer, await findEntries(writer, theirs));
}

/** Lets later uploads bring the patient back. Returns whether they had been erased. */
export async function allowPatient({ tx, institution }: Writer, patientId: string): Promise<boolean> {
  const lifted = await tx
    .delete(tombstones)
    .where(eq(tombstones.hash, patientTombstone(institution, patientId)))
    .returning();
  // Which files held the patient is no longer known, so none may be skipped as already unpacked.
  if (lifted.length > 0) await tx.update(sources).set({ version: "" }).where(eq(sources.institution, institution));
  return lifted.length > 0;
}

type FoundEntry = Awaited<ReturnType<typeof findEntries>>[number];

function findEntries({ tx, institution }: Writer, which: SQL | undefined) {
  const { entryId, kind, batch, status } = entries;
  const noteId = sql<string | null>`${entries.metadata} ->> 'noteId'`;
  const patientId = sql<string | null>`${entries.metadata} ->> 'patientId'`;
  return tx
    .select({ entryId, kind, batch, status, noteId, patientId })
    .from(entries)
    .where(and(eq(entries.institution, institution), which));
}

/** Adds each note's other copies, except those that came for another patient, which are another note. */
async function withCopies(writer: Writer, found: FoundEntry[]): Promise<FoundEntry[]> {
  const sameId = await findEntries(
    writer,
    isAnyOf(sql`${entries.metadata} ->> 'noteId'`, present(found.map((entry) => entry.noteId))),
  );
  const copies = sameId.filter((copy) =>
    found.some(
      ({ kind, noteId, patientId }) =>
        kind === copy.kind && noteId === copy.noteId && (!patientId || !copy.patientId || patientId === copy.patientId),
    ),
  );
  return [...new Map([...found, ...copies].map((entry) => [entry.entryId, entry])).values()];
}

/** So that a file which is asked for again is not skipped as already unpacked. */
async function forgetVersions({ tx }: Writer, entryIds: string[]): Promise<void> {
  await tx.execute(sql`
    update ${sources} s set version = '' from ${entries}
    where ${isAnyOf(entries.entryId, entryIds)}
      and (s.institution, s.kind, s.batch, s.path) = (entries.institution, entries.kind, entries.batch, entries.source)`);
}

function countDocuments(found: FoundEntry[]): number {
  return found.filter((entry) => entry.status !== "attached").length;
}
