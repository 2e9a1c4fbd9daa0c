import type {
  AllergyIntolerance,
  CodeableConcept,
  Condition,
  MedicationStatement,
  Observation,
  Procedure,
  Quantity,
} from "@medplum/fhirtypes";
import { standingOf } from "../../timelines/assertions/standing.ts";
import { exactValue } from "../exactValue.ts";
import type { FactRow } from "../storedResults.ts";
import { codingOf, fhirString, hl7Concept } from "./fhirElements.ts";
import {
  type Evidence,
  identityOf,
  type OccurrenceResource,
  occurrenceResource,
  timingOf,
} from "./occurrenceResource.ts";

type FactResource = (AllergyIntolerance | Condition | MedicationStatement | Observation | Procedure) & { id: string };

/** A fact of the patient, as the resource of its domain. What is denied, planned or a relative's is as for any event. */
export function factResource(fact: FactRow, evidence: Evidence): FactResource | OccurrenceResource | undefined {
  const coding = fact.conceptId ? [codingOf(fact.conceptId, fact.conceptName)] : undefined;
  const code = { coding, text: fhirString(fact.phrase) };
  const standing = standingOf(fact);
  if (fact.domain === "allergy") return allergy(fact, code, evidence);
  // Only a disease can be an unconfirmed Condition.
  if (standing === "suspected" && fact.domain !== "condition") return undefined;
  if (standing !== "happened" || fact.domain === "visit") return occurrenceResource(fact, evidence, code);

  const { patient: subject, sources, corrected } = evidence;
  const { day, period } = timingOf(fact);
  const end = fact.endDate ? dayAsKnown(fact.endDate, fact.endsWithin) : undefined;
  const common = { ...identityOf(fact, evidence), subject };
  // The date of a visit says that it held then, not that it began then.
  const start = fact.dateBasis === "document" ? undefined : day;
  const lasting = end ? { effectivePeriod: { start, end } } : { effectiveDateTime: day, effectivePeriod: period };

  switch (fact.domain) {
    case "condition":
      return {
        resourceType: "Condition",
        ...common,
        clinicalStatus: end || fact.ongoing ? hl7Concept("condition-clinical", end ? "resolved" : "active") : undefined,
        verificationStatus: corrected ? hl7Concept("condition-ver-status", "confirmed") : undefined,
        code,
        onsetDateTime: start,
        onsetPeriod: period,
        abatementDateTime: end,
        recordedDate: fact.firstMentioned ?? undefined,
        evidence: [{ detail: sources }],
      };
    case "drug":
      return {
        resourceType: "MedicationStatement",
        ...common,
        status: end ? "stopped" : fact.ongoing ? "active" : "completed",
        medicationCodeableConcept: code,
        ...lasting,
        dateAsserted: fact.lastMentioned ?? undefined,
        dosage: dosageOf(fact),
        derivedFrom: sources,
      };
    case "procedure":
      return {
        resourceType: "Procedure",
        ...common,
        status: "completed",
        code,
        performedDateTime: day,
        performedPeriod: period,
        report: sources,
      };
    case "measurement":
    case "habit": {
      const valueQuantity = quantityOf(fact);
      const result = valueQuantity
        ? { valueQuantity }
        : { valueString: fact.amount ? fhirString(fact.amount) : undefined };
      return {
        resourceType: "Observation",
        ...common,
        status: corrected ? "final" : "preliminary",
        category: fact.domain === "habit" ? [hl7Concept("observation-category", "social-history")] : undefined,
        code,
        ...lasting,
        ...(fact.domain === "habit" ? { valueCodeableConcept: { text: fact.ongoing ? "Current" : "Past" } } : result),
        derivedFrom: sources,
      };
    }
  }
}

const ALLERGY_STATUS = { happened: undefined, suspected: "unconfirmed", denied: "refuted" };

function allergy(fact: FactRow, code: CodeableConcept, evidence: Evidence): FactResource | undefined {
  const standing = standingOf(fact);
  if (standing !== "happened" && standing !== "suspected" && standing !== "denied") return undefined;
  const status = ALLERGY_STATUS[standing];
  return {
    resourceType: "AllergyIntolerance",
    ...identityOf(fact, evidence),
    clinicalStatus: hl7Concept("allergyintolerance-clinical", standing === "denied" ? "inactive" : "active"),
    verificationStatus: status ? hl7Concept("allergyintolerance-verification", status) : undefined,
    code,
    patient: evidence.patient,
    recordedDate: fact.firstMentioned ?? undefined,
  };
}

function quantityOf(fact: FactRow): Quantity | undefined {
  const exact = exactValue(fact);
  return (
    exact && { ...exact, ...(fact.unit && { unit: fact.unit, system: "http://unitsofmeasure.org", code: fact.unit }) }
  );
}

function dosageOf(fact: FactRow): MedicationStatement["dosage"] {
  const { amount, route, frequency } = fact;
  if (!amount && !route && !frequency) return undefined;
  const dose = quantityOf(fact);
  return [
    {
      text: fhirString([amount, route, frequency].filter(Boolean).join(", ")),
      timing: frequency ? { code: { text: frequency } } : undefined,
      route: route ? { text: route } : undefined,
      doseAndRate: dose && !dose.comparator ? [{ doseQuantity: dose }] : undefined,
    },
  ];
}

/** Cut to the month or the year where its bounds say no more. */
function dayAsKnown(day: string, { first, last }: FactRow["endsWithin"]): string {
  if (first === null || last === null || first === last) return day;
  return day.slice(0, first.slice(0, 7) === last.slice(0, 7) ? 7 : 4);
}
