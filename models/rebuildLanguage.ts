import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Language } from "../lib/language/languages.ts";
import { encodeLanguageModel } from "../lib/language/syntax/languageModel.ts";
import { trainLanguageModel } from "../lib/language/syntax/trainLanguageModel.ts";
import { readTreebank, type TreebankSentence } from "../lib/language/syntax/treebank.ts";
import { learnWordClusters } from "../lib/language/syntax/wordClusters.ts";
import { packagePath } from "../lib/packagePath.ts";
import { FACTS_CORPORA, readNotes } from "./noteCorpora.ts";
import { fillTemplates } from "./sentenceTemplates.ts";

const TREEBANKS = {
  en: { train: ["en_ewt-train"], dev: ["en_ewt-dev"] },
  fr: { train: ["fr_sequoia-train", "fr_gsd-extra"], dev: ["fr_sequoia-dev"] },
};

export function readTreebanks(data: string, language: Language, part: "train" | "dev"): TreebankSentence[] {
  return TREEBANKS[language][part].flatMap((name) =>
    readTreebank(gunzipSync(readFileSync(join(data, "treebanks", `${name}.conllu.gz`))).toString(), language),
  );
}

/** Beside the case reports of unlabelled/LANGUAGE.jsonl. */
export const UNLABELLED_NOTES: Partial<Record<Language, string[]>> = { en: ["real-en"] };

export function readUnlabelled(data: string, name: string): string[] {
  const lines = readFileSync(join(data, "unlabelled", `${name}.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line): string => JSON.parse(line).text);
}

/** The bytes of models/language-LANGUAGE.model, from the data folder. */
export async function rebuildLanguageModel(data: string, language: Language): Promise<Uint8Array> {
  const treebank = readTreebanks(data, language, "train");
  const treebankTexts = treebank.map(({ tokens }) => tokens.map(({ text }) => text).join(" "));
  const unlabelled = [language, ...(UNLABELLED_NOTES[language] ?? [])].flatMap((name) => readUnlabelled(data, name));
  const labelled = (await readNotes(data, FACTS_CORPORA[language], "train")).map(({ text }) => text);
  const clusters = learnWordClusters([...unlabelled, ...labelled, ...treebankTexts], language);
  const templates = readFileSync(packagePath("models", "training", `tagged-${language}.txt`), "utf8");
  const clinical = fillTemplates(templates, treebank, language);
  return encodeLanguageModel(trainLanguageModel([...treebank, ...clinical], clusters, language));
}
