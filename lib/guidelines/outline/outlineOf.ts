import { analyse } from "../../language/analyse.ts";
import { inAnyLanguage } from "../../language/languages.ts";
import type { LanguageModel } from "../../language/syntax/languageModel.ts";
import { clusterOf } from "../../language/syntax/wordClusters.ts";
import { findTerms } from "../../terminology/findTerms.ts";
import type { Group, Terminology } from "../../terminology/terminology.ts";
import type { Guideline } from "../scopeTree.ts";
import { guidelineBlocks } from "./blocks.ts";
import { forcesOf, strongest } from "./force.ts";
import { nest } from "./nesting.ts";
import type { Outline, Part, Statement } from "./outline.ts";
import { coreEndOf } from "./punctuation.ts";
import { type Word, wordClassifier } from "./words.ts";

const NUMBER = new RegExp(
  String.raw`^[*_\s]{0,4}(?:${inAnyLanguage(({ guidelines }) => guidelines.numberLabels)} ?\.? ?(?:n° ?)?\d[\d.]{0,8}[a-z]?(?:[*_]{0,2} ?[.:–-])?|\d{1,2}(?:\.\d{1,2}){1,4}\.?(?=[*_\s]+\p{Lu})|\d{1,3}(?:\.?[a-z])?[.)]|([a-z][.)]|[IVX]{1,4}\.))(?=[*_\s]|$)`,
  "u",
);
/** A web address, or a raised citation after a mark. */
const REFERENCE =
  /(?:https?:\/\/|www\.)[^\s)\]]*[^\s)\].,;]|(?<=[.,;:])(?:[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹⁻,–]*|<sup>[\d*, –-]{1,40}<\/sup>|\^[\d,–-]{1,40}\^)/g;
const MARKUP = /^(?:[*_`#•]+|\\)$/;

export interface TextModels {
  language: LanguageModel;
  terminology: Terminology;
}

export function outlineOf(guideline: Guideline, { language: model, terminology }: TextModels): Outline {
  const { text, language } = guideline;
  const blocks = guidelineBlocks(text, guideline.blocks, language);
  const analysed = analyse(text, model, { blocks });
  const { tokens } = analysed;
  const groups = new Map<number, Group>();
  for (const { first, last, concept, isSure } of findTerms(terminology, analysed))
    for (let at = first; isSure && at <= last; at++) groups.set(at, concept.group);
  const classify = wordClassifier(language);
  const parts: Part[] = [];
  const statements: Statement[] = [];
  let next = 0;
  for (const block of blocks) {
    const number = NUMBER.exec(text.slice(block.start, Math.min(block.end, block.start + 40)));
    const numbered = number !== null && (number[1] === undefined || block.kind === "heading");
    const part: Part = {
      block,
      index: parts.length,
      heading: undefined,
      opener: undefined,
      items: [],
      isListResumed: false,
      neighbours: [],
      statements: [],
      numbered,
      isTitle: false,
      extent: 0,
      matter: "body",
    };
    parts.push(part);
    const sentences = new Map<number, Word[]>();
    const references = new Map(
      [...text.slice(block.start, block.end).matchAll(REFERENCE)].map((found) => [
        block.start + found.index,
        found[0].length,
      ]),
    );
    let wordsFrom = block.start + (number?.[0].length ?? 0);
    for (; next < tokens.length && tokens[next]!.start < block.end; next++) {
      const token = tokens[next]!;
      if (references.has(token.start)) wordsFrom = token.start + references.get(token.start)!;
      if (token.start < wordsFrom || MARKUP.test(token.text)) continue;
      if (!sentences.has(token.sentence)) sentences.set(token.sentence, []);
      sentences.get(token.sentence)!.push({
        ...token,
        index: next,
        classes: [],
        stem: "",
        role: "",
        group: groups.get(next),
        cluster: clusterOf(model.clusters, token.hash),
      });
    }
    for (const words of rejoined(text, [...sentences.values()])) {
      classify(words);
      const forces = forcesOf(words);
      const span = { start: words[0]!.start, end: words.at(-1)!.end };
      const statement = {
        ...span,
        index: statements.length,
        part,
        words,
        forces,
        force: strongest(forces),
        coreEnd: coreEndOf(words),
      };
      statements.push(statement);
      part.statements.push(statement);
    }
  }
  const outline = { text, language, parts, statements };
  nest(outline);
  return outline;
}

/** Within one block, a blank line between two small letters is the end of a page, not of a sentence. */
function rejoined(text: string, sentences: Word[][]): Word[][] {
  const joined: Word[][] = [];
  for (const words of sentences) {
    const last = joined.at(-1);
    const seam = last ? text.slice(last.at(-1)!.end - 1, words[0]!.start + 1) : "";
    if (/^\p{Ll}\n\n\p{Ll}$/u.test(seam)) for (const word of words) last!.push(word);
    else joined.push(words);
  }
  return joined;
}
