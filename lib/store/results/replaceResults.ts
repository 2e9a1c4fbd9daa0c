import { getTableColumns, sql } from "drizzle-orm";
import { present } from "../../collections.ts";
import { insertRows, isAnyOf, replacing } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { documents } from "../schema/documents.ts";
import { events } from "../schema/timelines.ts";
import { pruneConcepts, storeConcepts } from "./indexConcepts.ts";
import { indexPhrases } from "./indexPhrases.ts";
import { rebuildFacts } from "./rebuildFacts.ts";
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
  const concepts = fresh.flatMap((results) => results.concepts);
  const formerAncestors = await storeConcepts(writer, concepts);
  const added = fresh.flatMap(({ document, contents }) =>
    (contents.events ?? []).map((event) => ({ ...event, noteDate: document.createdAt })),
  );
  // Before the fresh events go in, so that they need not be read back.
  await rebuildOccurrences(writer, removed, added);
  await rebuildFacts(writer, removed, added);
  for (const name of Object.keys(CONTENT_TABLES) as (keyof ContentRows)[]) {
    await insertRows(
      tx,
      CONTENT_TABLES[name],
      fresh.flatMap((results): ContentRows[typeof name][number][] => results.contents[name] ?? []),
    );
  }
  await indexPhrases(writer, removed, added);
  const inUse = new Set(concepts.map((concept) => concept.conceptId));
  const lost = [...present(removed.map((event) => event.conceptId)), ...formerAncestors];
  await pruneConcepts(
    writer,
    lost.filter((id) => !inUse.has(id)),
  );
}

async function deleteContents({ tx }: Writer, documentIds: string[]) {
  const { patientId, phraseKey, domain, conceptId, reporting } = events;
  const removed = await tx
    .delete(events)
    .where(isAnyOf(events.documentId, documentIds))
    .returning({ patientId, phraseKey, domain, conceptId, reporting });
  for (const table of Object.values(CONTENT_TABLES)) {
    if (table !== events) await tx.delete(table).where(isAnyOf(table.documentId, documentIds));
  }
  return removed;
}
