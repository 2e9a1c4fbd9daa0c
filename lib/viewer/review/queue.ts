import { groupBy } from "../../collections.ts";
import type { CohortEvidence } from "../../store/read/cohorts/cohortRows.ts";

/** One step of a review: a mention to judge or, where a search asks for no fact, a patient whose notes are to be read. */
export interface Step {
  patientId: string;
  /** Among that patient's steps, from 0. */
  place: number;
  eventId?: string;
  /** The `number` of what it is evidence for. */
  asked?: number;
  reviewed: boolean;
}

/** Each patient's best mentions, or with `every` all their mentions. One that is evidence twice is judged once. */
export function stepsOf({ patients, mentions }: CohortEvidence, every: boolean): Step[] {
  const reviewed = new Set(mentions.filter((mention) => mention.reviewed).map(({ eventId }) => eventId));
  const byPatient = groupBy(mentions, ({ patientId }) => patientId);
  return patients.flatMap(({ patientId, best }): Step[] => {
    if (best.length === 0) return [{ patientId, place: 0, reviewed: false }];
    const evidence = every ? byPatient.get(patientId)! : best.map((eventId, index) => ({ eventId, asked: index + 1 }));
    return [...groupBy(evidence, ({ eventId }) => eventId)].map(([eventId, [first]], place) => ({
      patientId,
      place,
      eventId,
      asked: first!.asked,
      reviewed: reviewed.has(eventId),
    }));
  });
}

/**
 * The first step from this place on that has no verdict, or else the first before it. A verdict can take a mention or
 * its patient out of the cohort, so the place need not exist any more.
 */
export function nextToJudge(steps: Step[], patientId: string, place: number): Step | undefined {
  const open = steps.filter(({ reviewed }) => !reviewed);
  const from = Buffer.from(patientId);
  // Patients are in the order of their ids' bytes.
  return open.find((step) => (Buffer.from(step.patientId).compare(from) || step.place - place) >= 0) ?? open[0];
}
