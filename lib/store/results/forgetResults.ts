import { present } from "../../collections.ts";
import { isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { matchLabels } from "../intake/matchLabels.ts";
import { labels } from "../schema/documents.ts";
import { entries } from "../schema/intake.ts";
import { type Shown, showNewestCopies } from "./showNewestCopies.ts";

/** Takes back what was read from these entries: their results, their labels, and their place among a note's copies. */
export async function forgetResults(
  writer: Writer,
  read: { entryId: string; documentId: string | null; withdraws?: string[] | null }[],
): Promise<Shown["gone"]> {
  const ids = read.filter((entry) => entry.documentId !== null).map((entry) => entry.entryId);
  const touched = present(read.flatMap((entry) => [entry.documentId, ...(entry.withdraws ?? [])]));
  if (touched.length === 0) return [];
  await writer.tx
    .update(entries)
    .set({ documentId: null, readPatientId: null, conflict: false })
    .where(isAnyOf(entries.entryId, ids));
  await writer.tx.delete(labels).where(isAnyOf(labels.entryId, ids));
  const { textHashes, gone } = await showNewestCopies(writer, touched);
  await matchLabels(writer, textHashes);
  return gone;
}
