import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { encodeLanguageModel } from "../lib/language/languageModel.ts";
import type { Language } from "../lib/language/languages.ts";
import { trainLanguageModel } from "../lib/language/trainLanguageModel.ts";
import { readTaggedSentences, readTreebank, type TreebankSentence } from "../lib/language/treebank.ts";
import { learnWordClusters } from "../lib/language/wordClusters.ts";
import { packagePath } from "../lib/packagePath.ts";

export const TREEBANKS = {
  en: { train: ["en_ewt-train"], dev: ["en_ewt-dev"] },
  fr: { train: ["fr_sequoia-train", "fr_gsd-extra"], dev: ["fr_sequoia-dev"] },
};

/** The clinical sentences are few beside the treebanks, so each counts this many times. */
const CLINICAL_WEIGHT = 3;

export function readTreebanks(data: string, language: Language, part: "train" | "dev"): TreebankSentence[] {
  return TREEBANKS[language][part].flatMap((name) =>
    readTreebank(gunzipSync(readFileSync(join(data, "treebanks", `${name}.conllu.gz`))).toString(), language),
  );
}

export function readUnlabelled(data: string, language: Language): string[] {
  const lines = readFileSync(join(data, "unlabelled", `${language}.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line): string => JSON.parse(line).text);
}

/** The bytes of models/language-LANGUAGE.model, from the data folder. */
export function rebuildLanguageModel(data: string, language: Language): Uint8Array {
  const treebank = readTreebanks(data, language, "train");
  const treebankTexts = treebank.map(({ tokens }) => tokens.map(({ text }) => text).join(" "));
  const clusters = learnWordClusters([...readUnlabelled(data, language), ...treebankTexts], language);
  const clinical = readTaggedSentences(
    readFileSync(packagePath("models", "training", `tagged-${language}.txt`), "utf8"),
  );
  const repeated = Array.from({ length: CLINICAL_WEIGHT }, () => clinical).flat();
  return encodeLanguageModel(trainLanguageModel([...treebank, ...repeated], clusters, language));
}
