/** What the tagger cannot see, since it decides a chunk at a time: whether a whole span makes sense. */
import { isFiniteVerb, isInjunctive, isSureOrder } from "../../outline/force.ts";
import { leadsIn, overlap, type Statement } from "../../outline/outline.ts";
import { bracketStep, isRemark } from "../../outline/punctuation.ts";
import { holds, is, TRIGGERS, type Word } from "../../outline/words.ts";
import type { Segment } from "../../scopeTree.ts";

export function mendSpans(statement: Statement, segments: Segment[]): Segment[] {
  const wordsOf = (span: Segment) => statement.words.filter((word) => overlap(word, span) > 0);
  const advice = segments.filter(({ kind }) => kind === "recommendation").map((one) => ({ ...one }));
  const conditions = segments.flatMap((condition) => {
    if (condition.kind !== "condition") return [];
    const words = upToBracket(completed(statement, wordsOf(condition), advice));
    const before = advice.findLast(({ start }) => start < condition.start);
    const owner = before ?? advice[0];
    const verb = owner ? mainVerbIn(words) : -1;
    // The verb is the advice's, and may be denied: "we suggest that an infection in pregnancy does not need it".
    if (verb > 0) owner!.start = Math.min(owner!.start, words[verb]!.start);
    if (before && (verb > 0 || needsObject(statement, wordsOf(before), words[0]!)))
      before.end = Math.max(before.end, condition.end);
    const own = verb > 0 ? words.slice(0, verb) : upToOrder(statement, words);
    return own.length > 0 && restricts(statement, own) ? { ...condition, end: own.at(-1)!.end } : [];
  });
  // "The panel recommends" is only the start of the advice that follows it.
  if (advice.length > 1 && is(wordsOf(advice[0]!).at(-1), "recommend") && holds(wordsOf(advice[0]!), "actor"))
    advice[0]!.end = advice.splice(1, 1)[0]!.end;
  const last = advice.at(-1);
  if (last && !leadsIn(statement) && is(wordsOf(last).at(-1), "recommend") && wordsOf(last).length > 1)
    last.end = Math.max(last.end, statement.words[statement.coreEnd - 1]!.end);
  return [...conditions, ...advice];
}

const isPause = ({ lower }: Word) => /^[,;:]$/.test(lower);

/** A condition that was cut short gets the rest of its clause: "people who are", or the "If a woman" of "If a woman is to have it, check…". */
function completed(statement: Statement, own: Word[], advice: Segment[]): Word[] {
  const { words, forces, coreEnd } = statement;
  const last = own.at(-1);
  if (!last) return own;
  const end = words.indexOf(last) + 1;
  const length = words.slice(end, coreEnd).findIndex(isPause);
  const rest = words.slice(end, length < 0 ? coreEnd : end + length);
  if (rest.length === 0) return own;
  const next = advice.find(({ start }) => start >= last.end && start < rest.at(-1)!.end);
  const givesOrder = forces.slice(end, end + rest.length).some(isSureOrder);
  const dangles = is(last, "relative") || (is(last, "auxiliary") && is(own.at(-2), "relative"));
  if (dangles && !next && !givesOrder && !leadsIn(statement)) return [...own, ...rest];

  const main = words[end + rest.length + 1];
  const isFronted = own[0] === words[0] && is(own[0], "if", "when") && length > 0 && main !== undefined;
  if (!isFronted || next?.start !== rest[0]!.start || next.end <= main.end || is(main, "and", "or", "contrast"))
    return own;
  const lacksVerb = !own.some(isFiniteVerb) && isFiniteVerb(rest[0]!);
  const isOrderAhead = forces.some(
    (force, at) => at > end + length && words[at]!.end <= next.end && isInjunctive(force),
  );
  if (!isOrderAhead || (!lacksVerb && forces.slice(end, end + length).some(isInjunctive))) return own;
  next.start = main.start;
  return [...own, ...rest];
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

/** In "we recommend that patients with gout receive a scan", the patients end where their verb starts. */
function upToOrder({ words }: Statement, own: Word[]): Word[] {
  const first = words.indexOf(own[0]!);
  const lead = words.slice(Math.max(0, first - 2), first);
  if (
    !is(
      lead.findLast((word) => !is(word, "that")),
      "recommend",
    )
  )
    return own;
  const clause = own.findIndex((word) => is(word, "relative", "that", "if", "when"));
  const verb = own.findIndex(
    (word, at) =>
      at > (clause < 0 ? 0 : clause + 2) &&
      is(word, "action") &&
      word.tag === "VERB" &&
      !["participle", "gerund"].includes(word.form) &&
      !is(own[at - 1], "preposition", "and", "or", "not", "auxiliary", "may"),
  );
  return verb < 0 ? own : own.slice(0, verb);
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

/** The words of "in particular" and "for all patients". */
const namesNoCase = (word: Word) =>
  word.connector === "especially" || is(word, "especially", "anyone", "preposition", "among", "everyCase");

/** False for "in addition to", "if possible", a cross-reference, and a heading such as "Patient evaluation". */
function restricts({ words: all, part }: Statement, words: Word[]): boolean {
  const first = words[0]!;
  if (holds(words, "unless", "otherwise")) return true;
  if (is(first, "additive", "concession", "reason")) return false;
  if (is(first, "vague") && words.slice(1).every(({ connector }) => connector)) return false;
  if (words.every(namesNoCase)) return false;
  const at = all.indexOf(first);
  const bracket = all.slice(0, at).findLastIndex((word) => bracketStep(word) !== 0);
  if (isRemark(all, bracket) && is(all[bracket + 1], "reference")) return false;
  // Those who are screened for a disease, or kept from it, need not have it.
  const isForestalled = holds(all.slice(0, at + words.length), "forestalling") && !holds(words, "person", ...TRIGGERS);
  const isAboutCare = holds(words, "basis", "actor", "background") && !holds(words, "person", ...TRIGGERS);
  if (part.block.kind === "heading" && (isForestalled || isAboutCare)) return false;
  if (part.block.kind !== "heading" || holds(words, ...TRIGGERS, "for", "qualifier")) return true;
  return !is(words.at(-1), "topic");
}

/** "Refer" and "take the history of" say nothing without the people who follow. */
const needsObject = ({ words }: Statement, advice: Word[], next: Word) =>
  words[words.indexOf(next) - 1] === advice.at(-1) &&
  !is(next, ...TRIGGERS, "preposition") &&
  (advice.length <= 2 || advice.at(-1)!.tag === "ADP");
