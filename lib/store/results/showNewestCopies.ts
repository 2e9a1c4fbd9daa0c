import { isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { possibleCopies } from "../intake/possibleCopies.ts";
import type { EndingChunk } from "../merging/mergePatients.ts";
import { requeue } from "../queue/requeue.ts";
import { documents } from "../schema/documents.ts";
import { replaceResults } from "./replaceResults.ts";
import type { Results } from "./results.ts";

export interface Shown {
  /** Of the documents that were stored, replaced or dropped. */
  textHashes: string[];
  /** Documents of which no copy is left. */
  gone: string[];
}

/**
 * Makes each of these documents show its newest copy. Only that copy's results are stored, so one that comes to the
 * top without `fresh` results is extracted again.
 */
export async function showNewestCopies(
  writer: Writer,
  documentIds: string[],
  fresh: Results[] = [],
  chunk?: EndingChunk,
): Promise<Shown> {
  if (documentIds.length === 0 && !chunk) return { textHashes: [], gone: [] };
  const { tx } = writer;
  const shown = await tx
    .select({ documentId: documents.documentId, entryId: documents.entryId, textHash: documents.textHash })
    .from(documents)
    .where(isAnyOf(documents.documentId, documentIds));
  const { copiesOf, gone } = await possibleCopies(writer, documentIds, new Set(shown.map((row) => row.entryId)));

  const newest = new Set([...copiesOf.values()].map((copies) => copies[0]!));
  const stored = fresh.filter(({ document }) => newest.has(document.entryId));
  const storedIds = new Set(stored.map(({ document }) => document.documentId));
  const replaced = shown.filter(({ documentId }) => storedIds.has(documentId));
  const dropped = shown.filter(
    ({ documentId, entryId }) => !storedIds.has(documentId) && !copiesOf.get(documentId)?.includes(entryId),
  );
  const idsOf = (rows: { documentId: string }[]) => rows.map((row) => row.documentId);
  await replaceResults(writer, idsOf([...replaced, ...dropped]), stored, chunk);
  if (dropped.length > 0) await tx.delete(documents).where(isAnyOf(documents.documentId, idsOf(dropped)));

  const shownEntry = new Map(shown.map(({ documentId, entryId }) => [documentId, entryId]));
  const waiting = [...copiesOf].filter(([id, copies]) => !storedIds.has(id) && shownEntry.get(id) !== copies[0]);
  await requeue(
    writer,
    waiting.map(([, copies]) => copies[0]!),
  );
  return {
    textHashes: [...replaced, ...dropped, ...stored.map(({ document }) => document)].map((row) => row.textHash),
    gone,
  };
}
