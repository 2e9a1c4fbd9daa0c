import { describe, expect, test } from "vitest";
import { extractScopeTree } from "../../lib/guidelines/extractScopeTree.ts";
import { wordingOf } from "../../lib/guidelines/outline/wording.ts";
import { marked, modelsFor, recommendationsOf } from "./guidelineFixtures.ts";

const rules = (source, options) => recommendationsOf(source, options).map(({ logic, words }) => `${logic} => ${words}`);
const treeOf = (source, language = "en") => extractScopeTree(marked(source, language).guideline, modelsFor(language));

test("notices, glossaries, questions and research give no advice", () => {
  const source = `# Eczema

© 2020 The Skin Society. All rights reserved. This guideline may not be reproduced without permission.

## Glossary

**Severe eczema**

Eczema that should be seen by a specialist.

## Care

Should emollients be used every day?

Offer an emollient.

## Recommendations for research

Trials should compare creams with ointments.`;
  expect(rules(source)).toEqual(["null => Offer an emollient"]);
});

test("the title of the shortest guideline is its population, and no condition", () => {
  const source = "# Management of asthma\n\nEvery patient should have an action plan.";
  expect(rules(source)).toEqual(["null => Every patient should have an action plan"]);
  expect(treeOf(source).population.text).toBe("asthma");
});

test("definitions and a paragraph on rights give no advice", () => {
  const source = `# Asthma

## Definitions

**Severe asthma**

Asthma that requires high-dose steroids.

## Review

Check the inhaler technique.

© 2020 The Lung Society. Permission must be obtained to reuse this material.`;
  expect(rules(source)).toEqual(["null => Check the inhaler technique"]);
});

test("what is to be said to a patient is no condition", () => {
  const source = "# Gout\n\nDiscuss with the person that:\n\n- flares are common\n- the disease is not caused by diet.";
  expect(recommendationsOf(source).flatMap(({ conditions }) => conditions)).toEqual([]);
});

test("a term that is defined in passing governs nothing", () => {
  const source =
    "# Eczema\n\n## Guidance\n\n{Severe eczema}: Widespread areas of dry skin.\n\n### Care\n\n[Offer an emollient].";
  expect(rules(source, { given: true })).toEqual(["null => Offer an emollient"]);
});

test("a numbered heading ends at the next of its rank, whatever their look", () => {
  const source =
    "# Anaemia\n\n## 2.1 {Children}\n\n### 2.1.1 Iron\n\n[Offer a syrup].\n\n#### 2.2 Follow-up\n\n[Repeat the count].";
  expect(rules(source, { given: true })).toEqual(["Children => Offer a syrup", "null => Repeat the count"]);
});

test("a numbered recommendation is no item of the one before it", () => {
  const source = "# Gout\n\n1.2.6 [Review people], judging by:\n\n- age\n\n  1.2.7 [Do not offer lithium].";
  expect(recommendationsOf(source, { given: true }).map(({ leadIn }) => leadIn)).toEqual([null, null]);
});

test("a summary's recommendation repeats the body's, and other advice in the same words does not", () => {
  const source = `# Gout

## Key recommendations

Offer allopurinol to people with tophi.

Do not offer a low-purine diet.

## Treatment

Offer allopurinol to people with tophi.

Offer allopurinol to people with kidney stones.

Offer a low-purine diet.`;
  const { segments } = treeOf(source);
  const advice = segments.filter(({ kind }) => kind === "recommendation");
  expect(advice.map(({ repeats }) => repeats)).toEqual([segments.indexOf(advice[2]), null, null, null, null]);
});

test("a letter before the advice is its grade", () => {
  const [{ words, grade }] = recommendationsOf("# Gout\n\nB - A scan should be offered.");
  expect([words, grade]).toEqual(["A scan should be offered", "B"]);
});

test.each([
  ["In addition to assessing the rash, the nurse should record the weight.", "the nurse should record the weight"],
  ["Offer a cream (see the guideline on rashes in children).", "Offer a cream"],
])("what restricts nothing is no condition: %s", (sentence, advice) => {
  const found = recommendationsOf(`# Eczema\n\n${sentence}`);
  expect(found.map(({ logic, words }) => [logic, words.includes(advice)])).toEqual([[null, true]]);
});

test.each([
  "The group suggests acute gout in the context of dialysis does not require treatment.",
  "The group recommends if the rash spreads either a cream or a tablet should be used.",
  "Clinicians must check if the baby has had a transfusion.",
])("advice keeps its whole predicate: %s", (sentence) => {
  const found = recommendationsOf(`# Notes\n\n${sentence}`);
  expect(found.at(-1).end).toBe(`# Notes\n\n${sentence}`.length - 1);
  expect(found.flatMap(({ conditions }) => conditions).join()).not.toMatch(/not require|has had/);
});

test("a list is of conditions after who, and of details after an assessment", () => {
  const conditionsOf = (lead) =>
    recommendationsOf(`# Notes\n\n${lead}\n\n- Anxiety\n- Insomnia`).flatMap(({ conditions }) => conditions);
  expect(conditionsOf("The visit should include assessment of the following:")).toEqual([]);
  expect(conditionsOf("A sedative should be offered to adults who have")).toContain("Insomnia");
});

test("an exception denies its list for its own advice alone", () => {
  const source = "# Insomnia\n\n[Do not offer a drug] unless:\n\n- {there is distress}:\n  - [review it weekly].";
  expect(rules(source, { given: true })).toEqual([
    "unless (there is distress) => Do not offer a drug",
    "there is distress => review it weekly",
  ]);
});

describe("a table", () => {
  const read = (source, language) =>
    recommendationsOf(source, { language }).map(({ logic, words, grade }) => [logic, words, grade]);

  test("of recommendations gives each row's advice with its class and level", () => {
    const source = `| Recommendations | Class | Level | Ref |
| --- | --- | --- | --- |
| A statin is recommended in patients with diabetes. | I | A | 12, 14 |
| Routine ablation is not recommended. | III | C | 15 |`;
    expect(read(source)).toEqual([
      ["in patients with diabetes", "A statin is recommended", "I A"],
      [null, "Routine ablation is not recommended", "III C"],
    ]);
  });

  test("may put its grades first, and as digits", () => {
    const source =
      "| COR | LOE | Recommendation |\n|---|---|---|\n| 1 | B-NR | An echocardiogram should be performed. |\n| 3: Harm | C-LD | Flecainide should not be used. |";
    expect(read(source).map(([, , grade]) => grade)).toEqual(["1 B-NR", "3: Harm C-LD"]);
  });

  test("leaves its raised citations out of the advice", () => {
    const source = `| COR | LOE | Recommendation |
|---|---|---|
| 1 | A | 1. In adults with angina, a nitrate is recommended.¹⁻⁶ |
| 2a | B-R | 2. A statin is reasonable in adults with gout.<sup>7,8</sup> |`;
    expect(read(source)).toEqual([
      ["In adults with angina", "a nitrate is recommended", "1 A"],
      ["in adults with gout", "A statin is reasonable", "2a B-R"],
    ]);
  });

  test("that explains the grades gives nothing", () => {
    const source = `# Gout

## The grading system

| Recommendation | Grade |
|---|---|
| Trials with important limitations or strong evidence from cohorts | 1B |`;
    expect(read(source)).toEqual([]);
  });

  test("of data gives nothing", () => {
    expect(read("| Drug | Dose |\n|---|---|\n| Vitamin A | 5 mg should be enough |\n| Zinc | 10 mg |")).toEqual([]);
  });
});

test.each([
  ["en", "Management of chronic asthma in adults: a national guideline", "chronic asthma in adults"],
  ["en", "Psoriasis: assessment and management", "Psoriasis"],
  ["en", "Type 2 diabetes", "Type 2 diabetes"],
  ["en", "Screening for anaemia in pregnant women", "pregnant women"],
  ["en", "Prevention of stroke", undefined],
  ["en", "Hand hygiene", undefined],
  ["en", "Fever after abdominal surgery", "Fever after abdominal surgery"],
  ["en", "Northern Asthma Society guidelines for the management of croup, third edition", "croup"],
  ["en", "Treatment of gout in adults in primary and community care", "gout in adults"],
  ["en", "Management of anaemia in patients undergoing surgery", "anaemia in patients undergoing surgery"],
  ["fr", "Prise en charge de l’insuffisance rénale chez l’enfant", "insuffisance rénale chez l’enfant"],
  ["fr", "Dépistage du cancer du sein", undefined],
])("the population of %s %j", (language, title, text) => {
  expect(treeOf(`# ${title}\n\nA.\n\nB.`, language).population?.text).toBe(text);
});

test("a section on the population serves when the title names none", () => {
  const source =
    "# Wound dressings\n\n## Target population\n\nAdults with a leg ulcer.\n\n## Care\n\nChange the dressing weekly.";
  const { population } = treeOf(source);
  expect(wordingOf(source, population)).toBe("Adults with a leg ulcer");
});

test("each edge says why in a sentence", () => {
  const { edges } = treeOf("# Burns\n\nIf the burn is deep:\n\n- Give an analgesic.\n- Refer the patient.");
  expect(edges.map(({ explanation }) => explanation)).toEqual(
    Array(2).fill("It is in the list that this condition opens."),
  );
});

test.each([
  ["en", "The panel makes no recommendation on the routine use of steroids in adults with sepsis."],
  ["en", "There is insufficient evidence to recommend zinc for children with a cold."],
  ["en", "Refer to Table 4 for the potency of each cream."],
  ["fr", "Aucune recommandation ne peut être formulée sur le zinc chez l’enfant."],
])("a refusal to advise, or a pointer, is no advice: %s %s", (language, source) => {
  expect(rules(source, { language })).toEqual([]);
});

test("advice that is given in spite of the evidence is kept", () => {
  const [{ words }] = recommendationsOf("Although the evidence is insufficient, we suggest regular exercise.");
  expect(words).toContain("we suggest regular exercise");
});

test("the criteria that follow a paragraph of advice govern it", () => {
  const source = "[La greffe peut être proposée].\n\nLes critères sont :\n\n- {une cirrhose} ;\n- ou {un carcinome}.";
  expect(rules(source, { language: "fr", given: true })).toEqual([
    "une cirrhose OR un carcinome => La greffe peut être proposée",
  ]);
});
