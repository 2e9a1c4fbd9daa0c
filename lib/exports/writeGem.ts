import { escapeXml } from "../escapeXml.ts";
import { type Criteria, testsIn } from "../guidelines/criteria/criteria.ts";
import { demandOf, describeTest } from "../guidelines/criteria/describeTest.ts";
import { conditionsIn, PLAIN_NOTATION, writeFormula } from "../guidelines/logic/formula.ts";
import { wordingOf } from "../guidelines/outline/wording.ts";
import type { ScopeNode, ScopeTree } from "../guidelines/scopeTree.ts";
import { gradesEvidence } from "../guidelines/segments/grades.ts";
import type { StoredTree } from "./storedResults.ts";

const attributes = (id?: string) => (id ? ` id="${id}"` : "");
const leaf = (name: string, text: string, id?: string) => `<${name}${attributes(id)}>${escapeXml(text)}</${name}>`;
const element = (name: string, children: string[], id?: string) => [
  `<${name}${attributes(id)}>`,
  ...children.map((line) => `  ${line}`),
  `</${name}>`,
];

/** GEM III. A `Conditional` cannot nest, so each recommendation repeats every condition above it. */
export function writeGem(title: string, text: string, tree: ScopeTree | StoredTree): string {
  const recommendations = tree.segments
    .filter(({ kind }) => kind === "recommendation")
    .flatMap((node, at) => {
      const above = node.formula ? conditionsIn(node.formula).map((condition) => tree.segments[condition]!) : [];
      const criteria = new Map(above.map((condition) => [wordingOf(text, condition), condition.criteria]));
      return recommendation(node, wordingOf(text, node), criteria, `r${at + 1}`);
    });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<GuidelineDocument xmlns="http://gem.yale.edu">',
    ...element("Identity", [leaf("GuidelineTitle", title)]),
    ...(tree.population ? element("TargetPopulation", [leaf("Eligibility", tree.population.text)]) : []),
    ...element("KnowledgeComponents", recommendations),
    "</GuidelineDocument>\n",
  ].join("\n");
}

function recommendation(
  { leadIn, conditions, logic, grade, section }: ScopeNode,
  words: string,
  criteria: Map<string, Criteria | undefined>,
  id: string,
): string[] {
  // Without its "Do not offer:", an item would say the opposite of the guideline.
  const advice = leadIn ? `${leadIn} ${words}` : words;
  const grading = grade === null ? [] : gradeElement(grade);
  const statement =
    logic === null
      ? element("Imperative", [leaf("Directive", advice, `${id}-directive`), ...grading], `${id}-imperative`)
      : element(
          "Conditional",
          [
            ...conditions.map((condition, at) =>
              decisionVariable(condition, criteria.get(condition), `${id}-variable${at + 1}`),
            ),
            leaf("Action", advice, `${id}-action`),
            ...grading,
            leaf("Logic", `IF ${logic} THEN ${advice}`),
          ],
          `${id}-conditional`,
        );
  return element(
    "Recommendation",
    section === null ? statement : [...statement, leaf("RecommendationNotes", section)],
    id,
  );
}

/** Its words, then the value that makes it true, and the code of each concept that it names. */
function decisionVariable(words: string, criteria: Criteria | undefined, id: string): string {
  const tests = criteria ? [...testsIn(criteria).keys()].filter((test) => test.kind !== "other") : [];
  if (!criteria || tests.length === 0) return leaf("DecisionVariable", words, id);
  const value =
    "condition" in criteria
      ? demandOf(tests[0]!)
      : writeFormula(criteria, { ...PLAIN_NOTATION, condition: describeTest });
  const codes = [...new Set(tests.flatMap((test) => ("concept" in test ? test.concept.id : [])))].map((concept) => {
    const [codeset, code] = concept.startsWith("MESH:")
      ? ["MeSH", concept.slice("MESH:".length)]
      : ["Chronoscope", concept];
    return `<DecisionVariableCode codeset="${codeset}">${escapeXml(code)}</DecisionVariableCode>`;
  });
  return `<DecisionVariable${attributes(id)}>${escapeXml(words)}${leaf("Value", value)}${codes.join("")}</DecisionVariable>`;
}

const gradeElement = (grade: string) =>
  gradesEvidence(grade)
    ? element("EvidenceQuality", [leaf("EvidenceQualityDescription", grade)])
    : element("RecommendationStrength", [leaf("RecommendationStrengthCode", grade)]);
