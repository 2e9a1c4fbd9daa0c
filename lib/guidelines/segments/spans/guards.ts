/** What the tagger may never do to a sentence, whatever its weights, because the advice could be reversed. */
import { firstWhere } from "../../../collections.ts";
import { isFiniteVerb, isInjunctive, isSureOrder } from "../../outline/force.ts";
import type { Statement } from "../../outline/outline.ts";
import { isSeparator } from "../../outline/punctuation.ts";
import { is, TRIGGERS, type Word } from "../../outline/words.ts";
import { asidesOf } from "../gaps.ts";
import { announcementOf } from "../leadIns.ts";

/**
 * A chunk must be `advice`, open an `exception`, stay in the `sameCondition`, or lie `outside` every segment. At an `unbroken` cut no recommendation starts or
 * ends, and at an `ordered` one none ends that has no order of its own.
 */
export type Guard = "advice" | "exception" | "sameCondition" | "outside" | "unbroken" | "ordered";

/** How many words from its verb a negation may stand, in its subject or its complement. */
const REACH = 30;

const isPause = (word: Word | undefined) => word !== undefined && /^[,;:]$/.test(word.lower);
const endsClause = (word: Word) => word.lower === ";" || is(word, "contrast");
const isSubordinator = (word: Word) => is(word, "if", "when", "unless", "relative") && !is(word, "vague");

/** The orders that are surely those of a main clause. "If A or B is contraindicated, give C" has one. */
function mainOrders({ words, forces, coreEnd }: Statement): number[] {
  const asides = asidesOf(words);
  const orders = [...forces.keys()].filter((at) => at < coreEnd && asides[at] === "" && isInjunctive(forces[at]!));
  let isSubordinate = false;
  const doubtful = words.map((word) => (isSubordinate = !endsClause(word) && (isSubordinate || isSubordinator(word))));
  const sure = orders.filter((at) => isSureOrder(forces[at]!) || !doubtful[at]);
  // "If treatment must go on" is no order either.
  const opensSubclause = (at: number) => {
    const before = words.slice(Math.max(0, at - REACH), at);
    const last = before.findLast((word) => isSubordinator(word) || isPause(word) || isFiniteVerb(word));
    return last !== undefined && isSubordinator(last);
  };
  const main = sure.filter((at) => !opensSubclause(at));
  return main.length > 0 ? main : orders.slice(-1);
}

/** The words that deny an order: "no X should", "n'est pas recommandé", "recommend against", "recommandé de ne pas". */
function negationsOf(words: Word[], order: number, [from, to]: [number, number]): number[] {
  const found: number[] = [];
  let isBeside = true;
  for (let at = order - 1; at >= Math.max(from, order - REACH) && !isPause(words[at]); at--) {
    isBeside &&= is(words[at], "not", "auxiliary", "must", "may", "action") || words[at]!.tag === "ADV";
    const opensClause =
      at === from ||
      isPause(words[at - 1]) ||
      is(words[at - 1], "that", "setback", "state") ||
      ["NOUN", "ADJ"].includes(words[at - 1]!.tag);
    if (isBeside ? is(words[at], "not") : is(words[at], "no") && opensClause) found.push(at);
  }
  // "No antibiotic, steroid or antiviral should"
  if (is(words[from], "no") && order - from < REACH && !words.slice(from, order).some(({ lower }) => lower === ":"))
    found.push(from);
  isBeside = true;
  for (let at = order + 1; at < Math.min(to, order + REACH); at++) {
    const isComplement =
      (is(words[at - 1], "to", "that") && (at === order + 2 || isPause(words[at - 2]) || is(words[at - 1], "to"))) ||
      (is(words[order + 1], "that") && is(words[at + 1], "auxiliary") && !is(words[at - 1], "auxiliary"));
    if (is(words[at], "not", "no") && (isBeside || isComplement)) found.push(at);
    isBeside &&= is(words[at], "not", "auxiliary") || words[at]!.tag === "ADV";
  }
  return found;
}

/** "Unless", "sauf", and the "not" of "but not in pregnancy". */
const opensException = (words: Word[], at: number) =>
  is(words[at], "except") ||
  (is(words[at], "not") && is(words[at - 1], "contrast") && is(words[at + 1], "preposition", ...TRIGGERS));

/** The guards of the chunk that starts at each cut, and of the sentence's end. */
export function guardsOf(statement: Statement, advises: boolean, cuts: number[]): Guard[][] {
  const { words, coreEnd } = statement;
  const guards = Array.from({ length: cuts.length + 1 }, (): Guard[] => []);
  const chunkOf = (word: number) => firstWhere(cuts, (cut) => cut > word) - 1;
  const guard = (name: Guard, first: number, last: number) => {
    for (let step = first; step <= last; step++) guards[step]!.push(name);
  };
  const orders = advises ? mainOrders(statement) : [];
  orders.forEach((order, nth) => {
    const [previous, next] = [orders[nth - 1] ?? -1, orders[nth + 1] ?? coreEnd];
    const from = previous + 1 + words.slice(previous + 1, order).findLastIndex(endsClause) + 1;
    const length = words.slice(order, next).findIndex(endsClause);
    const to = length < 0 ? next : order + length;
    const held = [order, ...negationsOf(words, order, [from, to])];
    for (const word of held) guard("advice", chunkOf(word), chunkOf(word));
    guard("unbroken", chunkOf(Math.min(...held)) + 1, chunkOf(Math.max(...held)));
    if (held.length === 1 && !is(words[order], "forbids")) return;
    // "Do not offer A, or B" must not leave B to stand as advice.
    guard("ordered", chunkOf(from) + 1, Math.min(cuts.length, chunkOf(to - 1) + 1));
    // "Do not offer A, but consider B" is two recommendations.
    if (to < next && next < coreEnd) guard("outside", chunkOf(to), chunkOf(to));
  });
  const end = (advises ? announcementOf(statement) : undefined) ?? coreEnd;
  const isFree = (step: number) => guards[step]!.every((one) => one === "ordered");
  const asides = asidesOf(words);
  for (const [step, cut] of cuts.entries()) {
    if (!isFree(step)) continue;
    if (cut >= end) guard("outside", step, step);
    else if (is(words[cut], "otherwise") && advises && (cut === 0 || isPause(words[cut - 1])))
      guard("exception", step, step);
    else if (asides[cut] === "" && opensException(words, cut)) {
      // Without its first word, an exception would say when the advice does apply.
      const content = words
        .slice(cut + 1, Math.min(end, cut + REACH))
        .findIndex((word) => !isSeparator(word) && !word.connector && !is(word, "preposition", ...TRIGGERS));
      const last = chunkOf(cut + 1 + content);
      if (content < 0 || !guards.slice(step, last + 1).every((_, offset) => isFree(step + offset))) continue;
      guard("exception", step, step);
      guard("sameCondition", step + 1, last);
    }
  }
  return guards;
}
