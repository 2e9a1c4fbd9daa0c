import { getTableColumns, sql } from "drizzle-orm";
import { insertRows, isAnyOf, replacing } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { documents } from "../schema/documents.ts";
import { events } from "../schema/timelines.ts";
import { indexPhrases } from "./indexPhrases.ts";
import { rebuildOccurrences } from "./rebuildOccurrences.ts";
import type { ContentRows, Results } from "./results.ts";
import { CONTENT_TABLES } from "./results.ts";

/** Clears the contents of the `stale` documents, then stores `fresh` ones, with all that is derived from events. */
export async function replaceResults(writer: Writer, stale: string[], fresh: Results[]): Promise<void> {
  const { tx } = writer;
  const removed = stale.length > 0 ? await deleteContents(writer, stale) : [];
  const { documentId, serial, ...replaced } = getTableColumns(documents);
  await insertRows(
    tx,
    documents,
    fresh.map((results) => results.document),
    sql`on conflict (document_id) do update set ${replacing(Object.keys(replaced))}`,
  );
  // Before the fresh events go in, so that they need not be read back.
  await rebuildOccurrences(writer, removed, fresh);
  for (const name of Object.keys(CONTENT_TABLES) as (keyof ContentRows)[]) {
    await insertRows(
      tx,
      CONTENT_TABLES[name],
      fresh.flatMap((results): ContentRows[typeof name][number][] => results.contents[name] ?? []),
    );
  }
  await indexPhrases(
    writer,
    removed,
    fresh.flatMap((results) => results.contents.events ?? []),
  );
}

async function deleteContents({ tx }: Writer, documentIds: string[]) {
  const removed = await tx
    .delete(events)
    .where(isAnyOf(events.documentId, documentIds))
    .returning({ patientId: events.patientId, phraseKey: events.phraseKey });
  for (const table of Object.values(CONTENT_TABLES)) {
    if (table !== events) await tx.delete(table).where(isAnyOf(table.documentId, documentIds));
  }
  return removed;
}
