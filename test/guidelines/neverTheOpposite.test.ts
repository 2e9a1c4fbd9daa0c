import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { extractScopeTree } from "../../lib/guidelines/extractScopeTree.ts";
import { outlineOf } from "../../lib/guidelines/outline/outlineOf.ts";
import { SCOPE_VOCABULARY } from "../../lib/guidelines/scope/findScopes.ts";
import { findSpans } from "../../lib/guidelines/segments/spans/findSpans.ts";
import { parseTree } from "../../lib/learning/c45Text.ts";
import { createRandom, nextRandom } from "../../lib/learning/random.ts";
import { copyWeights } from "../../lib/learning/weights.ts";
import { marked, modelsFor, recommendationsOf } from "./guidelineFixtures.ts";

const rules = (source, language) =>
  recommendationsOf(source, { language }).map(({ logic, words }) => `${logic} => ${words}`);

// The words between bars must stay in one recommendation, and in no condition.
const SENTENCES = {
  en: {
    before: ["", "In children with croup, ", "If the rash spreads, ", "In frail patients ", "When fever persists "],
    advice: [
      "|do not offer| a steroid",
      "surgery |is not recommended|",
      "aspirin |should never be| given",
      "we |recommend against| routine imaging",
      "|no antibiotic should| be prescribed",
      "it is |recommended not to| repeat the test",
      "codeine is |contraindicated|",
    ],
    after: ["", " in pregnancy", " for people who smoke", " unless the pain is severe", " if the test is negative"],
  },
  fr: {
    before: [
      "",
      "Chez l’enfant, ",
      "Chez le sujet âgé ",
      "En cas de kyste simple ",
      "Si fièvre ",
      "Si la douleur cède, ",
    ],
    advice: [
      "la ponction |n’est pas recommandée|",
      "l’ablation de la vésicule |n’est pas indiquée|",
      "il est |recommandé de ne pas| opérer",
      "|aucun examen n’est nécessaire|",
      "l’aspirine |ne doit jamais| être prescrite",
    ],
    after: ["", " chez la femme enceinte", " sauf en cas de récidive", " si le bilan est normal"],
  },
};

/** Weights that have learned nothing true, as an institution's might. */
function scrambled(weights, seed) {
  const [copy, random] = [copyWeights(weights), createRandom(seed)];
  copy.values = copy.values.map(() => 40 * (nextRandom(random) - 0.5));
  return copy;
}

test.each(["en", "fr"])("a recommendation holds its verb and its negation, whatever the weights: %s", (language) => {
  const models = modelsFor(language);
  const { spans } = models.guidelines.segmenter;
  const allWeights = [spans, scrambled(spans, 1), scrambled(spans, 2)];
  const pieces = Object.values(SENTENCES[language]).map((options) => fc.constantFrom(...options));
  const property = fc.property(fc.tuple(...pieces), (chosen) => {
    const source = `${chosen.join("")}.`.replace(/\p{L}/u, (letter) => letter.toUpperCase());
    const [start, end] = [source.indexOf("|"), source.lastIndexOf("|") - 1];
    const { guideline } = marked(source.replaceAll("|", ""), language);
    const [statement] = outlineOf(guideline, models).statements;
    const found = [
      extractScopeTree(guideline, models).segments,
      ...allWeights.map((weights) => findSpans(statement, true, weights)),
    ];
    for (const segments of found) {
      const touching = segments.filter((one) => one.start < end && start < one.end);
      const holder = touching.find((one) => one.kind === "recommendation" && one.start <= start && end <= one.end);
      expect(holder, source).toBeDefined();
      const conditions = touching.filter(({ kind }) => kind === "condition");
      expect(
        conditions.filter((one) => one.start <= start || one.end >= end),
        source,
      ).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ["en", "Offer colchicine unless the patient has:\n\n- liver failure\n- a low white count", "Offer colchicine"],
  [
    "en",
    "Zopiclone may be offered, except in people with:\n\n- sleep apnoea\n- myasthenia",
    "Zopiclone may be offered",
  ],
  [
    "en",
    "Start heparin unless any of the following apply:\n\n- Active bleeding\n- Recent lumbar puncture",
    "Start heparin",
  ],
  ["en", "Give the vaccine unless the child has:\n\n- a fever\n- an egg allergy", "Give the vaccine"],
  ["en", "Discharge the patient unless:\n\n- oxygen is needed\n- the pain returns", "Discharge the patient"],
  ["en", "Offer a beta blocker unless contraindicated by:\n\n- asthma\n- heart block", "Offer a beta blocker"],
  [
    "fr",
    "Le vaccin est recommandé à moins que l’enfant n’ait :\n\n- une fièvre ;\n- une allergie.",
    "Le vaccin est recommandé",
  ],
  ["fr", "La metformine est recommandée sauf en cas de :\n\n- acidose ;\n- sepsis.", "La metformine est recommandée"],
])("listed exceptions are found and denied: %s %j", (language, source, words) => {
  const found = recommendationsOf(source, { language });
  expect(found).toMatchObject([{ words, formula: { not: { or: [{ condition: 1 }, { condition: 2 }] } } }]);
});

test("a list after “but” belongs to the second recommendation alone", () => {
  const source =
    "Do not use sedatives routinely to treat agitation, but consider them for people with:\n\n- delirium or\n- a risk of self-harm.";
  expect(rules(source)).toEqual([
    "null => Do not use sedatives routinely to treat agitation",
    "delirium OR a risk of self-harm => consider them",
  ]);
});

test.each([
  [
    "en",
    "Do not order an x-ray routinely, but consider it for people with osteoporosis.",
    ["null => Do not order an x-ray routinely", "for people with osteoporosis => consider it"],
  ],
  ["en", "Doxycycline is recommended, but not in pregnancy.", ["not in pregnancy => Doxycycline is recommended"]],
  [
    "fr",
    "Le vaccin est recommandé sauf : en cas d’allergie à l’œuf.",
    ["sauf : en cas d’allergie à l’œuf => Le vaccin est recommandé"],
  ],
])("a contrast or an exception keeps its sense: %s %s", (language, source, expected) => {
  expect(rules(source, language)).toEqual(expected);
});

describe("a condition stays with its own advice, even under a tree that lets every candidate govern", () => {
  function lastConditions(source, language) {
    const { guideline, segments } = marked(source, language);
    const models = modelsFor(language);
    const tree = parseTree("in_frame = yes: governs\nin_frame = no: governs", SCOPE_VOCABULARY, "tree");
    const eager = { ...models, guidelines: { ...models.guidelines, tree } };
    return extractScopeTree(guideline, eager, { given: segments }).segments.at(-1).conditions;
  }

  test.each([
    ["en", "1. [Use stockings] {for patients unable to have heparin}.\n   - [The usual drug is heparin]."],
    ["en", "- [Use stockings] {for patients who bleed}\n  - [The usual drug is heparin]"],
    ["en", "- {In patients who bleed}, [use stockings].\n  - [The usual drug is heparin]."],
    ["en", "[Warfarin may be used] {where heparin is contraindicated}. [Heparin should be given first]."],
    ["fr", "{Si l’aspirine est contre-indiquée}, [prescrire du clopidogrel]. [L’aspirine doit être prise le soir]."],
    ["en", "{If metformin is not tolerated}, [offer gliclazide]. [Take metformin with meals]."],
    ["en", "[Offer doxycycline] {unless the woman is pregnant}. In that case [offer erythromycin]."],
    [
      "fr",
      "- [Les bas sont recommandés] {si l’héparine est contre-indiquée}.\n  - [L’héparine est le traitement de choix].",
    ],
  ])("%s %j", (language, source) => {
    expect(lastConditions(source, language)).toEqual([]);
  });

  test.each([
    "[Offer heparin] {to patients who are bedbound}, as follows:\n\n- [Give it once a day].",
    "[Use stockings] {if heparin is contraindicated}. In these cases [check the skin daily].",
  ])("unless its sentence opens the list, or is pointed back to: %j", (source) => {
    expect(lastConditions(source, "en")).toHaveLength(1);
  });
});
