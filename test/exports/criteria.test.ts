import { expect, test } from "vitest";
import { writeCql } from "../../lib/exports/fhir/cql.ts";
import { writeGem } from "../../lib/exports/writeGem.ts";
import { parseCondition } from "../../lib/guidelines/criteria/parsing/parseCondition.ts";
import { withCriteria } from "../../lib/guidelines/criteria/withCriteria.ts";
import { scopeTreeFromLabels } from "../../lib/guidelines/scopeTreeFromLabels.ts";
import { analysersFor } from "../../lib/pipeline/registry/shippedModels.ts";
import { marked } from "../guidelines/guidelineFixtures.ts";

const models = analysersFor("en");
const cqlOf = (words) => writeCql(parseCondition(words, models));

test.each([
  [
    "If HbA1c is below 6%",
    '<Value>&lt; 6 %</Value><DecisionVariableCode codeset="MeSH">D006442</DecisionVariableCode>',
  ],
  ["In men aged 70 or over", "<Value>Sex: male AND Age: &gt;= 70 years</Value>"],
  [
    "Unless the patient has gout",
    '<Value>NOT (Gout: present)</Value><DecisionVariableCode codeset="MeSH">D006073</DecisionVariableCode>',
  ],
  ["If the patient wishes", ""],
])("GEM gives the value and codes of “%s”", (words, children) => {
  const { guideline, segments } = marked(`{${words}}, [review the diet].`, "en");
  const tree = scopeTreeFromLabels(guideline, { segments, edges: [{ parent: 0, child: 1 }] }, models);
  expect(writeGem("g", guideline.text, withCriteria(guideline.text, tree, models))).toContain(
    `>${words}${children}</DecisionVariable>`,
  );
});

test("CQL states ages, sexes and thresholds, and names what is not parsed", () => {
  expect(cqlOf("in women aged 50 to 69 who wish it")).toBe(
    `Patient.gender.value = 'female' and AgeInYears() >= 50 and AgeInYears() < 70 and "wish it"`,
  );
  expect(cqlOf("if the haemoglobin is below 70 g/L")).toMatch(/Last\(\[Observation\].*'D006454'.* < 70 'g\/L'\)$/);
  expect(cqlOf("in all patients")).toBe("true");
});

test("in CQL too, silence is unknown and no qualifier or window is dropped", () => {
  expect(cqlOf("unless taking warfarin")).toMatch(
    /^not \(\(if exists \(\[MedicationStatement\].*then true else if .* then false else null\)\)$/,
  );
  expect(cqlOf("with a severe stroke in the past 6 months")).toMatch(/PositionOf\('severe'.*>= Now\(\) - 6 months/);
  expect(cqlOf('if the patient\'s wish is "a\\b"')).toBe(String.raw`"if the patient's wish is \"a\\b\""`);
});
