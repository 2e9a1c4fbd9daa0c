import { readableDay } from "../../documents/metadata/metadataDate.ts";
import { UsageError } from "../../errors.ts";
import type { EventRow } from "../../store/results/results.ts";
import type { Changes } from "../../store/reviews/review.ts";
import { conceptNamed } from "../../terminology/conceptNamed.ts";
import { DOMAINS, type Domain } from "../../terminology/domains.ts";
import type { Terminology } from "../../terminology/terminology.ts";
import { happened } from "../../timelines/assertions/happened.ts";
import { STATUSES, type Status, standingFor } from "../../timelines/assertions/status.ts";
import { conceptTraits } from "../../timelines/occurrences/conceptTraits.ts";
import type { Day } from "../../timelines/timeline.ts";
import { parseDay } from "../../timelines/times/calendar.ts";
import { daysOfValue } from "../../timelines/times/timeValues.ts";
import { placeInTime, placeOrUndate, startOfEvent } from "./placeInTime.ts";

export interface Corrections {
  /** An id, or any term that names it. */
  concept?: string | undefined;
  domain?: Domain | undefined;
  status?: Status | undefined;
  /** When it started: a day, "2023-03" or "2023". Null says that the note does not tell. */
  date?: string | null | undefined;
}

const LASTING = new Set<Domain | null>(["condition", "drug", "habit"]);
const PRECISIONS: Record<number, EventRow["datePrecision"]> = { 4: "year", 7: "month", 10: "day" };

/** Checks what a reviewer typed, and gives it in the form that is stored. */
export function changesOf({ concept, domain, status, date }: Corrections, terminology: Terminology): Changes {
  const named = concept === undefined ? undefined : conceptNamed(terminology, concept);
  if (concept !== undefined && !named) throw new UsageError("No concept has that name. Try a synonym, or an id.");
  if (domain && !DOMAINS.includes(domain)) throw new UsageError(`A domain is one of ${DOMAINS.join(", ")}.`);
  if (status && !STATUSES.includes(status)) throw new UsageError(`A status is one of ${STATUSES.join(", ")}.`);
  return {
    ...(named && { concept: named.id }),
    ...(domain && { domain }),
    ...(status && { status }),
    ...(date !== undefined && { date: date === null ? null : dateValue(date.trim()) }),
  };
}

function dateValue(typed: string): string {
  const value = /^[12]\d{3}(-\d\d)?$/.test(typed) ? typed : /\d{4}/.test(typed) && readableDay(typed, undefined);
  if (value && daysOfValue(value)) return value;
  throw new UsageError("Write a date that exists as YYYY-MM-DD, or a month as YYYY-MM, or a year.");
}

export function correctMention(was: EventRow, changes: Changes, terminology: Terminology, noteDate: Day | null) {
  let event = changes.concept || changes.domain ? withConcept(was, changes, terminology) : was;
  if (changes.status) {
    const endDate = changes.status === "stopped" ? event.endDate : null;
    event = { ...event, ...standingFor(changes.status, event), cue: null, endDate };
  }
  if (changes.date !== undefined) event = withDate(event, changes.date, noteDate);
  else if (event.docTimeRel !== was.docTimeRel || event.endDate !== was.endDate) {
    event = placeOrUndate(event, was.dateBasis === "stated" ? startOfEvent(was) : null, noteDate);
  }
  return { ...event, happened: happened({ ...event, domain: event.domain ?? undefined }) };
}

function withConcept(event: EventRow, changes: Changes, terminology: Terminology): EventRow {
  const concept = terminology.concept(changes.concept ?? event.conceptId ?? "");
  // An allergen's concept is a drug or a substance, whose own domain would say that it was given.
  const isAllergen = event.domain === "allergy" && (concept?.domain ?? "drug") === "drug";
  const domain = changes.domain ?? (isAllergen ? "allergy" : (concept?.domain ?? event.domain));
  if (!domain) throw new UsageError(`Say what kind of fact it is: ${DOMAINS.join(", ")}.`);
  return {
    ...event,
    domain,
    conceptId: concept?.id ?? null,
    conceptName: concept?.name ?? null,
    ...conceptTraits(terminology, { domain, concept }, event.phrase),
  };
}

function withDate(event: EventRow, date: string | null, noteDate: Day | null): EventRow {
  if (date === null) return placeOrUndate(event, null, noteDate);
  const days = daysOfValue(date)!;
  const beganEarlier = noteDate !== null && days.last < parseDay(noteDate) && event.docTimeRel === "OVERLAP";
  const docTimeRel = beganEarlier ? (LASTING.has(event.domain) ? "BEFORE/OVERLAP" : "BEFORE") : event.docTimeRel;
  const start = { days, datePrecision: PRECISIONS[date.length]!, dateBasis: "stated" } as const;
  const placed = placeInTime({ ...event, docTimeRel }, start, noteDate);
  if (placed) return placed;
  throw new UsageError(
    docTimeRel === "AFTER"
      ? `It was still to come in this note of ${noteDate}, so it cannot be earlier. Correct its status first.`
      : `That is after the note, of ${noteDate}. If it was still to come, correct its status to planned first.`,
  );
}
