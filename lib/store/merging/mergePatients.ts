import { and, eq, sql } from "drizzle-orm";
import { groupBy, present } from "../../collections.ts";
import { topicsAkinTo } from "../../timelines/occurrences/families.ts";
import { topicOf } from "../../timelines/occurrences/mergeFacts.ts";
import { givenRows, isAnyOf } from "../db/bulk.ts";
import { copyRows } from "../db/copyRows.ts";
import { lockKeys } from "../db/locks.ts";
import type { Writer } from "../db/writer.ts";
import { hierarchyOf } from "../results/indexConcepts.ts";
import type { EventChanges } from "../results/results.ts";
import { facts, occurrences } from "../schema/timelines.ts";
import { factRows, isFact, occurrenceRows } from "./mergedRows.ts";
import { putOff, takePutOff, waitingInVain } from "./putOffMerging.ts";
import { readMentions, type Scope } from "./readMentions.ts";

/** A chunk of notes that is being stored. Merging may have waited for it, whether or not it has results. */
export interface EndingChunk {
  batch: string;
  patients: string[];
}

/**
 * Brings `occurrences` and `facts` into step with these changes, which `events` already shows. What lost or gained a
 * mention is merged again from all its mentions, so that upload order cannot matter.
 */
export async function mergePatients(writer: Writer, changes: EventChanges, chunk?: EndingChunk): Promise<void> {
  const losing = new Set(changes.removed.map((event) => event.patientId));
  const patients = present([
    ...new Set([...losing, ...changes.added.map((event) => event.patientId), ...(chunk?.patients ?? [])]),
  ]);
  if (patients.length === 0) return;
  await lockKeys(writer, "patients", patients);
  // No row may go on showing a mention that is gone.
  const mayWait = chunk?.patients.filter((id) => !losing.has(id));
  const waiting = chunk && (await putOff(writer, chunk.batch, mayWait!));
  await merge(
    writer,
    patients.filter((id) => !waiting?.has(id)),
    changes,
  );
}

/** For a writer that may have taken away the notes that some patient's merging waited for. */
export async function mergeOverdue(writer: Writer): Promise<void> {
  await merge(writer, await waitingInVain(writer), { removed: [], added: [], concepts: [] });
}

async function merge(writer: Writer, patients: string[], { removed, added, concepts }: EventChanges): Promise<void> {
  if (patients.length === 0) return;
  const { tx, institution } = writer;
  const whole = await takePutOff(writer, patients);
  const [removedOf, addedOf] = [byPatient(removed), byPatient(added)];
  const touchedOf = (id: string) => [...removedOf(id), ...addedOf(id)];
  const stored = await tx
    .select({ id: facts.occurrenceId, patientId: facts.patientId, topics: facts.topics })
    .from(facts)
    .where(and(isAnyOf(facts.patientId, patients), eq(facts.institution, institution)));
  const factsOf = byPatient(stored);
  const known = await hierarchyOf(
    writer,
    [...patients.flatMap(touchedOf).filter(isFact).map(topicOf), ...stored.flatMap((fact) => fact.topics)],
    concepts,
  );

  const scopes = patients.map((patientId): Scope => {
    const touched = touchedOf(patientId);
    const merged = factsOf(patientId).map((fact) => fact.topics);
    return {
      patientId,
      whole: whole.has(patientId),
      phraseKeys: new Set(touched.map((event) => event.phraseKey)),
      topics: topicsAkinTo(touched.filter(isFact).map(topicOf), merged, known),
      exceptNotes: new Set(addedOf(patientId).map((event) => event.documentId)),
    };
  });
  const kept = await readMentions(writer, scopes);
  // Mentions that were never merged may be of concepts that no stored fact has.
  const hierarchy =
    whole.size === 0 ? known : await hierarchyOf(writer, [...kept.values(), added].flat().map(topicOf), concepts);

  const rows = scopes.map(({ patientId, whole, phraseKeys, topics }) => {
    const mentions = [...(kept.get(patientId) ?? []), ...addedOf(patientId)];
    const patient = { institution, patientId };
    return {
      occurrences: occurrenceRows(
        patient,
        whole ? mentions : mentions.filter((each) => phraseKeys.has(each.phraseKey)),
      ),
      facts: factRows(patient, whole ? mentions : mentions.filter((each) => topics.has(topicOf(each))), hierarchy),
      staleFacts: factsOf(patientId).filter((fact) => whole || topics.has(fact.topics[0]!)),
    };
  });
  await deleteOccurrences(writer, scopes);
  const staleIds = rows.flatMap((each) => each.staleFacts.map((fact) => fact.id));
  await tx.delete(facts).where(isAnyOf(facts.occurrenceId, staleIds));
  await copyRows(
    writer,
    occurrences,
    rows.flatMap((each) => each.occurrences),
  );
  await copyRows(
    writer,
    facts,
    rows.flatMap((each) => each.facts),
  );
}

function byPatient<Row extends { patientId: string | null }>(rows: Row[]): (patientId: string) => Row[] {
  const groups = groupBy(rows, (row) => row.patientId);
  return (patientId) => groups.get(patientId) ?? [];
}

async function deleteOccurrences({ tx, institution }: Writer, scopes: Scope[]): Promise<void> {
  const given = givenRows(
    scopes.map(({ patientId, whole, phraseKeys }) => ({ patientId, whole, keys: [...phraseKeys] })),
    { patientId: "text", whole: "boolean", keys: "text[]" },
  );
  // A subquery that the planner cannot flatten: each patient is one probe of an index, whatever the statistics say.
  await tx.execute(sql`
    delete from ${occurrences} where ctid = any(array(
      select o.place from ${given}, lateral (
        select ctid as place, phrase_key from ${occurrences}
        where (patient_id, institution) = (given."patientId", ${institution}) offset 0) o
      where given.whole or o.phrase_key = any(given.keys)))`);
}
