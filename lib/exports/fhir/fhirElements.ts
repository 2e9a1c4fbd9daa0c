import type { CodeableConcept, Coding, Reference } from "@medplum/fhirtypes";

/** A FHIR string holds no control characters, and FHIR has no empty strings. */
export const fhirString = (text: string) => text.replace(/[\s\p{Cc}]+/gu, " ").trim() || "\uFFFD";

/** Nor has it empty arrays. */
export const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

export const urnOf = (id: string) => `urn:uuid:${id}`;

export const referenceTo = (id: string): Reference<never> => ({ reference: urnOf(id) });

export function hl7Concept(system: string, code: string): CodeableConcept {
  return { coding: [{ system: `http://terminology.hl7.org/CodeSystem/${system}`, code }] };
}

/** MeSH's own system for its ids; ours for `CS:` ids and an institution's. */
export function codingOf(conceptId: string, name: string | null): Coding {
  const display = name ? fhirString(name) : undefined;
  return conceptId.startsWith("MESH:")
    ? { system: "https://www.nlm.nih.gov/mesh", code: conceptId.slice("MESH:".length), display }
    : { system: "urn:chronoscope:concepts", code: fhirString(conceptId), display };
}
