import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { groupBy, present } from "../../collections.ts";
import { mergeOccurrences } from "../../timelines/occurrences/mergeOccurrences.ts";
import { givenRows, insertRows, isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { documents } from "../schema/documents.ts";
import { events, occurrences } from "../schema/timelines.ts";
import type { DatedEvent, EventRow } from "./results.ts";

type Group = Pick<EventRow, "patientId" | "phraseKey">;

// A phrase key has no line break, so the pair cannot be confused with another.
const groupKey = ({ patientId, phraseKey }: Group) => `${phraseKey}\n${patientId}`;

/**
 * Merges again each phrase of a patient that lost or gains an event, from all its mentions, so that upload order cannot
 * matter. The `removed` events have left their table, and the `added` ones are not in it yet.
 */
export async function rebuildOccurrences(writer: Writer, removed: Group[], added: DatedEvent[]): Promise<void> {
  const kept = await takeStored(writer, [...removed, ...added]);
  await insertRows(writer.tx, occurrences, occurrenceRows([...kept, ...added]));
}

export function occurrenceRows(all: DatedEvent[]) {
  const told = all.filter(({ patientId, reporting }) => patientId !== null && !reporting);
  const isReviewed = reviewedAmong(told);
  return [...groupBy(told, groupKey).values()].flatMap((mentions) => {
    const { institution, patientId, phraseKey } = mentions[0]!;
    return mergeOccurrences(mentions).map((merged) => ({
      ...merged,
      institution,
      patientId: patientId!,
      phraseKey,
      reviewed: merged.eventIds.some(isReviewed),
    }));
  });
}

export function reviewedAmong(told: EventRow[]): (eventId: string) => boolean {
  const reviewed = new Set(told.filter((event) => event.verdict).map((event) => event.eventId));
  return (eventId) => reviewed.has(eventId);
}

/** Deletes the occurrences of these groups, and returns their stored events. */
async function takeStored({ tx, institution }: Writer, touched: Group[]): Promise<DatedEvent[]> {
  const patients = present(touched.map((group) => group.patientId));
  if (patients.length === 0) return [];
  // Most patients of a first load are new, and have nothing to look up.
  const known = await tx
    .selectDistinct({ patientId: occurrences.patientId })
    .from(occurrences)
    .where(and(isAnyOf(occurrences.patientId, patients), eq(occurrences.institution, institution)));
  const knownPatients = new Set<string | null>(known.map((row) => row.patientId));
  const groups = new Map(
    touched
      .filter((group) => knownPatients.has(group.patientId))
      .map(({ patientId, phraseKey }) => [groupKey({ patientId, phraseKey }), { patientId, phraseKey }]),
  );
  if (groups.size === 0) return [];

  // Subqueries that the planner cannot flatten: each group is one probe of an index, whatever the statistics say.
  const given = givenRows([...groups.values()], { patientId: "text", phraseKey: "text" });
  const inGroups = (table: typeof events | typeof occurrences, key: SQL) => sql`any(array(
    select found.key from ${given}, lateral (
      select ${key} as key from ${table} t
      where (t.patient_id, t.institution, t.phrase_key) = (given."patientId", ${institution}, given."phraseKey") offset 0
    ) found))`;
  await tx.delete(occurrences).where(sql`ctid = ${inGroups(occurrences, sql`t.ctid`)}`);
  return tx
    .select({ ...getTableColumns(events), noteDate: documents.createdAt })
    .from(events)
    .innerJoin(documents, eq(documents.documentId, events.documentId))
    .where(sql`${events.eventId} = ${inGroups(events, sql`t.event_id`)}`);
}
