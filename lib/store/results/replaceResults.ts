import { getTableColumns, sql } from "drizzle-orm";
import { present, withFields } from "../../collections.ts";
import { insertRows, isAnyOf, replacing } from "../db/bulk.ts";
import { copyRows } from "../db/copyRows.ts";
import { lockVocabulary } from "../db/locks.ts";
import type { Writer } from "../db/writer.ts";
import { type EndingChunk, mergePatients } from "../merging/mergePatients.ts";
import { documents } from "../schema/documents.ts";
import { events, LONG_NOTE_CHARACTERS } from "../schema/timelines.ts";
import { pruneConcepts, storeConcepts } from "./indexConcepts.ts";
import { listPhrases, prunePhrases, unlistedPhrases } from "./indexPhrases.ts";
import { CONTENT_TABLES, type ContentRows, type EventChanges, type Results } from "./results.ts";

/** Clears the contents of the `stale` documents, then stores `fresh` ones, with all that is derived from events. */
export async function replaceResults(
  writer: Writer,
  stale: string[],
  fresh: Results[],
  chunk?: EndingChunk,
): Promise<void> {
  const { tx } = writer;
  const removed = stale.length > 0 ? await deleteContents(writer, stale) : [];
  const { documentId, serial, ...replaced } = getTableColumns(documents);
  await insertRows(
    tx,
    documents,
    fresh.map((results) => results.document),
    sql`on conflict (document_id) do update set ${replacing(Object.keys(replaced))}`,
  );
  for (const name of Object.keys(CONTENT_TABLES) as (keyof ContentRows)[]) {
    const holders = fresh.filter(({ document }) => name !== "sentences" || document.text.length > LONG_NOTE_CHARACTERS);
    await copyRows(
      writer,
      CONTENT_TABLES[name],
      holders.flatMap((results): ContentRows[typeof name][number][] => results.contents[name] ?? []),
    );
  }
  const changes = {
    removed,
    added: fresh.flatMap(({ document, contents }) =>
      (contents.events ?? []).map((event) => withFields(event, { noteDate: document.createdAt })),
    ),
    concepts: [...new Map(fresh.flatMap(({ concepts }) => concepts).map((each) => [each.conceptId, each])).values()],
  };
  // What other writers may wait for comes last, so that it is locked for the shortest time.
  await mergePatients(writer, changes, chunk);
  await indexVocabulary(writer, changes);
}

async function indexVocabulary(writer: Writer, { removed, added, concepts }: EventChanges): Promise<void> {
  const phrases = new Set(added.map((event) => event.phraseKey));
  const lostPhrases = removed.map((event) => event.phraseKey).filter((key) => !phrases.has(key));
  const inUse = new Set(concepts.map((concept) => concept.conceptId));
  const unused = (ids: string[]) => ids.filter((id) => !inUse.has(id));
  const lostConcepts = unused(present(removed.map((event) => event.conceptId)));
  await lockVocabulary(writer, { pruning: lostPhrases.length + lostConcepts.length > 0 });
  const newPhrases = await unlistedPhrases(writer, phrases);
  const formerAncestors = await storeConcepts(writer, concepts);
  await listPhrases(writer, newPhrases);
  await prunePhrases(writer, lostPhrases);
  await pruneConcepts(writer, [...lostConcepts, ...unused(formerAncestors)]);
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
