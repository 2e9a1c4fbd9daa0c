/** What the tagger cannot see, since it decides a chunk at a time: whether a whole span makes sense. */
import { overlap, type Statement } from "../../outline/outline.ts";
import { bracketStep, isRemark } from "../../outline/punctuation.ts";
import { holds, is, TRIGGERS, type Word } from "../../outline/words.ts";
import type { Segment } from "../../scopeTree.ts";

export function mendSpans(statement: Statement, segments: Segment[]): Segment[] {
  const wordsOf = (span: Segment) => statement.words.filter((word) => overlap(word, span) > 0);
  const conditions = segments.filter(({ kind }) => kind === "condition");
  const kept = conditions.flatMap((condition) => {
    const words = upToBracket(wordsOf(condition));
    return words.length > 0 && restricts(statement, words) ? { ...condition, end: words.at(-1)!.end } : [];
  });
  const advice = segments
    .filter(({ kind }) => kind === "recommendation")
    .map((recommendation) => {
      const words = wordsOf(recommendation);
      const next = statement.words[statement.words.indexOf(words.at(-1)!) + 1];
      const object = conditions.find(({ start }) => start === next?.start);
      return object && isObject(words, next!) ? { ...recommendation, end: object.end } : recommendation;
    });
  return [...kept, ...advice];
}

/** A condition that opens inside brackets ends with them. */
function upToBracket(words: Word[]): Word[] {
  let depth = 0;
  const end = words.findIndex((word) => {
    depth += bracketStep(word);
    return depth < 0;
  });
  // A bracket after a word or two closes an item's letter: "a) with fever".
  return end < 3 ? words : words.slice(0, end);
}

/** False for "in addition to", "if possible", a cross-reference, and a heading such as "Patient evaluation". */
function restricts({ words: all, part }: Statement, words: Word[]): boolean {
  const first = words[0]!;
  if (holds(words, "unless", "otherwise")) return true;
  if (is(first, "additive", "concession", "reason")) return false;
  if (is(first, "vague") && words.slice(1).every(({ connector }) => connector)) return false;
  const at = all.indexOf(first);
  const bracket = all.slice(0, at).findLastIndex((word) => bracketStep(word) !== 0);
  if (isRemark(all, bracket) && is(all[bracket + 1], "reference")) return false;
  if (part.block.kind !== "heading" || holds(words, ...TRIGGERS, "for", "qualifier")) return true;
  return !is(words.at(-1), "topic");
}

/** "Refer" and "take the history of" say nothing without the people who follow. */
const isObject = (advice: Word[], next: Word) =>
  !is(next, ...TRIGGERS, "preposition") && (advice.length <= 2 || advice.at(-1)!.tag === "ADP");
