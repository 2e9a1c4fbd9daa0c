import { and, eq, getTableColumns } from "drizzle-orm";
import { groupBy } from "../../collections.ts";
import type { Hierarchy } from "../../timelines/occurrences/absorbVaguer.ts";
import { mergeFacts, topicOf } from "../../timelines/occurrences/mergeFacts.ts";
import { insertRows, isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { documents } from "../schema/documents.ts";
import { events, facts } from "../schema/timelines.ts";
import { storedHierarchy } from "./indexConcepts.ts";
import { reviewedAmong } from "./rebuildOccurrences.ts";
import type { DatedEvent, RemovedEvent } from "./results.ts";

export const isFact = ({ domain, patientId, reporting, conceptId }: RemovedEvent) =>
  domain !== null && patientId !== null && (!reporting || conceptId !== null);

/**
 * Merges again the facts of a patient that are akin to one that lost or gains a mention, so that upload order cannot
 * matter. The `removed` events have left their table, and the `added` ones are not in it yet.
 */
export async function rebuildFacts(writer: Writer, removed: RemovedEvent[], added: DatedEvent[]): Promise<void> {
  const { tx, institution } = writer;
  const touched = groupBy([...removed, ...added].filter(isFact), (event) => event.patientId!);
  if (touched.size === 0) return;
  const stored = await tx
    .select({ id: facts.occurrenceId, patientId: facts.patientId, topics: facts.topics })
    .from(facts)
    .where(and(isAnyOf(facts.patientId, touched.keys()), eq(facts.institution, institution)));
  const hierarchy = await storedHierarchy(writer, [
    ...[...touched.values()].flat().map(topicOf),
    ...stored.flatMap((fact) => fact.topics),
  ]);

  const stale = [...groupBy(stored, (fact) => fact.patientId)].flatMap(([patientId, theirs]) => {
    const merged = theirs.map((fact) => fact.topics);
    const akin = topicsAkinTo(touched.get(patientId)!.map(topicOf), merged, hierarchy);
    return theirs.filter((fact) => akin.has(fact.topics[0]!));
  });
  const kept = await takeStored(writer, stale);
  await insertRows(tx, facts, factRows([...kept, ...added], hierarchy));
}

export function factRows(told: DatedEvent[], hierarchy: Hierarchy) {
  const isReviewed = reviewedAmong(told);
  return [...groupBy(told.filter(isFact), (event) => event.patientId!)].flatMap(([patientId, mentions]) =>
    mergeFacts(mentions, hierarchy).map((fact) => ({
      ...fact,
      occurrenceId: fact.eventIds[0]!,
      institution: mentions[0]!.institution,
      patientId,
      reviewed: fact.eventIds.some(isReviewed),
    })),
  );
}

/** All that can be reached from these topics through broader and narrower ones, or ones that were `merged` before. */
export function topicsAkinTo(topics: string[], merged: string[][], hierarchy: Hierarchy): Set<string> {
  const theirs = new Set([...topics, ...merged.flat()]);
  const pairs = [
    ...merged.flatMap(([first, ...others]) => others.map((other) => [first!, other] as const)),
    ...[...theirs].flatMap((id) => hierarchy.ancestorsOf(id).map((above) => [id, above] as const)),
  ].filter(([, other]) => theirs.has(other));
  const neighbours = groupBy([...pairs, ...pairs.map(([a, b]) => [b, a] as const)], ([from]) => from);
  const akin = new Set(topics);
  for (const topic of akin) for (const [, next] of neighbours.get(topic) ?? []) akin.add(next);
  return akin;
}

/** Deletes these facts, and returns those of their mentions that are still stored. */
async function takeStored({ tx }: Writer, stale: { id: string }[]): Promise<DatedEvent[]> {
  if (stale.length === 0) return [];
  const ids = stale.map((fact) => fact.id);
  const deleted = await tx.delete(facts).where(isAnyOf(facts.occurrenceId, ids)).returning({ ids: facts.eventIds });
  return tx
    .select({ ...getTableColumns(events), noteDate: documents.createdAt })
    .from(events)
    .innerJoin(documents, eq(documents.documentId, events.documentId))
    .where(
      isAnyOf(
        events.eventId,
        deleted.flatMap((fact) => fact.ids),
      ),
    );
}
