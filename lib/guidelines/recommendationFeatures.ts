import type { Span } from "../language/layout.ts";
import { isSeparator, roleOf, type SpanFeatures } from "./chunks.ts";
import { isFiniteVerb, isInjunctive, strongest } from "./force.ts";
import { itemsOf, leadsIn, overlap, type Statement } from "./outline.ts";
import { bucket, classesIn, looseEnds, promiseOf, type Surroundings } from "./surroundings.ts";

/** What is known once conditions have been looked for everywhere. Both lists are indexed by statement. */
export interface Findings {
  conditions: Span[][];
  graded: boolean[];
}

function shareInConditions(statement: Statement | undefined, { conditions }: Findings): number {
  if (!statement) return 0;
  return (
    conditions[statement.index]!.reduce((sum, { start, end }) => sum + end - start, 0) /
    (statement.end - statement.start)
  );
}

/** A lead-in is itself the recommendation when its items are conditions, and not when they are actions. */
function listFacts(statement: Statement, findings: Findings): string[] {
  if (!leadsIn(statement)) return [];
  const items = itemsOf(statement).flatMap(({ statements }) => statements.slice(0, 1));
  const most = (test: (item: Statement) => boolean) => 2 * items.filter(test).length >= items.length;
  const kind = most((item) => shareInConditions(item, findings) > 0.6)
    ? "conditions"
    : most(({ force }) => isInjunctive(force))
      ? "orders"
      : "things";
  return [`items ${kind}`, `promises ${promiseOf(statement)}`, `items ${kind} ${isInjunctive(statement.force)}`];
}

export function recommendationFeatures(statement: Statement, around: Surroundings, findings: Findings): SpanFeatures {
  const { words, part, index } = statement;
  const { layout, lead, aside, coreEnd } = around;
  const conditions = findings.conditions[index]!;
  const inCondition = words.map((word) => conditions.some((condition) => overlap(word, condition) > 0));
  const forces = statement.forces.map((force, at) => (inCondition[at] ? "none" : force));
  const role = (at: number) => (inCondition[at] ? "condition" : at >= coreEnd ? "edge" : roleOf(words[at]));
  const splitsCondition = (at: number) =>
    conditions.some(({ start, end }) => start < (words[at]?.start ?? 0) && words[at]!.start < end);
  const orderAhead = (at: number) => forces.slice(at, at + 10).some(isInjunctive);
  const neighbour = (from: number, step: number) => {
    let at = from;
    while (Math.abs(at - from) < 3 && words[at] && isSeparator(words[at]!)) at += step;
    return inCondition[at] ? "condition" : at < 0 || at >= coreEnd ? "edge" : "words";
  };
  const siblings = (part.opener?.items ?? [])
    .slice(0, 12)
    .filter((item) => item !== part)
    .flatMap((item) => item.statements.slice(0, 1));
  const previous = part.statements[index - part.statements[0]!.index - 1];
  const context = [
    `layout ${layout}`,
    `conditions ${Math.min(2, conditions.length)}`,
    `graded ${findings.graded[index] || findings.graded[index + 1]}`,
    `previous ${previous ? isInjunctive(previous.force) : "none"}`,
    `siblings ${siblings.length > 0 && siblings.some(({ force }) => isInjunctive(force))}`,
    `leadCondition ${shareInConditions(part.opener?.statements.at(-1), findings) > 0}`,
    `headingCondition ${shareInConditions(part.heading?.statements[0], findings) > 0}`,
    ...listFacts(statement, findings),
    ...lead,
  ];

  return {
    start: (first) => [
      "bias",
      `open ${role(first)}`,
      `after ${role(first - 1)}`,
      `open ${role(first)} after ${role(first - 1)}`,
      `afterTwo ${role(first - 2)} ${role(first - 1)}`,
      `splits ${splitsCondition(first)}`,
      `aside ${aside[first]}`,
      `word ${words[first]!.lower}`,
      `form ${words[first]!.form} ${forces[first]} ${first === 0}`,
    ],
    end: (end) => [
      `before ${role(end)}`,
      `before ${role(end)} ${role(end + 1)}`,
      `before ${role(end)} ${orderAhead(end)}`,
      `last ${role(end - 1)}`,
      `splitsAtEnd ${splitsCondition(end)}`,
    ],
    across: (at) =>
      splitsCondition(at)
        ? []
        : [`across ${role(at)} ${aside[at] === "bracket"}`, `across ${role(at - 1)} ${role(at)} ${orderAhead(at)}`],
    whole(first, end) {
      const own = words
        .slice(first, end)
        .filter((_, offset) => !inCondition[first + offset] && aside[first + offset] !== "bracket");
      const ownForces = forces.slice(first, end);
      const force = strongest(ownForces);
      const mood = isInjunctive(force) ? "order" : own.some(isFiniteVerb) ? "clause" : "phrase";
      const sides = `${neighbour(first - 1, -1)} ${neighbour(end, 1)}`;
      const key = first + ownForces.indexOf(force);
      const features = [
        `force ${force}`,
        `force ${force} ${mood} ${layout}`,
        `force ${force} ${sides}`,
        `force ${force} under ${aside[key]}`,
        `mood ${mood} ${sides}`,
        `mood ${mood} ${sides} ${layout}`,
        `mood ${mood} ${role(first - 1)} ${role(first)}`,
        `mood ${mood} leaves ${strongest(forces.slice(Math.max(0, first - 40), end + 40)) === force}`,
        `orders ${Math.min(3, ownForces.filter(isInjunctive).length)}`,
        `length ${bucket(own.length)} ${mood}`,
        `loose ${looseEnds(words.slice(first, end))}`,
        ...classesIn(own).map((name) => `has ${name} ${mood}`),
        ...context.map((fact) => `${fact} ${mood}`),
      ];
      if (force !== "none")
        features.push(`key ${words[key]!.lower}`, `key ${force} ${words[key + 1]?.lower} ${words[key + 2]?.lower}`);
      return features;
    },
  };
}
