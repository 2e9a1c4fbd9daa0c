import { and, eq, isNull, not, sql } from "drizzle-orm";
import { groupBy, present } from "../../collections.ts";
import { plainId } from "../../documents/metadata/idSpellings.ts";
import { givenRows, isAnyOf } from "../db/bulk.ts";
import { inBatch, type Writer } from "../db/writer.ts";
import type { BatchRef } from "../ids.ts";
import { entries, manifestRows, sources, statedNoteId } from "../schema/intake.ts";
import { deleteManifestRows } from "./manifests.ts";
import { removeEntries } from "./removeEntries.ts";
import { type SourceVersion, stampOf } from "./sources.ts";

/**
 * Removes what earlier versions of these fully unpacked sources held. A file that failed, or has a row that failed and
 * names no note, removes no document: any of them could be what was not read. `unlisted` files lost their manifest rows.
 */
export async function dropLeftovers(writer: Writer, ref: BatchRef, unpacked: SourceVersion[]) {
  if (unpacked.length === 0) return { dropped: 0, kept: 0, unlisted: [] };
  const { tx } = writer;
  const paths = unpacked.map((source) => source.path);
  const stamps = givenRows(
    unpacked.map((source) => ({ path: source.path, stamp: stampOf(source) })),
    { path: "text", stamp: "text" },
  );
  const within = (table: typeof entries | typeof manifestRows, current: boolean) => {
    const isCurrent = sql`(${table.source}, ${table.sourceStamp}) in (select * from ${stamps})`;
    return and(inBatch(table, ref), isAnyOf(table.source, paths), current ? isCurrent : not(isCurrent))!;
  };

  const { entryId, source, path, file, status, format, documentId } = entries;
  const leftovers = await tx
    .select({ entryId, source, file, status, format, documentId, noteId: statedNoteId })
    .from(entries)
    .where(within(entries, false));
  const manifests = await tx
    .selectDistinct({ path: manifestRows.manifest })
    .from(manifestRows)
    .where(within(manifestRows, false));
  if (leftovers.length + manifests.length === 0) return { dropped: 0, kept: 0, unlisted: [] };

  const failures = await tx
    .select({ path, file })
    .from(entries)
    .where(and(within(entries, true), eq(status, "failed"), isNull(format), isNull(statedNoteId)));
  const [failedFiles, failedWhole] = [
    new Set(failures.map((each) => each.file)),
    new Set(failures.map((each) => each.path)),
  ];
  const named = await tx
    .select({ source, noteId: statedNoteId })
    .from(entries)
    .where(
      and(within(entries, true), isAnyOf(statedNoteId, present(leftovers.map((each) => each.noteId)).map(plainId))),
    );
  const noteKey = (each: (typeof named)[number]) => `${each.source}\n${plainId(each.noteId ?? "")}`;
  const stillThere = new Set(named.map(noteKey));

  const isDocument = (each: (typeof leftovers)[number]) =>
    (each.format ?? each.documentId) !== null && each.status !== "attached";
  const lacking = leftovers.filter((each) => !stillThere.has(noteKey(each)));
  const unread = lacking.filter(
    (each) => (isDocument(each) || each.status === "attached") && liesIn(failedFiles, each.file),
  );
  // A feed writes over its file, and a note that it withdrew yesterday must not come back today.
  const withdrawals = lacking.filter((each) => each.status === "done" && !each.format);
  const staying = new Set([...unread, ...withdrawals]);
  await removeEntries(
    writer,
    leftovers.filter((each) => !staying.has(each)).map((each) => each.entryId),
  );

  const dropped = lacking.filter((each) => isDocument(each) && !staying.has(each));
  for (const [path, own] of groupBy(dropped, (each) => each.source)) {
    await tx
      .update(sources)
      .set({ dropped: own.length })
      .where(and(inBatch(sources, ref), eq(sources.path, path)));
  }
  const read = manifests.map((manifest) => manifest.path).filter((manifest) => !liesIn(failedWhole, manifest));
  const unlisted = await deleteManifestRows(
    writer,
    ref,
    and(within(manifestRows, false), isAnyOf(manifestRows.manifest, read))!,
  );
  return { dropped: dropped.length, kept: unread.filter(isDocument).length, unlisted };
}

/** Whether the file is one of these, or is in an archive that is. */
function liesIn(files: Set<string>, file: string): boolean {
  return file.split("/").some((_, index, steps) => files.has(steps.slice(0, index + 1).join("/")));
}
