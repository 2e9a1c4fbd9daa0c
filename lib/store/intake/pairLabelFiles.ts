import { groupBy } from "../../collections.ts";
import { isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { requeue } from "../queue/requeue.ts";
import { forgetResults } from "../results/forgetResults.ts";
import { entries } from "../schema/intake.ts";

/**
 * A text and its label files arrive in any order, and count as one document: the text. A label file with no text is
 * processed itself, and fails unless it holds one.
 */
export async function pairLabelFiles(writer: Writer, stems: string[]): Promise<void> {
  if (stems.length === 0) return;
  const { entryId, documentId, stem, format } = entries;
  const files = await writer.tx.select({ entryId, documentId, stem, format }).from(entries).where(isAnyOf(stem, stems));
  const groups = [...groupBy(files, (file) => file.stem).values()];
  const hasText = (group: typeof files) => group.some((file) => file.format !== "labels");
  const attached = groups.filter(hasText).flatMap((group) => group.filter((file) => file.format === "labels"));
  const attachedIds = new Set(attached.map((file) => file.entryId));

  await writer.tx
    .update(entries)
    .set({ status: "attached", error: null, chunk: null })
    .where(isAnyOf(entryId, attachedIds));
  await forgetResults(writer, attached);
  await requeue(
    writer,
    files.map((file) => file.entryId).filter((id) => !attachedIds.has(id)),
  );
}
