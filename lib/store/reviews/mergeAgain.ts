import { and, eq, getTableColumns, or } from "drizzle-orm";
import type { Hierarchy } from "../../timelines/occurrences/absorbVaguer.ts";
import { topicOf } from "../../timelines/occurrences/mergeFacts.ts";
import { isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { storedHierarchy } from "../results/indexConcepts.ts";
import { factRows, isFact, topicsAkinTo } from "../results/rebuildFacts.ts";
import { occurrenceRows } from "../results/rebuildOccurrences.ts";
import type { DatedEvent, DescribedConcept, EventRow } from "../results/results.ts";
import { documents } from "../schema/documents.ts";
import { events, facts } from "../schema/timelines.ts";

export interface EventChanges {
  removed: EventRow[];
  added: DatedEvent[];
  /** Those of the added events, which may not be stored yet. */
  concepts: DescribedConcept[];
}

/** The occurrences and facts of a patient that go, and those that come, if these events change. It only reads. */
export async function mergeAgain(writer: Writer, patientId: string, { removed, added, concepts }: EventChanges) {
  const { tx, institution } = writer;
  const theirs = (table: typeof events | typeof facts) =>
    and(eq(table.patientId, patientId), eq(table.institution, institution));
  const touched = [...removed, ...added];
  const [phraseKeys, topics] = [touched.map((event) => event.phraseKey), touched.filter(isFact).map(topicOf)];

  const stored = await tx
    .select({ id: facts.occurrenceId, topics: facts.topics, eventIds: facts.eventIds })
    .from(facts)
    .where(theirs(facts));
  const merged = stored.map((fact) => fact.topics);
  const hierarchy = await hierarchyOf(writer, [...topics, ...merged.flat()], concepts);
  const akin = topicsAkinTo(topics, merged, hierarchy);
  const stale = stored.filter((fact) => akin.has(fact.topics[0]!));
  const inStale = new Set(stale.flatMap((fact) => fact.eventIds));

  const read = await tx
    .select({ ...getTableColumns(events), noteDate: documents.createdAt })
    .from(events)
    .innerJoin(documents, eq(documents.documentId, events.documentId))
    .where(or(isAnyOf(events.eventId, inStale), and(isAnyOf(events.phraseKey, phraseKeys), theirs(events))));
  const kept = read.filter(({ eventId }) => !removed.some((event) => event.eventId === eventId));
  return {
    occurrences: {
      gone: phraseKeys,
      rows: occurrenceRows([...kept.filter((event) => phraseKeys.includes(event.phraseKey)), ...added]),
    },
    facts: {
      gone: stale.map((fact) => fact.id),
      rows: factRows([...kept.filter((event) => inStale.has(event.eventId)), ...added], hierarchy),
    },
  };
}

async function hierarchyOf(writer: Writer, ids: string[], concepts: DescribedConcept[]): Promise<Hierarchy> {
  const stored = await storedHierarchy(writer, ids);
  const described = new Map(concepts.map((concept) => [concept.conceptId, concept]));
  const wanted = new Set(ids);
  return {
    ancestorsOf: (id) =>
      described
        .get(id)
        ?.ancestorIds.filter((above) => wanted.has(above))
        .sort() ?? stored.ancestorsOf(id),
    isGeneral: (id) => described.get(id)?.general ?? stored.isGeneral(id),
  };
}
