import { and, eq, or, type SQL, sql } from "drizzle-orm";
import { groupBy, present, slices } from "../../collections.ts";
import type { Kind } from "../../documents/document.ts";
import { plainId, spellingsOf } from "../../documents/metadata/idSpellings.ts";
import { isAnyOf } from "../db/bulk.ts";
import { inBatch, markChanged, type Writer } from "../db/writer.ts";
import { binariesOf } from "../intake/attachments.ts";
import { labels } from "../schema/documents.ts";
import { batches, entries, manifestRows, sources, statedNoteId, statedPatient, tombstones } from "../schema/intake.ts";
import { bury, eraseEntries } from "./eraseEntries.ts";
import { sweepTables } from "./sweepTables.ts";
import {
  addTombstones,
  batchTombstone,
  findErasedPatients,
  linkTombstone,
  patientTombstone,
  textTombstone,
} from "./tombstones.ts";

export interface Erasure {
  /** Documents, a note's every copy counted. */
  erased: number;
  /** Labelled texts that went with them. */
  labels: number;
}

type FoundEntry = Awaited<ReturnType<typeof findEntries>>[number];

const idsOf = (found: { entryId: string }[]) => found.map((entry) => entry.entryId);
const countDocuments = (found: FoundEntry[]) => found.filter((entry) => entry.status !== "attached").length;

/** Undefined when there is no such batch. */
export async function eraseBatch(writer: Writer, batch: string, kind?: Kind): Promise<Erasure | undefined> {
  const { tx, institution } = writer;
  const found = await tx
    .delete(batches)
    .where(and(eq(batches.institution, institution), eq(batches.batch, batch), kind && eq(batches.kind, kind)))
    .returning();
  if (found.length === 0) return undefined;
  markChanged(writer, found);
  await addTombstones(tx, found.map(batchTombstone));
  for (const ref of found) {
    await tx.delete(sources).where(inBatch(sources, ref));
    await tx.delete(manifestRows).where(inBatch(manifestRows, ref));
  }
  const members = await findEntries(writer, or(...found.map((ref) => inBatch(entries, ref))));
  return { erased: countDocuments(members), labels: await eraseEntries(writer, idsOf(members)) };
}

/** The entries that have this name or `document_id`. */
export function findDocument(writer: Writer, name: string, batch?: string, kind?: Kind) {
  const isNamed = or(
    isAnyOf(sql`coalesce(${statedNoteId}, ${entries.path})`, spellingsOf(name)),
    sql`${entries.entryId}::text = ${name} or (${entries.documentId}::text = ${name} and not ${entries.conflict})`,
  );
  return findEntries(
    writer,
    and(isNamed, batch ? eq(entries.batch, batch) : undefined, kind && eq(entries.kind, kind)),
  );
}

export async function eraseDocuments(writer: Writer, found: FoundEntry[]): Promise<Erasure> {
  const copies = await withCopies(writer, found);
  const binaries = await binariesOf(
    writer,
    copies.map((copy) => copy.link),
  );
  const buried = await bury(writer, [...idsOf(copies), ...binaries]);
  return { erased: countDocuments(copies), labels: await eraseEntries(writer, buried) };
}

export async function erasePatient(writer: Writer, patientId: string): Promise<Erasure> {
  const { tx, institution } = writer;
  const spellings = spellingsOf(patientId);
  await tx
    .update(manifestRows)
    .set({ metadata: {}, erased: true })
    .where(
      and(eq(manifestRows.institution, institution), isAnyOf(sql`${manifestRows.metadata} ->> 'patientId'`, spellings)),
    );
  const labelled = await tx
    .select({ entryId: labels.entryId })
    .from(labels)
    .where(and(eq(labels.institution, institution), isAnyOf(labels.documentPatientId, spellings)));
  const theirs = await findEntries(
    writer,
    or(
      isAnyOf(statedPatient, spellings),
      isAnyOf(entries.readPatientId, spellings),
      isAnyOf(entries.entryId, idsOf(labelled)),
    ),
  );

  const patient = patientTombstone(institution, plainId(patientId));
  const texts = present(theirs.map((entry) => entry.textHash)).map((hash) => textTombstone(institution, hash));
  const links = present(theirs.map((entry) => entry.link)).map((link) => linkTombstone(institution, link));
  await addTombstones(tx, [patient, ...texts, ...links], patient);
  const erasure = await eraseDocuments(writer, theirs);
  await sweepTables(writer, "patient_id", spellings);
  return erasure;
}

/** The first release took 12345 and 12345.0 for two patients, and erased only the one that was named. */
export async function finishErasures(writer: Writer): Promise<number> {
  const { tx, institution } = writer;
  const numbered = await tx
    .selectDistinct({ id: statedPatient })
    .from(entries)
    .where(and(eq(entries.institution, institution), sql`${statedPatient} ~ '^[0-9.,]+$'`));
  let erased = 0;
  for (const page of slices(numbered, 5000)) {
    const found = await findErasedPatients(tx, institution, present(page.map((row) => row.id)));
    for (const id of found.keys()) erased += (await erasePatient(writer, id)).erased;
  }
  return erased;
}

/** Lets later uploads bring the patient back. Returns whether they had been erased. */
export async function allowPatient({ tx, institution }: Writer, patientId: string): Promise<boolean> {
  const lifted = await tx
    .delete(tombstones)
    .where(
      isAnyOf(
        tombstones.liftedWith,
        spellingsOf(patientId).map((id) => patientTombstone(institution, id)),
      ),
    )
    .returning();
  // Which files held the patient is no longer known, so none may be skipped as already unpacked.
  if (lifted.length > 0) await tx.update(sources).set({ version: "" }).where(eq(sources.institution, institution));
  return lifted.length > 0;
}

function findEntries({ tx, institution }: Writer, which: SQL | undefined) {
  const { entryId, kind, batch, status, textHash, link } = entries;
  return tx
    .select({ entryId, kind, batch, status, textHash, link, noteId: statedNoteId, patientId: statedPatient })
    .from(entries)
    .where(and(eq(entries.institution, institution), which));
}

/** Adds each note's other copies, except those that came for another patient, which are another note. */
async function withCopies(writer: Writer, found: FoundEntry[]): Promise<FoundEntry[]> {
  const byNoteId = groupBy(found, ({ noteId }) => noteId && plainId(noteId));
  const sameId = await findEntries(writer, isAnyOf(statedNoteId, present([...byNoteId.keys()]).flatMap(spellingsOf)));
  const copies = sameId.filter((copy) =>
    byNoteId
      .get(plainId(copy.noteId!))!
      .some(
        ({ kind, patientId }) =>
          kind === copy.kind && (!patientId || !copy.patientId || plainId(patientId) === plainId(copy.patientId)),
      ),
  );
  return [...new Map([...found, ...copies].map((entry) => [entry.entryId, entry])).values()];
}
