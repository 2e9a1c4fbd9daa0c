import type {
  Annotation,
  CodeableConcept,
  Condition,
  FamilyMemberHistory,
  Observation,
  Period,
  Reference,
  ServiceRequest,
} from "@medplum/fhirtypes";
import { standingOf } from "../../timelines/assertions/standing.ts";
import type { EventDates } from "../../timelines/timeline.ts";
import type { TimelineRow } from "../storedResults.ts";
import { fhirString, hl7Concept } from "./fhirElements.ts";

export interface Evidence {
  patient: Reference<never>;
  /** The notes that tell it. */
  sources: Reference<never>[];
  sentences: Annotation[];
  /** Every mention comes from people's labels. */
  corrected: boolean;
}

export type OccurrenceResource = (Observation | Condition | ServiceRequest | FamilyMemberHistory) & { id: string };

/** Undefined for what FHIR could only overstate: suppositions, and anything doubtful that is also denied or to come. */
export function occurrenceResource(
  row: Omit<TimelineRow, "endDate">,
  evidence: Evidence,
  code: CodeableConcept = { text: fhirString(row.phrase) },
): OccurrenceResource | undefined {
  const { patient, sources, corrected } = evidence;
  const common = identityOf(row, evidence);
  const { day, period } = timingOf(row);
  const standing = standingOf(row);
  const actual = row.modality === "ACTUAL";

  if (standing === "happened" || (standing === "denied" && actual && !row.planned)) {
    return {
      resourceType: "Observation",
      ...common,
      status: corrected ? "final" : "preliminary",
      code,
      subject: patient,
      effectiveDateTime: day,
      effectivePeriod: period,
      valueBoolean: standing === "happened",
      interpretation: standing === "denied" ? [hl7Concept("v3-ObservationInterpretation", "NEG")] : undefined,
      derivedFrom: sources,
    };
  }
  if (standing === "suspected") {
    return {
      resourceType: "Condition",
      ...common,
      verificationStatus: hl7Concept("condition-ver-status", "unconfirmed"),
      code,
      subject: patient,
      // The date of the visit is when it was suspected, not when it began.
      ...(row.dateBasis === "document" ? { recordedDate: day } : { onsetDateTime: day, onsetPeriod: period }),
      evidence: [{ detail: sources }],
    };
  }
  if (standing === "planned" && actual) {
    return {
      resourceType: "ServiceRequest",
      ...common,
      status: "unknown",
      intent: "plan",
      code,
      subject: patient,
      occurrenceDateTime: day,
      occurrencePeriod: period,
      supportingInfo: sources,
    };
  }
  if (standing === "others" && actual && row.polarity === "POS" && !row.planned) {
    return {
      resourceType: "FamilyMemberHistory",
      ...common,
      status: "partial",
      patient,
      relationship: { text: "Someone other than the patient: see the note" },
      reasonReference: sources,
      condition: [{ code }],
    };
  }
  return undefined;
}

export function identityOf(
  { eventIds, conflicting }: Pick<TimelineRow, "eventIds" | "conflicting">,
  { sentences }: Evidence,
) {
  const conflict = { text: "Another note may tell of this same occurrence with a different date." };
  return { id: eventIds[0]!, note: conflicting ? [...sentences, conflict] : sentences };
}

const DIGITS = { day: 10, week: 10, month: 7, year: 4 };

/** Its start, no more exact than it is known: a day, a month or a year if it falls in one, else its bounds. */
export function timingOf({ bestDate, datePrecision, startsWithin }: Omit<EventDates, "endDate">): {
  day?: string;
  period?: Period;
} {
  if (bestDate === null || datePrecision === null) return {};
  const { first, last } = startsWithin;
  const day = bestDate.slice(0, DIGITS[datePrecision]);
  if (first === null || last === null) return { day: datePrecision === "week" ? day.slice(0, DIGITS.month) : day };
  return first.startsWith(day) && last.startsWith(day) ? { day } : { period: { start: first, end: last } };
}
