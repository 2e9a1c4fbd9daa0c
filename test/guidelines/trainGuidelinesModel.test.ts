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
import { packCases, unpackCases } from "../../lib/guidelines/scope/cueTable.ts";
import { countScopes, scopeFigures } from "../../lib/guidelines/scoreScopes.ts";
import { trainGuidelinesModel } from "../../lib/guidelines/trainGuidelinesModel.ts";
import { analysersFor } from "../../lib/pipeline/registry/shippedModels.ts";
import { readFictitiousGuidelines } from "../../models/rebuildGuidelines.ts";
import { marked, modelsFor } from "./guidelineFixtures.ts";

let guidelines = [];
const train = (documents, options) => trainGuidelinesModel(documents, analysersFor, { language: "en", ...options });
const bytesOf = ({ model }) => Buffer.from(encodeGuidelinesModel(model));

// The shipped cue table takes seconds to learn from.
const smallBase = () => ({ ...modelsFor("en").guidelines, cueTable: packCases([]) });

beforeAll(async () => {
  guidelines = (await readFictitiousGuidelines()).filter(
    ({ name }) => name === "cirrhosis" || name === "valve-disease",
  );
});

test("a model fits a small corpus, and predicts the same once saved", () => {
  const { model } = train(guidelines);
  const predict = (weights) =>
    guidelines.map((one) => extractScopeTree(one, { ...analysersFor("en"), guidelines: weights }));
  const trees = predict(model);
  expect(scopeFigures(trees.map((tree, at) => countScopes(guidelines[at].labels, tree))).links.f1).toBeGreaterThan(0.7);
  expect(predict(decodeGuidelinesModel(encodeGuidelinesModel(model), "saved"))).toEqual(trees);
});

test("a run that pauses ends in the same bytes, and another seed does not", () => {
  const options = { base: smallBase() };
  const documents = guidelines.slice(0, 1);
  let [epochs, pauses, result] = [0, -1, {}];
  for (; !result.model; pauses++)
    result = train(documents, {
      ...options,
      checkpoint: result.checkpoint,
      shouldPause: () => [3, 12, 15, 20].includes(++epochs),
    });
  expect(pauses).toBe(4);
  expect(bytesOf(result).equals(bytesOf(train(documents, options)))).toBe(true);
  expect(bytesOf(result).equals(bytesOf(train(documents, { ...options, seed: 2 })))).toBe(false);
});

test("labels of one kind leave the other kind and the tree as they were, and edges add to the cue table", () => {
  const base = smallBase();
  const [whole] = guidelines;
  const segments = whole.labels.segments.filter(({ kind }) => kind === "recommendation");
  const { model } = train([{ ...whole, labels: { segments, edges: [] } }], { base });
  const tree = extractScopeTree(whole, { ...analysersFor("en"), guidelines: model });
  expect(scopeFigures([countScopes(whole.labels, tree)]).conditions.f1).toBeGreaterThan(0.85);
  expect(model.tree).toBe(base.tree);
  expect(unpackCases(train([whole], { base }).model.cueTable).length).toBeGreaterThan(0);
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
  expect(edges).toMatchObject([
    {
      parent: 0,
      child: 2,
      reason: "same_paragraph = no: governs (9/1)",
      explanation: "It follows this condition in the same section, and they are in different paragraphs.",
    },
  ]);
});
