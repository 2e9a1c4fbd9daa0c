import { groupBy, withFields } from "../../collections.ts";
import type { Hierarchy } from "../../timelines/occurrences/absorbVaguer.ts";
import { type FactMention, mergeFacts } from "../../timelines/occurrences/mergeFacts.ts";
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
export function factRows({ institution, patientId }: Patient, mentions: Mention[], hierarchy: Hierarchy) {
  const told = mentions.filter(isFact);
  const isReviewed = reviewedAmong(told);
  return mergeFacts(told, hierarchy).map((fact) =>
    withFields(fact, {
      institution,
      patientId,
      occurrenceId: fact.eventIds[0]!,
      reviewed: fact.eventIds.some(isReviewed),
    }),
  );
}

function reviewedAmong(told: Mention[]): (eventId: string) => boolean {
  const reviewed = new Set(told.filter((mention) => mention.verdict).map((mention) => mention.eventId));
  return (eventId) => reviewed.has(eventId);
}
