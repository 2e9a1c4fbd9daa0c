// Accuracy of the shipped taggers and parsers on the treebanks' dev files, and their speed on clinical text.
// Usage: node dist/bench/language.js DATA
import { readFileSync } from "node:fs";
import { analyse, tagAndParse } from "../lib/language/analyse.ts";
import { LANGUAGES } from "../lib/language/languages.ts";
import { decodeLanguageModel, type LanguageModel } from "../lib/language/syntax/languageModel.ts";
import type { TreebankSentence } from "../lib/language/syntax/treebank.ts";
import { RELATIONS, WORD_CLASSES } from "../lib/language/syntax/universalLabels.ts";
import { packagePath } from "../lib/packagePath.ts";
import { readTreebanks, readUnlabelled } from "../models/rebuildLanguage.ts";

function accuracy(sentences: TreebankSentence[], model: LanguageModel) {
  const results = sentences.flatMap(({ tokens, classes, heads, relations }) => {
    tagAndParse(tokens, model);
    return tokens.map(({ tag, form, head, relation }, i) => ({
      tags: tag === WORD_CLASSES[classes[i]!]!.tag,
      forms: tag === WORD_CLASSES[classes[i]!]!.tag && form === WORD_CLASSES[classes[i]!]!.form,
      uas: head === heads[i],
      las: head === heads[i] && relation === RELATIONS[relations[i]!],
    }));
  });
  const percent = (key: keyof (typeof results)[number]) =>
    Number(((100 * results.filter((result) => result[key]).length) / results.length).toFixed(1));
  return { tags: percent("tags"), "with form": percent("forms"), UAS: percent("uas"), LAS: percent("las") };
}

function wordsPerSecond(texts: string[], model: LanguageModel): number {
  for (const text of texts.slice(0, 100)) analyse(text, model);
  const before = process.cpuUsage();
  for (const text of texts) analyse(text, model);
  const { user, system } = process.cpuUsage(before);
  return Math.round(texts.join(" ").split(/\s+/).length / ((user + system) / 1e6));
}

const data = process.argv[2];
if (!data) throw new Error("Name the data folder: node dist/bench/language.js DATA");
console.table(
  LANGUAGES.map((language) => {
    const path = packagePath("models", `language-${language}.model`);
    const model = decodeLanguageModel(readFileSync(path), path);
    const speed = wordsPerSecond(readUnlabelled(data, language).slice(0, 600), model);
    return { language, ...accuracy(readTreebanks(data, language, "dev"), model), "words/s": speed };
  }),
);
