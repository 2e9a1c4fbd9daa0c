// The model and the tree were made by release 3f3ae18 from models/training/guidelines/en, and the tree was then edited.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readGuidelineCorpus } from "../../lib/annotations/readCorpus.ts";
import { extractScopeTree } from "../../lib/guidelines/extractScopeTree.ts";
import { encodeGuidelinesModel, printScopeRules } from "../../lib/guidelines/guidelinesModel.ts";
import { unpackCases } from "../../lib/guidelines/scope/cueTable.ts";
import { countScopes, scopeFigures } from "../../lib/guidelines/scoreScopes.ts";
import { trainGuidelinesModel } from "../../lib/guidelines/trainGuidelinesModel.ts";
import { decodeModelFile, encodeModelFile } from "../../lib/learning/modelFile.ts";
import { packagePath } from "../../lib/packagePath.ts";
import { decodeModel, modelFromFile, shippedModel } from "../../lib/pipeline/registry/loadModel.ts";
import { analysersFor, languageModel } from "../../lib/pipeline/registry/shippedModels.ts";

const fixture = (name) => packagePath("test", "released", name);
const corpus = await readGuidelineCorpus(packagePath("models", "regression", "guidelines-en"));
const released = decodeModelFile(readFileSync(fixture("guidelines-en.model")), "released");
const withHeader = (fields) =>
  decodeModel("guidelines", encodeModelFile({ ...released, header: { ...released.header, ...fields } }), "changed");

function figuresOf(guidelines) {
  const models = { ...analysersFor("en"), guidelines };
  return scopeFigures(corpus.map((one) => countScopes(one.labels, extractScopeTree(one, models))));
}

test.each([
  ["guidelines-en.model", { conditions: 1, recommendations: 0.962, links: 0.98 }],
  ["guidelines-tree.txt", { conditions: 1, recommendations: 0.98, links: 0.98 }],
])("%s scores as it did", (name, scores) => {
  const figures = figuresOf(modelFromFile(fixture(name), "guidelines", "en"));
  for (const [measure, f1] of Object.entries(scores)) expect(figures[measure].f1, measure).toBeGreaterThan(f1 - 0.02);
});

test("a layer that cannot be driven is the shipped one, and the tree is kept", () => {
  const model = withHeader({});
  expect(model.segmenter).toEqual(shippedModel("guidelines", "en").segmenter);
  expect(printScopeRules(model)).toContain(released.header.tree);
});

test("training goes on from a model that lacks a cue and has one that is unknown", () => {
  const base = withHeader({ cues: released.header.cues.with(0, "retired no yes") });
  const { model } = trainGuidelinesModel(corpus.slice(0, 2), analysersFor, { language: "en", base });
  const { header } = decodeModelFile(encodeGuidelinesModel(model), "trained");
  expect(header).toMatchObject({ cues: released.header.cues.slice(1), languageModel: languageModel("en").version });
  expect(unpackCases(model.cueTable).length).toBeGreaterThan(unpackCases(base.cueTable).length);
  expect(figuresOf(model).links.f1).toBeGreaterThan(0.9);
});
