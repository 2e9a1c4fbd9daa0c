import { present, slices } from "../../collections.ts";
import { isAnyOf } from "../db/bulk.ts";
import { markChanged, type Writer } from "../db/writer.ts";
import { markThinned } from "../queue/chunks.ts";
import { forgetResults } from "../results/forgetResults.ts";
import { entries } from "../schema/intake.ts";
import { pairLabelFiles } from "./pairLabelFiles.ts";

/** Bounds the events that are in memory at once. */
const PAGE = 1000;

/** Removes entries with their results. Returns the documents of which no copy is left. */
export async function removeEntries(writer: Writer, entryIds: string[]): Promise<string[]> {
  const gone: string[] = [];
  for (const page of slices(entryIds, PAGE)) {
    const { entryId, documentId, chunk, stem, kind, batch, withdraws } = entries;
    const removed = await writer.tx
      .delete(entries)
      .where(isAnyOf(entryId, page))
      .returning({ entryId, documentId, chunk, stem, kind, batch, withdraws });
    markThinned(writer, removed);
    markChanged(writer, removed);
    gone.push(...(await forgetResults(writer, removed)));
    await pairLabelFiles(writer, present(removed.map((entry) => entry.stem)));
  }
  return gone;
}
