import { readGuidelineCorpus } from "../../annotations/readCorpus.ts";
import { scopeTreeOf } from "../../guidelines/extractScopeTree.ts";
import { encodeGuidelinesModel, type GuidelinesModel } from "../../guidelines/guidelinesModel.ts";
import { outlineOf } from "../../guidelines/outline/outlineOf.ts";
import type { Guideline, GuidelineLabels, LabelledGuideline } from "../../guidelines/scopeTree.ts";
import { countChecked, countScopes } from "../../guidelines/scoreScopes.ts";
import { trainGuidelinesModel } from "../../guidelines/trainGuidelinesModel.ts";
import { packagePath } from "../../packagePath.ts";
import { decodeModel } from "../registry/loadModel.ts";
import { analysersFor } from "../registry/shippedModels.ts";
import { checkedGuideline } from "../review/asLabels.ts";
import type { FigureCounts } from "./compareModels.ts";
import type { LabelledDocument } from "./labelledDocuments.ts";
import type { Learner } from "./learner.ts";

const SETTINGS = { seed: 1 };

export const guidelinesLearner: Learner = {
  guards: ["exact scopes"],
  train(documents, { bytes, name }, { checkpoint, shouldPause }) {
    const base = decodeModel("guidelines", bytes, name);
    const options = { ...SETTINGS, language: base.language, base, shouldPause, ...(checkpoint && { checkpoint }) };
    const trained = trainGuidelinesModel(
      documents.map((document) => asGuideline(document, base)),
      analysersFor,
      options,
    );
    return "model" in trained ? { model: encodeGuidelinesModel(trained.model) } : trained;
  },
  settingsOf: () => SETTINGS,
  score({ bytes, name }, documents) {
    const model = decodeModel("guidelines", bytes, name);
    return documents.map((document) => {
      if ("labels" in document) return countsOf(asGuideline(document, model), model);
      const tree = predict(document, model);
      const { labels, checked } = checkedGuideline(document.text, tree, document.reviews);
      return { reviews: countChecked(labels, checked, tree) };
    });
  },
  async scoreRegression({ bytes, name }, language) {
    const model = decodeModel("guidelines", bytes, name);
    const guidelines = await readGuidelineCorpus(packagePath("models", "regression", `guidelines-${language}`));
    return guidelines.map((guideline) => countsOf(guideline, model));
  },
};

const predict = (guideline: Guideline, model: GuidelinesModel) =>
  scopeTreeOf(outlineOf(guideline, analysersFor(guideline.language)), model);

function asGuideline(document: LabelledDocument, model: GuidelinesModel): LabelledGuideline {
  const { name, text, language, blocks } = document;
  const guideline = { name, text, language, blocks };
  if ("labels" in document) return { ...guideline, labels: document.labels as GuidelineLabels };
  return { ...guideline, ...checkedGuideline(text, predict(guideline, model), document.reviews) };
}

/** A guideline with no segment of a kind, or no edge, says nothing of that layer. */
function countsOf({ labels, ...guideline }: LabelledGuideline, model: GuidelinesModel): FigureCounts {
  const outline = outlineOf(guideline, analysersFor(guideline.language));
  const { conditions, recommendations, links } = countScopes(labels, scopeTreeOf(outline, model));
  const segments = {
    conditions: conditions.gold > 0 ? conditions : undefined,
    recommendations: recommendations.gold > 0 ? recommendations : undefined,
  };
  if (labels.edges.length === 0) return segments;
  const given = countScopes(labels, scopeTreeOf(outline, model, labels.segments));
  return {
    ...segments,
    "scopes from text": links,
    scopes: given.links,
    "exact scopes": { gold: recommendations.gold, predicted: recommendations.gold, correct: given.exact },
  };
}
