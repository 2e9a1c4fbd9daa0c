import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { extractScopeTree } from "../../lib/guidelines/extractScopeTree.ts";
import { marked, modelsFor, recommendationsOf } from "./guidelineFixtures.ts";

const rules = (source, options) => recommendationsOf(source, options).map(({ logic, words }) => `${logic} => ${words}`);

describe("from raw text", () => {
  test("a heading governs its section, the title governs nothing, and background is left out", () => {
    const source = `# Cellulitis

## Background

Cellulitis is common, and most studies were done in hospitals.

## Patients with diabetes

The feet should be examined. If an ulcer is present, an x-ray is recommended.

## Follow-up

Review the patient after two days.`;
    expect(rules(source)).toEqual([
      "Patients with diabetes => The feet should be examined",
      "Patients with diabetes AND If an ulcer is present => an x-ray is recommended",
      "null => Review the patient after two days",
    ]);
  });

  test("nested frames close on a coordination cue, a sister term and an antonym", () => {
    const source =
      "Chez la femme non ménopausée, en cas de kyste simple de l’ovaire droit, une échographie de contrôle est recommandée. " +
      "Une échographie unique est insuffisante. Le dosage des marqueurs est également recommandé (grade C). " +
      "En cas de kyste simple de l’ovaire gauche, la ponction n’est pas nécessaire (accord professionnel). " +
      "Chez la femme ménopausée, il est nécessaire de réaliser une IRM.";
    const found = recommendationsOf(source, { language: "fr" });
    expect(found.map(({ conditions }) => conditions.map((words) => words.split(" ").slice(-2).join(" ")))).toEqual([
      ["non ménopausée", "l’ovaire droit"],
      ["non ménopausée", "l’ovaire droit"],
      ["non ménopausée"],
      ["non ménopausée", "l’ovaire gauche"],
      ["femme ménopausée"],
    ]);
    expect(found.slice(2).map(({ grade }) => grade)).toEqual(["grade C", "accord professionnel", null]);
  });

  test("the items under a lead-in are the recommendations, and keep its words and its condition", () => {
    const found = recommendationsOf("If the rash spreads, do not offer:\n\n- topical steroids\n- oral antihistamines.");
    expect(found.map(({ leadIn, words, logic }) => [logic, leadIn, words])).toEqual([
      ["If the rash spreads", "do not offer:", "topical steroids"],
      ["If the rash spreads", "do not offer:", "oral antihistamines"],
    ]);
  });

  test("listed conditions are alternatives", () => {
    const source = "Une hospitalisation est recommandée en cas de :\n\n- fièvre élevée ;\n- douleur sévère.";
    expect(rules(source, { language: "fr" })).toEqual([
      "fièvre élevée OR douleur sévère => Une hospitalisation est recommandée",
    ]);
  });

  test.each([
    [
      "what a treatment is for",
      "Il est recommandé de ne pas donner de sirop pour traiter :\n\n- une toux grasse ;\n- une bronchiolite.",
      ["une toux grasse OR une bronchiolite => Il est recommandé de ne pas donner de sirop"],
    ],
    [
      "cases that the next sentence points back to",
      "Le tableau se présente comme suit :\n\n- raideur de nuque ;\n- photophobie.\n\nDans ces situations, une ponction doit être réalisée.",
      ["raideur de nuque OR photophobie => une ponction doit être réalisée"],
    ],
    [
      "actions after an adverb",
      "Il est recommandé de demander systématiquement :\n\n- un ionogramme ;\n- une radiographie.",
      ["null => un ionogramme", "null => une radiographie"],
    ],
  ])("a list can hold %s", (_, source, expected) => {
    expect(rules(source, { language: "fr" })).toEqual(expected);
  });

  test.each([
    ["If the cream is not tolerated or is contraindicated", "a tablet should be offered"],
    ["In children with croup", "at least two hours of observation is recommended"],
    ["In patients with confirmed, active colitis", "a steroid should be offered"],
  ])("a condition keeps its own words and leaves the main clause whole: %s", (condition, advice) => {
    expect(rules(`${condition}, ${advice}.`)).toEqual([`${condition} => ${advice}`]);
  });

  test("a reason is not a second recommendation", () => {
    const source = "La codéine n’est pas recommandée ; en effet, elle est mal tolérée par le foie (grade B).";
    expect(rules(source, { language: "fr" })).toEqual(["null => La codéine n’est pas recommandée"]);
  });

  test("hard-wrapped lines, CRLF and bold give the same rules", () => {
    const clean = "In patients with asthma, a spacer should be used. If wheeze persists, a steroid is recommended.";
    expect(rules(clean)).toHaveLength(2);
    expect(
      rules(clean.replace("with ", "with\r\n").replace("should ", "should\r\n").replace("wheeze", "**wheeze**")),
    ).toEqual(rules(clean));
  });

  test("a grade in brackets belongs to its recommendation, and a citation does not", () => {
    expect(rules("A statin is recommended (grade B). Lipids should be checked (12,13).")).toEqual([
      "null => A statin is recommended (grade B)",
      "null => Lipids should be checked",
    ]);
  });

  test("a text with no advice says so", () => {
    const tree = extractScopeTree(marked("The committee met twice.").guideline, modelsFor("en"));
    expect(tree).toMatchObject({ segments: [], warnings: ["No recommendation was found"] });
  });

  test("any text gives sorted segments inside it, and edges from conditions with a reason", () => {
    const pieces = [
      "if",
      "in patients with",
      "fever",
      "should",
      "be given",
      "or",
      ",",
      ":",
      ".",
      "(",
      ")",
      "**",
      "\n\n",
      "\n- ",
      "\n  - ",
      "\n# ",
      "😀",
      "unless",
    ];
    const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" }), (words) => {
      const { guideline } = marked(words.join(" "));
      const { segments, edges } = extractScopeTree(guideline, modelsFor("en"));
      expect(segments).toEqual(segments.toSorted((a, b) => a.start - b.start || a.end - b.end));
      expect(segments.every(({ start, end }) => start < end && end <= guideline.text.length)).toBe(true);
      expect(edges.every(({ parent, reason }) => segments[parent].kind === "condition" && /govern/.test(reason))).toBe(
        true,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe("with segments given", () => {
  test.each([
    ["{If fever persists} or {if pain worsens}, [a scan is needed].", ["If fever persists OR if pain worsens"]],
    ["{If fever persists} and {if pain worsens}, [a scan is needed].", ["If fever persists AND if pain worsens"]],
    [
      "[Give oxygen] {if saturation is low}, and [give fluids] {if the pulse is weak}.",
      ["if saturation is low", "if the pulse is weak"],
    ],
    ["[A scan is advised {in smokers} to find tumours].", ["in smokers"]],
    [
      "[Surgery is advised] {if the stone is large}. In this case, [a stent should be placed].",
      ["if the stone is large", "if the stone is large"],
    ],
    [
      "{If the test is positive}, [treat]. {If the test is negative}, [reassure].",
      ["If the test is positive", "If the test is negative"],
    ],
    [
      "[Refer] {adults with gout} who have:\n\n- {tophi}\n- {kidney stones}",
      ["adults with gout AND (tophi OR kidney stones)"],
    ],
    ["[Operate] if all of the following apply:\n\n- {pain}\n- {a large stone}", ["pain AND a large stone"]],
    [
      "[Discharge the patient] in the absence of:\n\n- {fever}\n- {vomiting}",
      ["in the absence of (fever OR vomiting)"],
    ],
  ])("%s", (source, logic) => {
    expect(recommendationsOf(source, { given: true }).map((node) => node.logic)).toEqual(logic);
  });

  test.each([
    ["[Offer a statin]. (**Strong for**)", "Strong for"],
    ["[Offer a statin] (Grade 1B). [Check lipids] (Grade 2C).", "Grade 1B"],
    ["[Weigh the patient]. Evidence Category B.", "Evidence Category B"],
    ["We recommend (strong recommendation):\n\n- [a statin]", "strong recommendation"],
    ["1. Offer:\n\n    - [a statin]\n    - [aspirin]\n\n    (Weak for)", "Weak for"],
    ["[Treat grade 2 hypertension].", null],
    ["[Offer a statin].\n\n[Check lipids] (grade A).", null],
  ])("the grade of %s", (source, grade) => {
    expect(recommendationsOf(source, { given: true })[0].grade).toBe(grade);
  });
});

test("nesting past the limit is refused by name", () => {
  const line = "If fever is present:\n";
  const blocks = Array.from({ length: 200 }, (_, at) => ({
    kind: "item",
    level: at + 1,
    emphasis: [],
    start: at * line.length,
    end: (at + 1) * line.length - 1,
  }));
  expect(() => extractScopeTree({ text: line.repeat(200), language: "en", blocks }, modelsFor("en"))).toThrow(
    "nested more than 48 deep",
  );
});
