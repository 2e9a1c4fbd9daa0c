/** Where grammar alone would put the recommendations of a sentence. The segmenter learns when to depart from it. */
import { isSeparator } from "../outline/chunks.ts";
import { type Force, isInjunctive } from "../outline/force.ts";
import { leadsIn, type Statement } from "../outline/outline.ts";
import { is, TRIGGERS } from "../outline/words.ts";
import { promiseOf, type Surroundings } from "./surroundings.ts";

/** Each word's force, and whether it is part of a condition, in which case it has none. */
export interface Masked {
  inCondition: boolean[];
  forces: Force[];
}

/** A half-open range of words. */
type Range = [first: number, end: number];

const positions = ([first, end]: Range) => Array.from({ length: end - first }, (_, offset) => first + offset);

export function plainRecommendations(statement: Statement, around: Surroundings, masked: Masked): Range[] {
  const clauses = clausesOf(statement, around, masked);
  const hasOrder = (clause: Range) => masked.forces.slice(...clause).some(isInjunctive);
  const advising = clauses.filter((clause) => hasOrder(clause) || masked.inCondition.slice(...clause).includes(true));
  // A listed action stays one when a clause after it goes on to give an order.
  if (
    around.kind === "listed" &&
    advising.length > 0 &&
    advising[0] !== clauses[0] &&
    statement.words[clauses[0]![1]]?.lower === ";"
  )
    advising.unshift(clauses[0]!);
  return (advising.length > 0 ? advising : clauses.slice(0, 1)).flatMap((clause) =>
    trimmed(clause, statement, around, masked),
  );
}

/** Cuts at semicolons, before a second order, and between the halves of "X if A, or Y if B". */
function clausesOf(
  statement: Statement,
  { gapAt, aside, coreEnd }: Surroundings,
  { inCondition, forces }: Masked,
): Range[] {
  const { words } = statement;
  const end = announcementStart(statement, coreEnd, inCondition);
  const lastCondition = inCondition.lastIndexOf(true);
  const clauses: Range[] = [[0, end]];
  let [hasOrder, hasWords] = [false, false];
  for (let at = 0; at < end; at++) {
    const startsGap =
      at > 0 &&
      !inCondition[at] &&
      isSeparator(words[at]!) &&
      !/^[,;]$/.test(words[at - 1]!.lower) &&
      !is(words[at - 1], "conjunction");
    const { mark, next } = startsGap && aside[at] !== "bracket" ? gapAt(at) : { mark: "", next: "" };
    const isSecondOrder =
      hasOrder &&
      /[,+:]/.test(mark) &&
      (next === "orderClause" ||
        (next === "order" && (mark !== "+" || inCondition[at - 1] || forces[at + 1] === "must")));
    const isParallel =
      hasWords && inCondition[at - 1] && mark.endsWith("+") && !inCondition[at + mark.length] && lastCondition > at;
    const isSequel =
      !hasOrder &&
      mark === ",+" &&
      next === "orderClause" &&
      words.slice(0, at).some(({ form }) => form === "present") &&
      !inCondition[at - 1];
    if (mark.startsWith(";") || isSecondOrder || isParallel || isSequel) {
      clauses.at(-1)![1] = at;
      clauses.push([at, end]);
      [hasOrder, hasWords] = [false, false];
    }
    hasOrder ||= isInjunctive(forces[at]!);
    hasWords ||= !inCondition[at] && !isSeparator(words[at]!);
  }
  return clauses;
}

/** Where "in any of the following cases:" begins. Such words belong to no segment. */
function announcementStart(statement: Statement, coreEnd: number, inCondition: boolean[]): number {
  if (!leadsIn(statement) || promiseOf(statement) !== "conditions") return coreEnd;
  const from = Math.max(1, statement.forces.findIndex(isInjunctive) + 1, coreEnd - 12);
  const opens = (at: number) => !inCondition[at] && is(statement.words[at], ...TRIGGERS, "for");
  return positions([Math.min(from, coreEnd), coreEnd]).find(opens) ?? coreEnd;
}

/** Leaves out the conditions, connectors and justifications at either end of a clause. */
function trimmed(
  clause: Range,
  { words }: Statement,
  { aside, gapAt }: Surroundings,
  { inCondition, forces }: Masked,
): Range[] {
  const all = positions(clause);
  const order =
    all.find((at) => isInjunctive(forces[at]!) && aside[at] === "") ?? all.find((at) => isInjunctive(forces[at]!));
  const isAside = (at: number) =>
    at !== order && [aside[at], aside[at + 1]].some((name) => name === "reason" || name === "concession");
  const isLink = (at: number) => is(words[at], "contrast", "sequence", "anaphor") || words[at]!.connector === "anaphor";
  const first = all.find(
    (at) => !inCondition[at] && !isSeparator(words[at]!) && !isLink(at) && !(isAside(at) && at < (order ?? 0)),
  );
  if (first === undefined) return [];
  const stop = all.find((at) => {
    if (at <= (order ?? first) || inCondition[at]) return false;
    const { mark, next } = gapAt(at);
    const isSetOff =
      inCondition[at - 1] &&
      mark !== "" &&
      !inCondition[at + mark.length] &&
      next !== "infinitive" &&
      next !== "purpose";
    const opensCondition = inCondition[all.findLast((other) => other < at && !inCondition[other])! + 1];
    const isInterrupted = mark === "," && opensCondition && is(words[at + 1], "to");
    return (
      (isSetOff && !isInterrupted) ||
      is(words[at], "reason") ||
      (inCondition[at - 1] && /concession|especially|vague/.test(next))
    );
  });
  const last = all.findLast(
    (at) =>
      at < (stop ?? Infinity) &&
      !inCondition[at] &&
      (!isSeparator(words[at]!) || (words[at]!.lower === ")" && !inCondition[at - 1])),
  );
  return last !== undefined && last >= first ? [[first, last + 1]] : [];
}
