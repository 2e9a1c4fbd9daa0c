import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readGuidelineCorpus } from "../lib/annotations/readCorpus.ts";
import { scopeTreeOf } from "../lib/guidelines/extractScopeTree.ts";
import { encodeGuidelinesModel, type GuidelinesModel } from "../lib/guidelines/guidelinesModel.ts";
import { outlineOf } from "../lib/guidelines/outline/outlineOf.ts";
import type { LabelledGuideline } from "../lib/guidelines/scopeTree.ts";
import { countScopes, scopeFigures } from "../lib/guidelines/scoreScopes.ts";
import { trainGuidelinesModel } from "../lib/guidelines/trainGuidelinesModel.ts";
import { LANGUAGES } from "../lib/language/languages.ts";
import type { Figures } from "../lib/learning/modelFile.ts";
import { packagePath } from "../lib/packagePath.ts";
import { analysersFor, languageModel } from "../lib/pipeline/registry/shippedModels.ts";
import { readLabelledExcerpts } from "./labelledExcerpts.ts";

export async function readGuidelines(
  data: string,
  corpus: "guidelines" | "guidelines-2",
  part: "train" | "dev",
): Promise<LabelledGuideline[]> {
  return (
    await Promise.all(LANGUAGES.map((language) => readGuidelineCorpus(join(data, corpus, language, part))))
  ).flat();
}

/** Fictitious guidelines, model-written and model-labelled, in styles of publishers that the corpus lacks. */
export const readFictitiousGuidelines = () => readGuidelineCorpus(packagePath("models", "training", "guidelines"));

/** All that the shipped models learn from, which is all but `dev` of guidelines-2. */
export const readTrainingGuidelines = async (data: string) => [
  ...(await readGuidelines(data, "guidelines", "train")),
  ...(await readGuidelines(data, "guidelines", "dev")),
  ...(await readGuidelines(data, "guidelines-2", "train")),
  ...(await readLabelledExcerpts(data)),
  ...(await readFictitiousGuidelines()),
];

function figuresOf(model: GuidelinesModel, guidelines: LabelledGuideline[]): Figures {
  const documents = guidelines.map((one) => ({ outline: outlineOf(one, analysersFor(one.language)), ...one.labels }));
  const fromText = scopeFigures(documents.map((one) => countScopes(one, scopeTreeOf(one.outline, model))));
  const given = scopeFigures(documents.map((one) => countScopes(one, scopeTreeOf(one.outline, model, one.segments))));
  const measures = {
    Conditions: fromText.conditions,
    Recommendations: fromText.recommendations,
    "Links from text": fromText.links,
    "Links, segments given": given.links,
  };
  return {
    caption: `On ${guidelines.length} model-labelled excerpts that it did not learn from`,
    headings: ["Measure", "Precision", "Recall", "F1"],
    rows: Object.entries(measures).map(([name, { precision, recall, f1 }]) => [
      name,
      ...[precision, recall, f1].map((figure) => figure.toFixed(3)),
    ]),
  };
}

/** Writes models/guidelines-LANGUAGE.model. Both languages learn from the guidelines of both, so one training serves. */
export async function rebuildGuidelinesModels(data: string): Promise<void> {
  const { model } = trainGuidelinesModel(await readTrainingGuidelines(data), analysersFor, { language: "en" }) as {
    model: GuidelinesModel;
  };
  const dev = await readGuidelines(data, "guidelines-2", "dev");
  for (const language of LANGUAGES) {
    const figures = figuresOf(
      model,
      dev.filter((one) => one.language === language),
    );
    const bytes = encodeGuidelinesModel(
      { ...model, language, languageModel: languageModel(language).version },
      figures,
    );
    await writeFile(packagePath("models", `guidelines-${language}.model`), bytes);
  }
}
