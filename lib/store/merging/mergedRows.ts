import { groupBy, withFields } from "../../collections.ts";
import type { Hierarchy } from "../../timelines/occurrences/absorbVaguer.ts";
import { type FactMention, mergeFacts, topicOf } from "../../timelines/occurrences/mergeFacts.ts";
import { mergeOccurrences } from "../../timelines/occurrences/mergeOccurrences.ts";
import type { EventRow, RemovedEvent } from "../results/results.ts";

/** What merging reads of an event and its note. */
export type Mention = FactMention & Pick<EventRow, "reporting" | "verdict">;

export interface Patient {
  institution: string;
  patientId: string;
}

export const isFact = ({ domain, reporting, conceptId }: Omit<RemovedEvent, "patientId">) =>
  domain !== null && (!reporting || conceptId !== null);

/** From all the patient's mentions of some phrases. */
export function occurrenceRows({ institution, patientId }: Patient, mentions: Mention[]) {
  const told = mentions.filter(({ reporting }) => !reporting);
  const isReviewed = reviewedAmong(told);
  return [...groupBy(told, (mention) => mention.phraseKey)].flatMap(([phraseKey, alike]) =>
    mergeOccurrences(alike).map((merged) =>
      withFields(merged, { institution, patientId, phraseKey, reviewed: merged.eventIds.some(isReviewed) }),
    ),
  );
}

/** From all the patient's mentions of some topics, and of those akin to them. */
export function factRows(
  { institution, patientId }: Patient,
  mentions: Mention[],
  { ancestorsOf, isGeneral }: Hierarchy,
) {
  const told = mentions.filter(isFact);
  const isReviewed = reviewedAmong(told);
  // Merging counts ancestors. Only the patient's own count, so that no row depends on what else was in its chunk.
  const topics = new Set(told.map(topicOf));
  const above = new Map([...topics].map((id) => [id, ancestorsOf(id).filter((each) => topics.has(each))]));
  return mergeFacts(told, { ancestorsOf: (id) => above.get(id)!, isGeneral }).map((fact) =>
    withFields(fact, {
      institution,
      patientId,
      occurrenceId: fact.eventIds[0]!,
      reviewed: fact.eventIds.some(isReviewed),
    }),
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

function reviewedAmong(told: Mention[]): (eventId: string) => boolean {
  const reviewed = new Set(told.filter((mention) => mention.verdict).map((mention) => mention.eventId));
  return (eventId) => reviewed.has(eventId);
}
