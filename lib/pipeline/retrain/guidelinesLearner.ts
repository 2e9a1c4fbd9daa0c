import { readGuidelineCorpus } from "../../annotations/readCorpus.ts";
import { scopeTreeOf } from "../../guidelines/extractScopeTree.ts";
import { encodeGuidelinesModel } from "../../guidelines/guidelinesModel.ts";
import { outlineOf } from "../../guidelines/outline/outlineOf.ts";
import type { GuidelineLabels, LabelledGuideline } from "../../guidelines/scopeTree.ts";
import { countScopes } from "../../guidelines/scoreScopes.ts";
import { trainGuidelinesModel } from "../../guidelines/trainGuidelinesModel.ts";
import { packagePath } from "../../packagePath.ts";
import type { StoredLabels } from "../../store/registry/storedLabels.ts";
import { decodeModel } from "../registry/loadModel.ts";
import { analysersFor } from "../registry/shippedModels.ts";
import type { FigureCounts } from "./compareModels.ts";
import type { Learner, NamedBytes } from "./learner.ts";

const SETTINGS = { seed: 1 };

export const guidelinesLearner: Learner = {
  guards: ["exact scopes"],
  train(documents, { bytes, name }, { checkpoint, shouldPause }) {
    const base = decodeModel("guidelines", bytes, name);
    const options = { ...SETTINGS, language: base.language, base, shouldPause, ...(checkpoint && { checkpoint }) };
    const trained = trainGuidelinesModel(documents.map(asGuideline), analysersFor, options);
    return "model" in trained ? { model: encodeGuidelinesModel(trained.model) } : trained;
  },
  settingsOf: () => SETTINGS,
  score: (file, documents) => countsOf(file, documents.map(asGuideline)),
  scoreRegression: async (file, language) =>
    countsOf(file, await readGuidelineCorpus(packagePath("models", "regression", `guidelines-${language}`))),
};

function asGuideline({ name, text, language, blocks, labels }: StoredLabels): LabelledGuideline {
  return { name, text, language, blocks, labels: labels as GuidelineLabels };
}

/** A guideline with no segment of a kind, or no edge, says nothing of that layer. */
function countsOf({ bytes, name }: NamedBytes, guidelines: LabelledGuideline[]): FigureCounts[] {
  const model = decodeModel("guidelines", bytes, name);
  return guidelines.map(({ labels, ...guideline }) => {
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
  });
}
