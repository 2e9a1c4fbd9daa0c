import type { PlanDefinition, PlanDefinitionAction } from "@medplum/fhirtypes";
import { type Criteria, expandFormula, unanswerable } from "../../guidelines/criteria/criteria.ts";
import { PLAIN_NOTATION, writeFormula } from "../../guidelines/logic/formula.ts";
import { type Branch, nestScopes } from "../../guidelines/logic/nestScopes.ts";
import { wordingOf } from "../../guidelines/outline/wording.ts";
import type { StoredDocument, StoredTree } from "../storedResults.ts";
import { writeCql } from "./cql.ts";
import { fhirString, hl7Concept, unlessEmpty, urnOf } from "./fhirElements.ts";

const applicability = (description: string, criteria: Criteria): PlanDefinitionAction["condition"] => [
  { kind: "applicability", expression: { description, language: "text/cql", expression: writeCql(criteria) } },
];

/** An action for each test of a formula, which holds the actions that it governs. */
export function planDefinition(title: string, guideline: StoredDocument, tree: StoredTree): PlanDefinition {
  const wordsOf = (segment: number) => wordingOf(guideline.text, tree.segments[segment]!);

  function scopeAction({ test, members }: Branch): PlanDefinitionAction {
    const description = fhirString(writeFormula(test, { ...PLAIN_NOTATION, condition: wordsOf }));
    // A guideline that was stored before conditions were parsed has only their words.
    const criteria = expandFormula(
      test,
      (segment) => tree.segments[segment]!.criteria ?? unanswerable(wordsOf(segment), "no known term"),
    );
    return { title: description, condition: applicability(description, criteria), action: members.map(actionOf) };
  }

  function recommendationAction(segment: number): PlanDefinitionAction {
    const { id, leadIn, grade, section, page } = tree.segments[segment]!;
    const place = [section, page && `page ${page}`].filter(Boolean).join(", ");
    const remarks = Object.entries({ Grade: grade, Source: place }).flatMap(([label, words]) =>
      words
        ? [{ type: label === "Grade" ? "justification" : "citation", label, display: fhirString(words) } as const]
        : [],
    );
    return {
      id,
      // Without its "Do not offer:", an item would say the opposite of the guideline.
      description: fhirString(`${leadIn ?? ""} ${wordsOf(segment)}`),
      documentation: unlessEmpty(remarks),
    };
  }

  const actionOf = (member: number | Branch) =>
    typeof member === "number" ? recommendationAction(member) : scopeAction(member);

  return {
    resourceType: "PlanDefinition",
    id: guideline.documentId,
    language: guideline.language,
    url: urnOf(guideline.documentId),
    title: fhirString(title),
    type: hl7Concept("plan-definition-type", "clinical-protocol"),
    status: "draft",
    date: guideline.processedAt,
    ...(tree.population && { subjectCodeableConcept: { text: fhirString(tree.population.text) } }),
    relatedArtifact: [{ type: "derived-from", display: fhirString(guideline.name) }],
    action: unlessEmpty(nestScopes(tree.segments).map(actionOf)),
  };
}
