import { and, eq } from "drizzle-orm";
import { topicsAkinTo } from "../../timelines/occurrences/families.ts";
import { topicOf } from "../../timelines/occurrences/mergeFacts.ts";
import type { Writer } from "../db/writer.ts";
import { factRows, isFact, occurrenceRows } from "../merging/mergedRows.ts";
import { readMentions } from "../merging/readMentions.ts";
import { hierarchyOf } from "../results/indexConcepts.ts";
import type { EventChanges, EventRow } from "../results/results.ts";
import { facts } from "../schema/timelines.ts";

/** The occurrences and facts of a patient that go, and those that come, if these events change. It only reads. */
export async function mergeAgain(
  writer: Writer,
  patientId: string,
  { removed, added, concepts }: Omit<EventChanges, "removed"> & { removed: EventRow[] },
) {
  const { tx, institution } = writer;
  const touched = [...removed, ...added];
  const phraseKeys = new Set(touched.map((event) => event.phraseKey));
  const touchedTopics = touched.filter(isFact).map(topicOf);

  const stored = await tx
    .select({ id: facts.occurrenceId, topics: facts.topics })
    .from(facts)
    .where(and(eq(facts.patientId, patientId), eq(facts.institution, institution)));
  const merged = stored.map((fact) => fact.topics);
  const hierarchy = await hierarchyOf(writer, [...touchedTopics, ...merged.flat()], concepts);
  const topics = topicsAkinTo(touchedTopics, merged, hierarchy);

  const read = await readMentions(writer, [{ patientId, whole: false, phraseKeys, topics, exceptNotes: new Set() }]);
  const gone = new Set(removed.map((event) => event.eventId));
  const mentions = [...(read.get(patientId) ?? []).filter(({ eventId }) => !gone.has(eventId)), ...added];
  const patient = { institution, patientId };
  return {
    occurrences: {
      gone: [...phraseKeys],
      rows: occurrenceRows(
        patient,
        mentions.filter((each) => phraseKeys.has(each.phraseKey)),
      ),
    },
    facts: {
      gone: stored.filter((fact) => topics.has(fact.topics[0]!)).map((fact) => fact.id),
      rows: factRows(
        patient,
        mentions.filter((each) => topics.has(topicOf(each))),
        hierarchy,
      ),
    },
  };
}
