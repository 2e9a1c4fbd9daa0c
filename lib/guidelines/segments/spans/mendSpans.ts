/** What the tagger cannot see, since it decides a chunk at a time: whether a whole span makes sense. */
import { isFiniteVerb } from "../../outline/force.ts";
import { leadsIn, overlap, type Statement } from "../../outline/outline.ts";
import { bracketStep, isRemark } from "../../outline/punctuation.ts";
import { holds, is, TRIGGERS, type Word } from "../../outline/words.ts";
import type { Segment } from "../../scopeTree.ts";

export function mendSpans(statement: Statement, segments: Segment[]): Segment[] {
  const wordsOf = (span: Segment) => statement.words.filter((word) => overlap(word, span) > 0);
  const advice = segments.filter(({ kind }) => kind === "recommendation").map((one) => ({ ...one }));
  const conditions = segments.flatMap((condition) => {
    if (condition.kind !== "condition") return [];
    const words = upToBracket(wordsOf(condition));
    const before = advice.findLast(({ start }) => start < condition.start);
    const owner = before ?? advice[0];
    const verb = owner ? mainVerbIn(words) : -1;
    // The verb is the advice's, and may be denied: "we suggest that an infection in pregnancy does not need it".
    if (verb > 0) owner!.start = Math.min(owner!.start, words[verb]!.start);
    if (before && (verb > 0 || needsObject(statement, wordsOf(before), words[0]!)))
      before.end = Math.max(before.end, condition.end);
    const own = verb > 0 ? words.slice(0, verb) : words;
    return own.length > 0 && restricts(statement, own) ? { ...condition, end: own.at(-1)!.end } : [];
  });
  const last = advice.at(-1);
  if (last && !leadsIn(statement) && is(wordsOf(last).at(-1), "recommend") && wordsOf(last).length > 1)
    last.end = Math.max(last.end, statement.words[statement.coreEnd - 1]!.end);
  return [...conditions, ...advice];
}

/** "In patients with gout" is a phrase, so a finite verb in it with no "who" or "if" to govern it is out of place. */
function mainVerbIn(words: Word[]): number {
  if (!is(words[0], "preposition", "inCase", "among") && !holds(words.slice(0, 2), "person")) return -1;
  const at = words.findIndex(
    (word) =>
      is(word, "if", "when", "unless", "relative", "that", "time", "reason") ||
      bracketStep(word) !== 0 ||
      (isFiniteVerb(word) && word.tag === "AUX"),
  );
  return at > 2 && words[at]!.tag === "AUX" && !words.slice(0, at).some(({ tag }) => tag === "PRON") ? at : -1;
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
const needsObject = ({ words }: Statement, advice: Word[], next: Word) =>
  words[words.indexOf(next) - 1] === advice.at(-1) &&
  !is(next, ...TRIGGERS, "preposition") &&
  (advice.length <= 2 || advice.at(-1)!.tag === "ADP");
