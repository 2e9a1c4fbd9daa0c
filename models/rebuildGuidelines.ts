import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readGuidelineCorpus } from "../lib/annotations/readCorpus.ts";
import { encodeGuidelinesModel, type GuidelinesModel } from "../lib/guidelines/guidelinesModel.ts";
import type { LabelledGuideline } from "../lib/guidelines/scopeTree.ts";
import { trainGuidelinesModel } from "../lib/guidelines/trainGuidelinesModel.ts";
import { LANGUAGES } from "../lib/language/languages.ts";
import { packagePath } from "../lib/packagePath.ts";
import { languageModel } from "../lib/pipeline/registry/shippedModels.ts";

export async function readGuidelines(data: string, part: "train" | "dev"): Promise<LabelledGuideline[]> {
  return (
    await Promise.all(LANGUAGES.map((language) => readGuidelineCorpus(join(data, "guidelines", language, part))))
  ).flat();
}

/** Fictitious guidelines, model-written and model-labelled, in styles of publishers that the corpus lacks. */
export const readFictitiousGuidelines = () => readGuidelineCorpus(packagePath("models", "training", "guidelines"));

/** Writes models/guidelines-LANGUAGE.model. Both languages learn from the guidelines of both, so one training serves. */
export async function rebuildGuidelinesModels(data: string): Promise<void> {
  const guidelines = [
    ...(await readGuidelines(data, "train")),
    ...(await readGuidelines(data, "dev")),
    ...(await readFictitiousGuidelines()),
  ];
  const { model } = trainGuidelinesModel(guidelines, languageModel, { language: "en" }) as { model: GuidelinesModel };
  for (const language of LANGUAGES) {
    await writeFile(
      packagePath("models", `guidelines-${language}.model`),
      encodeGuidelinesModel({ ...model, language }),
    );
  }
}
