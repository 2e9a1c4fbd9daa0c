import type { CodeableConcept, Reference } from "@medplum/fhirtypes";

/** A FHIR string holds no control characters, and FHIR has no empty strings. */
export const fhirString = (text: string) => text.replace(/[\s\p{Cc}]+/gu, " ").trim() || "\uFFFD";

/** Nor has it empty arrays. */
export const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

export const urnOf = (id: string) => `urn:uuid:${id}`;

export const referenceTo = (id: string): Reference<never> => ({ reference: urnOf(id) });

export function hl7Concept(system: string, code: string): CodeableConcept {
  return { coding: [{ system: `http://terminology.hl7.org/CodeSystem/${system}`, code }] };
}
