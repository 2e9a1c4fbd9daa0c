import { beforeAll, expect, test } from "vitest";
import { extractScopeTree } from "../../lib/guidelines/extractScopeTree.ts";
import {
  decodeGuidelinesModel,
  encodeGuidelinesModel,
  isTreeFile,
  languageOfTree,
  printScopeRules,
  withEditedTree,
} from "../../lib/guidelines/guidelinesModel.ts";
import { countScopes, scopeFigures } from "../../lib/guidelines/scoreScopes.ts";
import { trainGuidelinesModel } from "../../lib/guidelines/trainGuidelinesModel.ts";
import { languageModel } from "../../lib/pipeline/registry/shippedModels.ts";
import { readFictitiousGuidelines } from "../../models/rebuildGuidelines.ts";
import { marked, modelsFor } from "./guidelineFixtures.ts";

let guidelines = [];
const train = (documents, options) => trainGuidelinesModel(documents, languageModel, { language: "en", ...options });
const bytesOf = ({ model }) => Buffer.from(encodeGuidelinesModel(model));

beforeAll(async () => {
  guidelines = (await readFictitiousGuidelines()).filter(
    ({ name }) => name === "cirrhosis" || name === "valve-disease",
  );
});

test("a model fits a small corpus, and predicts the same once saved", () => {
  const { model } = train(guidelines);
  const predict = (weights) =>
    guidelines.map((one) => extractScopeTree(one, { language: languageModel("en"), guidelines: weights }));
  const trees = predict(model);
  expect(scopeFigures(trees.map((tree, at) => countScopes(guidelines[at].labels, tree))).links.f1).toBeGreaterThan(0.7);
  expect(predict(decodeGuidelinesModel(encodeGuidelinesModel(model), "saved"))).toEqual(trees);
});

test("a run that pauses ends in the same bytes, and another seed does not", () => {
  const options = { base: modelsFor("en").guidelines };
  const documents = guidelines.slice(0, 1);
  let [epochs, pauses, result] = [0, -1, {}];
  for (; !result.model; pauses++)
    result = train(documents, {
      ...options,
      checkpoint: result.checkpoint,
      shouldPause: () => [3, 16, 40, 64].includes(++epochs),
    });
  expect(pauses).toBe(4);
  expect(bytesOf(result).equals(bytesOf(train(documents, options)))).toBe(true);
  expect(bytesOf(result).equals(bytesOf(train(documents, { ...options, seed: 2 })))).toBe(false);
});

test("from a base, only the labelled layers change, and the cue table grows", () => {
  const base = modelsFor("en").guidelines;
  const [whole] = guidelines;
  const segments = whole.labels.segments.filter(({ kind }) => kind === "recommendation");
  const { model } = train([{ ...whole, labels: { segments, edges: [] } }], { base });
  const unchanged = {
    ...model,
    languageModel: base.languageModel,
    segmenter: { ...model.segmenter, advice: base.segmenter.advice, recommendations: base.segmenter.recommendations },
  };
  expect(bytesOf({ model: unchanged }).equals(bytesOf({ model: base }))).toBe(true);
  expect(bytesOf({ model }).equals(bytesOf({ model: base }))).toBe(false);
  expect(train([whole], { base }).model.cueTable.rows.length).toBeGreaterThan(base.cueTable.rows.length);
});

test("the printed tree loads again, and an edited one decides the edges and their reasons", () => {
  const models = modelsFor("en");
  const printed = printScopeRules(models.guidelines);
  expect(withEditedTree(models.guidelines, printed, "tree.txt").tree).toEqual(models.guidelines.tree);
  expect(languageOfTree(printed)).toBe("en");
  expect([Buffer.from(printed), encodeGuidelinesModel(models.guidelines)].map(isTreeFile)).toEqual([true, false]);

  const edited = withEditedTree(
    models.guidelines,
    "same_paragraph = yes: does not govern\nsame_paragraph = no: governs (9/1)",
    "tree.txt",
  );
  const { guideline, segments } = marked("{If it hurts}, [rest].\n\n[Use ice].");
  const { edges } = extractScopeTree(guideline, { ...models, guidelines: edited }, { given: segments });
  expect(edges).toMatchObject([{ parent: 0, child: 2, reason: "same_paragraph = no: governs (9/1)" }]);
});
