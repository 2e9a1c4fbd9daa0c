import { readFileSync } from "node:fs";
import { analyse } from "../../../lib/language/analyse.ts";
import { decodeLanguageModel } from "../../../lib/language/syntax/languageModel.ts";
import { packagePath } from "../../../lib/packagePath.ts";

const models = {};

export function analysed(text, language) {
  models[language] ??= decodeLanguageModel(readFileSync(packagePath(`models/language-${language}.model`)), language);
  return analyse(text, models[language]);
}

const MARK = /\[([^\]]*)\]\(([^)]*)\)/g;

/** Reads "Seen [03/14/26](2026-03-14)" as a text and its marked spans. */
export function unmark(marked) {
  const marks = [];
  let removed = 0;
  const text = marked.replace(MARK, (whole, words, label, offset) => {
    marks.push({ start: offset - removed, end: offset - removed + words.length, label });
    removed += whole.length - words.length;
    return words;
  });
  return { text, marks };
}

export function mark(text, marks) {
  return marks.reduceRight(
    (marked, { start, end, label }) =>
      `${marked.slice(0, start)}[${marked.slice(start, end)}](${label})${marked.slice(end)}`,
    text,
  );
}
