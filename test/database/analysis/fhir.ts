import { expect, test } from "vitest";
import { exported } from "../../support/exported.ts";
import { hospital } from "../../support/hospital.ts";
import { event, labelled, time, uploadLabelled } from "../../support/labelled.ts";
import { expectValidFhir } from "../../support/validFhir.ts";

async function resourcesOf(h, selection) {
  const { files } = await exported(h, "fhir", selection);
  const resources = Object.entries(files).map(([name, json]) => [name, JSON.parse(json)]);
  for (const [, resource] of resources) expectValidFhir(resource);
  return Object.fromEntries(resources);
}

const entriesOf = (bundle) => bundle.entry.map((entry) => entry.resource);

export function fhirTests(db, examples) {
  test("the examples give a valid Bundle a patient, whose references all resolve", async () => {
    const resources = await resourcesOf(examples);
    const bundles = ["alvarez", "brennan", "chen", "dubois"].map((patient) => `${patient}.Bundle.json`);
    expect(Object.keys(resources)).toEqual([...bundles, "postoperative-fever.PlanDefinition.json"]);
    for (const bundle of bundles.map((name) => resources[name])) {
      const urls = bundle.entry.map((entry) => entry.fullUrl);
      expect(new Set(urls).size).toBe(urls.length);
      for (const [, url] of JSON.stringify(bundle).matchAll(/"reference":"(.+?)"/g)) expect(urls).toContain(url);
    }
    const alvarez = entriesOf(resources[bundles[0]]);
    const colectomy = alvarez.find((each) => each.resourceType === "Procedure" && each.code.text.includes("colectomy"));
    expect(colectomy).toMatchObject({ performedDateTime: "2023-03-14", status: "completed" });
    const sources = colectomy.report.map(({ reference }) => alvarez.find(({ id }) => reference.endsWith(id)));
    expect(sources.map(({ content }) => content[0].attachment.title)).toEqual([
      "alvarez/discharge.txt",
      "alvarez/oncology.md",
    ]);
    expect(atob(sources[0].content[0].attachment.data)).toContain(colectomy.note[0].text);
  });

  test("the check of codes notices a wrong one", async () => {
    const plan = (await resourcesOf(examples, { kind: "guidelines" }))["postoperative-fever.PlanDefinition.json"];
    for (const [right, wrong] of [
      ['"applicability"', '"applies"'],
      ["clinical-protocol", "protocol"],
    ]) {
      expect(() => expectValidFhir(JSON.parse(JSON.stringify(plan).replace(right, wrong)))).toThrow();
    }
  });

  test("only what happened to the patient is asserted of them", async () => {
    const h = hospital(db);
    const events = {
      fever: {},
      cough: { Polarity: "NEG" },
      sepsis: { ContextualModality: "HEDGED" },
      biopsy: { DocTimeRel: "AFTER" },
      stroke: { Subject: "OTHER" },
      rash: { ContextualModality: "HYPOTHETICAL", DocTimeRel: "AFTER" },
      obesity: { ContextualModality: "GENERIC" },
      surgery: { Polarity: "NEG", DocTimeRel: "AFTER" },
      dialysis: { ContextualModality: "HEDGED", DocTimeRel: "AFTER" },
      embolism: { ContextualModality: "HEDGED", Polarity: "NEG" },
      cancer: { Subject: "OTHER", Polarity: "NEG" },
    };
    const marked = Object.entries(events).map(([word, changes]) => `${event(word, changes)} <img> *x*.`);
    await uploadLabelled(h, "n", labelled(marked.join("\n\n")));
    const told = entriesOf((await resourcesOf(h))["p.Bundle.json"]).filter((each) => each.note);
    expect(told).toMatchObject([
      { resourceType: "Condition", code: { text: "fever" }, verificationStatus: { coding: [{ code: "confirmed" }] } },
      { resourceType: "Observation", code: { text: "cough" }, valueBoolean: false },
      {
        resourceType: "Condition",
        code: { text: "sepsis" },
        verificationStatus: { coding: [{ code: "unconfirmed" }] },
      },
      { resourceType: "ServiceRequest", code: { text: "biopsy" }, intent: "plan" },
      { resourceType: "FamilyMemberHistory", condition: [{ code: { text: "stroke" } }] },
    ]);
    expect(told[0].note[0].text).toBe("fever \\<img\\> \\*x\\*.");
  });

  test.each([
    ["May 3, 2024", { onsetDateTime: "2024-05-03" }],
    ["May 2024", { onsetDateTime: "2024-05" }],
    ["2019", { onsetDateTime: "2019" }],
    ["last week", { onsetPeriod: { start: "2024-06-10", end: "2024-06-16" } }],
  ])("a date is no more exact than %s", async (when, timing) => {
    const h = hospital(db);
    await uploadLabelled(
      h,
      "n",
      labelled(`${event("Fall", { Domain: "condition" })}: ${time(when)}.`, ["2 CONTAINS 1"]),
    );
    expect(entriesOf((await resourcesOf(h))["p.Bundle.json"])[2]).toMatchObject(timing);
  });

  test("a note with no patient is counted as left out", async () => {
    const h = hospital(db);
    await h.upload("notes/b/n.txt", "She has a fever.");
    expect(await exported(h, "fhir")).toMatchObject({ counts: { notes: 0, withoutPatient: 1 }, files: {} });
  });

  test("a PlanDefinition nests AND, joins OR, and states each recommendation once", async () => {
    const h = hospital(db);
    const marked = `[In "adults"](Condition), [if A](Condition) or [if B](Condition), [do X](Recommendation).
[If "C"](Condition), [do Y](Recommendation). [If D](Condition).

Do not offer:

- [drug Z](Recommendation)`;
    const edges = ["1 2", "1 3", "2 4", "3 4", "3 6", "5 6"].map((pair) => pair.replace(" ", " Governs "));
    await uploadLabelled(h, "g", labelled(marked, edges), {});
    const outline = ({ condition, action, description }) =>
      condition ? { [condition[0].expression.expression]: action.map(outline) } : description;
    expect((await resourcesOf(h))["g.PlanDefinition.json"].action.map(outline)).toEqual([
      { "AgeInYears() >= 18": [{ '"if A" or "if B"': ["do X"] }] },
      { '(AgeInYears() >= 18 and "if B") or "If \\"C\\""': ["do Y"] },
      "Do not offer: drug Z",
    ]);
  });
}
