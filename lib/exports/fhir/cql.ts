import type { Coded, Criteria, FactTest, Period, Test, ValueTest } from "../../guidelines/criteria/criteria.ts";
import { comparisonsOf } from "../../guidelines/criteria/describeTest.ts";
import { type Formula, foldFormula, writeFormula } from "../../guidelines/logic/formula.ts";
import type { Domain } from "../../terminology/domains.ts";
import { codingOf, fhirString } from "./fhirElements.ts";

// CQL over the resources of factResource.ts. Its null is our unknown, with the same truth tables.

const quoted = (text: string, mark: string) =>
  mark + fhirString(text).replace(/["'\\]/g, (each) => (each === mark || each === "\\" ? `\\${each}` : each)) + mark;
const string = (text: string) => quoted(text, "'");
const number = (value: number) => value.toFixed(8).replace(/\.?0+$/, "");
const duration = ({ count, unit }: Period) => `${number(count)} ${unit}s`;

function codeOf({ id }: Coded): string {
  const { system, code } = codingOf(id, null);
  return `Code { system: ${string(system!)}, code: ${string(code!)} }`;
}

const isCoded = (element: string, concept: Coded) => `exists (${element}.coding C where C ~ ${codeOf(concept)})`;
const isKindOf = (element: string, concept: Coded) =>
  `exists (${element}.coding C where FHIRHelpers.ToCode(C).subsumedBy(${codeOf(concept)}))`;
const dated = (element: string) =>
  `Coalesce((${element} as FHIR.dateTime).value, (${element} as FHIR.Period).start.value)`;

interface Resource {
  type: string;
  code: string;
  start: string;
  /** What it takes to have happened, to hold now, and to have ended. */
  real?: string;
  present?: string;
  stopped?: string;
}

const status = (element: string, code: string) => `exists (R.${element}.coding S where S.code.value = '${code}')`;
const OBSERVATION = {
  type: "Observation",
  code: "R.code",
  start: dated("R.effective"),
  real: "(R.value as FHIR.boolean).value is not false",
};

const RESOURCES: Record<Domain, Resource> = {
  condition: {
    type: "Condition",
    code: "R.code",
    start: dated("R.onset"),
    real: `not ${status("verificationStatus", "unconfirmed")}`,
    present: "R.abatement is null",
    stopped: "R.abatement is not null",
  },
  drug: {
    type: "MedicationStatement",
    code: "(R.medication as FHIR.CodeableConcept)",
    start: dated("R.effective"),
    present: "R.status.value = 'active'",
    stopped: "R.status.value = 'stopped'",
  },
  procedure: { type: "Procedure", code: "R.code", start: dated("R.performed") },
  allergy: {
    type: "AllergyIntolerance",
    code: "R.code",
    start: "R.recordedDate.value",
    real: `not ${status("verificationStatus", "refuted")}`,
  },
  habit: {
    ...OBSERVATION,
    present: "(R.value as FHIR.CodeableConcept).text.value = 'Current'",
    stopped: "(R.value as FHIR.CodeableConcept).text.value = 'Past'",
  },
  measurement: OBSERVATION,
  visit: OBSERVATION,
};

const PLANNED: Resource = { type: "ServiceRequest", code: "R.code", start: dated("R.occurrence") };
const FAMILY: Resource = { type: "FamilyMemberHistory", code: "First(R.condition).code", start: "R.date.value" };

const exists = (type: string, demands: (string | false | undefined)[]) =>
  `exists ([${type}] R where ${demands.filter(Boolean).join(" and ")})`;

function factCql({ concept, domain, standing, qualifiers, within, before, lasting }: FactTest): string {
  const { type, code, start, real, present, stopped } =
    standing === "planned" ? PLANNED : standing === "family" ? FAMILY : RESOURCES[domain];
  const affirmed = exists(type, [
    isKindOf(code, concept),
    standing !== "suspected" && real,
    standing === "present" && !within && present,
    standing === "stopped" && (stopped ?? "false"),
    ...(qualifiers?.toLowerCase().split(" ") ?? []).map(
      (word) => `PositionOf(${string(word)}, Lower(${code}.text.value)) >= 0`,
    ),
    within && `${start} >= Now() - ${duration(within)}`,
    before && `${start} <= Now() - ${duration(before)}`,
    ...(lasting ? comparisonsOf(lasting) : []).map(
      ([operator, days]) => `(days between ${start} and Now()) ${operator} ${number(days)}`,
    ),
  ]);
  const denials = [
    domain === "allergy"
      ? exists(type, [isCoded(code, concept), status("verificationStatus", "refuted")])
      : standing !== "family" &&
        exists("Observation", [isCoded("R.code", concept), "(R.value as FHIR.boolean).value is false"]),
    standing === "present" && !within && stopped && exists(type, [isKindOf(code, concept), stopped]),
  ].filter(Boolean);
  return `(if ${affirmed} then true else ${denials.length > 0 ? `if ${denials.join(" or ")} then false else ` : ""}null)`;
}

function valueCql({ concept, bounds, unit, result, within }: ValueTest): string {
  const recent = within ? ` and ${dated("R.effective")} >= Now() - ${duration(within)}` : "";
  const latest = `Last([Observation] R where ${isCoded("R.code", concept)} and R.value is not null${recent} sort by ${dated("effective")}).value`;
  if (!bounds) return `(Lower((${latest} as FHIR.string).value) = ${string(result!)})`;
  const value = unit
    ? `FHIRHelpers.ToQuantity(${latest} as FHIR.Quantity)`
    : `(${latest} as FHIR.Quantity).value.value`;
  const threshold = (limit: number) => (unit ? `${number(limit)} ${string(unit)}` : number(limit));
  return `(${comparisonsOf(bounds)
    .map(([operator, limit]) => `${value} ${operator} ${threshold(limit)}`)
    .join(" and ")})`;
}

const age = (operator: string, { count, unit }: Period) =>
  `AgeIn${unit[0]!.toUpperCase()}${unit.slice(1)}s() ${operator} ${number(count)}`;

function testCql(test: Test): string {
  switch (test.kind) {
    case "fact":
      return factCql(test);
    case "value":
      return valueCql(test);
    case "age":
      return [test.from && age(">=", test.from), test.below && age("<", test.below)].filter(Boolean).join(" and ");
    case "sex":
      return `Patient.gender.value = '${test.sex}'`;
    case "other":
      // The name of an expression that an implementer has yet to define.
      return quoted(test.words, '"');
  }
}

export function writeCql(criteria: Criteria): string {
  const written = foldFormula<Test, Formula<string>>(criteria, {
    and: (and) => (and.length > 0 ? { and } : { condition: "true" }),
    or: (or) => ({ or }),
    not: (not) => ({ not }),
    condition: (test) => ({ condition: testCql(test) }),
  });
  return writeFormula(written, { and: "and", or: "or", not: () => "not", condition: (cql) => cql });
}
