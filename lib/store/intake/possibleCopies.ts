import { and, isNotNull, isNull, or, sql } from "drizzle-orm";
import { groupBy } from "../../collections.ts";
import { plainId } from "../../documents/metadata/idSpellings.ts";
import { givenRows, isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { entries, statedPatient } from "../schema/intake.ts";

type Copy = Awaited<ReturnType<typeof copiesOf>>[number];
type Withdrawal = Awaited<ReturnType<typeof withdrawalsOf>>[number];

const REPEATED =
  "Its note_id comes again further down its file with other text, which is shown in its place. If the rows are parts " +
  "of one note, number them in a column `line`; if they are versions, in a column `revision`. Then send the file again.";

/** Above this a revision is a time, which cannot be compared with a version's number. */
const MAX_VERSION = 1e11;

/**
 * The entries that each document may show, newest first, and the documents that have no entry left. Those that cannot be
 * shown are marked: a note_id belongs to the patient it first came for, and names one text in a file.
 */
export async function possibleCopies(writer: Writer, documentIds: string[], shownEntries: Set<string>) {
  const groups = groupBy(await copiesOf(writer, documentIds), (copy) => copy.documentId!);
  const withdrawals = groupBy(await withdrawalsOf(writer, [...groups.keys()]), (row) => row.documentId);
  const changed: { id: string; conflict: boolean; error: string | null }[] = [];
  const possible = new Map<string, string[]>();
  for (const [documentId, group] of groups) {
    const owner = group.toSorted((a, b) => a.arrival - b.arrival).find((copy) => copy.patientId !== null)?.patientId;
    const lastInFile = new Map<string, Copy>();
    const kept: string[] = [];
    for (const copy of newestFirst(group)) {
      const isOthers = areOthers(copy.patientId, owner);
      const place = JSON.stringify([copy.batch, copy.file, copy.sourceStamp, copy.revision]);
      if (!isOthers && copy.status === "done" && !lastInFile.has(place)) lastInFile.set(place, copy);
      const isRepeated = !isOthers && copy.status === "done" && lastInFile.get(place)!.textHash !== copy.textHash;
      const conflict = isOthers || isRepeated;
      const error = copy.status === "done" ? (isRepeated ? REPEATED : null) : copy.error;
      if (conflict !== copy.conflict || error !== copy.error) changed.push({ id: copy.entryId, conflict, error });

      // One that failed keeps the results that it has, and can give no others.
      const hasNothing = copy.status === "failed" && !shownEntries.has(copy.entryId);
      const isWithdrawn = withdrawals.get(documentId)?.some((withdrawal) => reaches(withdrawal, copy));
      if (!conflict && !hasNothing && !isWithdrawn) kept.push(copy.entryId);
    }
    if (kept.length > 0) possible.set(documentId, kept);
  }
  if (changed.length > 0) {
    await writer.tx.execute(sql`
      update ${entries} set conflict = given.conflict, error = given.error
      from ${givenRows(changed, { id: "uuid", conflict: "boolean", error: "text" })} where entry_id = given.id`);
  }
  return { copiesOf: possible, gone: documentIds.filter((id) => !groups.has(id)) };
}

const areOthers = (a: string | null, b: string | null | undefined) => !!a && !!b && plainId(a) !== plainId(b);

const areComparable = (a: number | null, b: number | null) =>
  a !== null && b !== null && a > MAX_VERSION === b > MAX_VERSION;

/** By revision if all have one, so that an old extract that is sent again does not win. */
function newestFirst(copies: Copy[]): Copy[] {
  const areRevised = copies.every(({ revision }) => areComparable(revision, copies[0]!.revision));
  return areRevised ? copies.toSorted((a, b) => b.revision! - a.revision!) : copies;
}

/** Whichever came first: only a later revision of the note itself outlives its withdrawal. */
function reaches(withdrawal: Withdrawal, copy: Copy): boolean {
  const isRevived =
    !withdrawal.isNote && areComparable(copy.revision, withdrawal.revision) && copy.revision! > withdrawal.revision!;
  return !isRevived && !areOthers(withdrawal.patientId, copy.patientId);
}

const revision = sql<number | null>`(${entries.metadata} ->> 'revision')::float8`;

function copiesOf({ tx }: Writer, documentIds: string[]) {
  const { entryId, documentId, readPatientId, arrival, batch, file, sourceStamp, textHash, status, error, conflict } =
    entries;
  return tx
    .select({
      entryId,
      documentId,
      patientId: readPatientId,
      arrival,
      revision,
      batch,
      file,
      sourceStamp,
      textHash,
      status,
      error,
      conflict,
    })
    .from(entries)
    .where(isAnyOf(documentId, documentIds))
    .orderBy(sql`modified_at desc, (batch || '/' || source) collate "C" desc, position desc`);
}

/** A note that replaces another counts once it has been read, so that analysts never see neither. */
function withdrawalsOf({ tx }: Writer, documentIds: string[]) {
  const { withdraws, documentId, format, link } = entries;
  return tx
    .select({
      documentId: sql<string>`unnest(${withdraws})`,
      patientId: statedPatient,
      revision,
      isNote: isNotNull(format),
    })
    .from(entries)
    .where(
      and(
        isNotNull(withdraws),
        sql`${withdraws} && ${sql.param(documentIds)}::uuid[]`,
        or(isNotNull(documentId), and(isNull(format), isNull(link))),
      ),
    );
}
