import { indexStructureDefinitionBundle, validateResource } from "@medplum/core";
import { readJson } from "@medplum/definitions";
import { expect } from "vitest";

const resourcesIn = (...names) =>
  names.flatMap((name) => readJson(`fhir/r4/${name}.json`).entry.map((entry) => entry.resource));

const structures = resourcesIn("profiles-types", "profiles-resources").filter(
  (each) => each.resourceType === "StructureDefinition",
);
indexStructureDefinitionBundle(structures);
const elements = new Map(structures.flatMap(({ snapshot }) => snapshot?.element ?? []).map((each) => [each.id, each]));
const terminology = new Map(resourcesIn("valuesets", "v3-codesystems").map((each) => [each.url, each]));

const codesUnder = (concepts = []) => concepts.flatMap(({ code, concept }) => [code, ...codesUnder(concept)]);

/** Every "system code" of a value set. None for languages and media types, whose lists are not FHIR's. */
function membersOf(url) {
  const included = terminology.get(url?.split("|")[0])?.compose?.include ?? [];
  return included.flatMap(({ system, concept }) =>
    codesUnder(concept ?? terminology.get(system)?.concept).map((code) => ({ system, code })),
  );
}

/** Medplum's validator does not check codes, so each is looked up in the value set that its element is bound to. */
function checkCodes(value, path) {
  for (const [name, content] of Object.entries(value)) {
    const element = elements.get(`${path}.${name}`);
    if (!element) continue;
    const type = element.type?.[0].code;
    const inner = element.contentReference?.slice(1) ?? (type === "BackboneElement" ? element.id : type);
    const members = membersOf(element.binding?.valueSet);
    expect(content, element.id).not.toEqual([]);
    for (const item of [content].flat()) {
      if (type === "code" && members.length > 0)
        expect(
          members.map(({ code }) => code),
          element.id,
        ).toContain(item);
      // Where FHIR's value set is only an example, a code may come from any system.
      const isBound = (coding) => element.binding?.strength !== "example" || coding.system.includes("hl7.org");
      for (const coding of item.coding?.filter(isBound) ?? []) expect(members, element.id).toContainEqual(coding);
      if (typeof item === "object") checkCodes(item, item.resourceType ?? inner);
    }
  }
}

/** Checks a resource against the definitions of FHIR R4: its structure, its invariants and its codes. */
export function expectValidFhir(resource) {
  // A reference by urn:uuid has no type in it for the validator to check.
  const issues = validateResource(resource).filter((issue) => !/Invalid reference/.test(issue.details?.text));
  expect(issues).toEqual([]);
  checkCodes(resource, resource.resourceType);
}
