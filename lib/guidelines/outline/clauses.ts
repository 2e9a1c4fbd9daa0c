/** The first pass: each condition is tied to a recommendation of its own sentence, where it has one. */

import type { Segment } from "../scopeTree.ts";
import { above, leadOf, leadsIn, type Outline, overlap, type Statement, statementAt } from "./outline.ts";
import { bracketStep } from "./punctuation.ts";
import { type Terms, termReader } from "./terms.ts";
import { holds, is, TRIGGERS, type Word } from "./words.ts";

/** A segment in its place in the outline. */
export interface Unit extends Segment {
  index: number;
  statement: Statement;
  /** Half-open range in the statement's words. */
  first: number;
  last: number;
  words: Word[];
  terms: Terms;
  clause: Clause;
  /** Where a condition stands: before, in or after its recommendation, or in a sentence that has none. */
  stance: "fronted" | "inside" | "trailing" | "heading" | "lead_in" | "item" | "alone";
  /** What a condition is about. */
  subject: "population" | "circumstance" | "moment" | "topic";
  /** True for a condition that has a recommendation in its sentence, in its lead-in or in the list that it opens. */
  isLinked: boolean;
  /** The word that opens a condition or makes a recommendation one, if any. */
  trigger: string | undefined;
}

/** A recommendation with the conditions tied to it, or the conditions of a sentence that has no recommendation. */
export interface Clause {
  recommendation: Unit | undefined;
  conditions: Unit[];
}

export const isCondition = ({ kind }: Segment) => kind === "condition";

/** Returns the units of each sentence, in text order. */
export function placeSegments(outline: Outline, segments: Segment[]): Map<Statement, Unit[]> {
  const readTerms = termReader(outline.language);
  const placed = new Map<Statement, Unit[]>();
  segments.forEach((segment, index) => {
    const statement = statementAt(outline, segment);
    if (!statement) return;
    const covered = (word: Word) => overlap(word, segment) > 0;
    const words = statement.words.filter(covered);
    const first = Math.max(0, statement.words.findIndex(covered));
    const opener = isCondition(segment)
      ? words.slice(0, 2).find((word) => is(word, ...TRIGGERS, "preposition", "person"))
      : undefined;
    const unit: Unit = {
      ...segment,
      index,
      statement,
      first,
      last: first + words.length,
      words,
      terms: readTerms(words),
      clause: { recommendation: undefined, conditions: [] },
      stance: "alone",
      isLinked: false,
      subject: subjectOf(words),
      trigger: (
        opener ?? words.find((word) => !isCondition(segment) && is(word, "must", "recommend", "advised", "may"))
      )?.lower,
    };
    if (!placed.has(statement)) placed.set(statement, []);
    placed.get(statement)!.push(unit);
  });
  for (const [statement, units] of placed) tieConditions(statement, units);
  const advising = [...placed].filter(([, units]) => !units.every(isCondition)).map(([statement]) => statement);
  const advises = new Set<Statement | undefined>(advising);
  const overAdvice = new Set(advising.flatMap(({ part }) => above(part, "opener")));
  for (const [statement, units] of placed) {
    const { part } = statement;
    const hasAdviceAbove = [part, ...above(part, "opener")].some((item) => advises.has(leadOf(item)));
    const isLinked = advises.has(statement) || (leadsIn(statement) && overAdvice.has(part)) || hasAdviceAbove;
    for (const unit of units) unit.isLinked = isLinked;
  }
  return placed;
}

function subjectOf(words: Word[]): Unit["subject"] {
  if (is(words[0], "if", "when", "inCase", "unless", "otherwise") || is(words[1], "if")) return "circumstance";
  if (is(words[0], "time")) return "moment";
  return is(words[0], "among") || holds(words.slice(0, 6), "person") ? "population" : "topic";
}

export const wordsBetween = (a: Unit, b: Unit) =>
  a.statement.words.slice(Math.min(a.last, b.last), Math.max(a.first, b.first));

function tieConditions(statement: Statement, units: Unit[]): void {
  const recommendations = units.filter((unit) => !isCondition(unit));
  for (const recommendation of recommendations) recommendation.clause.recommendation = recommendation;
  const tie = (conditions: Unit[], { clause }: Unit, stance: Unit["stance"]) => {
    for (const condition of conditions) {
      clause.conditions.push(condition);
      Object.assign(condition, { clause, stance });
    }
  };
  if (recommendations.length === 0) {
    tie(units, units[0]!, stanceWithoutAdvice(statement));
    return;
  }

  let left: Unit | undefined;
  let run: Unit[] = [];
  for (const unit of units) {
    const holder = recommendations.findLast(({ start, end }) => start <= unit.start && unit.end <= end);
    if (!isCondition(unit)) {
      const split = left ? strongestBreak([left, ...run, unit]) : 0;
      if (left) tie(run.slice(0, split), left, "trailing");
      tie(run.slice(split), unit, "fronted");
      [left, run] = [unit, []];
    } else if (holder && (holder === left || !left || left.end <= holder.start || left.end < unit.start - 2)) {
      tie([unit], holder, "inside");
    } else {
      run.push(unit);
    }
  }
  tie(run, left!, "trailing");
}

function stanceWithoutAdvice(statement: Statement): Unit["stance"] {
  const { block, opener } = statement.part;
  if (block.kind === "heading") return "heading";
  if (leadsIn(statement)) return "lead_in";
  return block.kind === "item" || opener ? "item" : "alone";
}

/** Of the conditions between two recommendations, how many go with the first: those before the strongest break. */
function strongestBreak(units: Unit[]): number {
  const strengths = units.slice(1).map((unit, at) => {
    const gap = wordsBetween(units[at]!, unit);
    const has = (mark: string) => Number(gap.some(({ lower }) => lower === mark));
    const joins = Number(holds(gap, "and", "or", "contrast", "sequence"));
    const joinsConditions = Number(isCondition(unit) && isCondition(units[at]!));
    return (
      8 * has(";") + 3 * joins + has(",") - joinsConditions + 2 * Number(gap.some((word) => bracketStep(word) !== 0))
    );
  });
  return strengths.indexOf(Math.max(...strengths));
}
