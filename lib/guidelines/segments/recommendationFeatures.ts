import type { Span } from "../../language/text/layout.ts";
import { isSeparator, type Run, roleOf, runsOf } from "../outline/chunks.ts";
import { isFiniteVerb, isInjunctive, strongest } from "../outline/force.ts";
import { agreement, type Statement } from "../outline/outline.ts";
import { holds, is } from "../outline/words.ts";
import { forcesOutside } from "./adviceFeatures.ts";
import { plainRecommendations } from "./recommendationReading.ts";
import { hashed, type Lattice, trusted } from "./spanField.ts";
import { bucket, looseEnds, type Surroundings, surroundingsOf } from "./surroundings.ts";

/** The features of a span, in parts. Positions are half-open and count words. */
interface SpanFeatures {
  /** A recommendation starts and ends only at punctuation, at a connector or beside a condition. */
  allows(run: Run): boolean;
  start(first: number): string[];
  end(end: number): string[];
  /** Of each place inside the span at which it could have been cut. */
  across(at: number): string[];
  whole(first: number, end: number): string[];
}

/** Where the recommendations could lie in a sentence that is known to give advice. */
export function recommendationLattice(statement: Statement, conditions: Span[]): Lattice {
  const features = featuresOf(statement, surroundingsOf(statement), conditions);
  const groups: Int32Array[] = [];
  const group = (names: string[]) => groups.push(hashed(names)) - 1;
  const shared = (part: "start" | "end" | "across") => {
    const known: number[] = [];
    return (at: number) => (known[at] ??= group(features[part](at)));
  };
  const [start, end, across] = [shared("start"), shared("end"), shared("across")];
  const candidates = runsOf(statement).flatMap((all) =>
    all.filter(features.allows).map((run, at, runs) => ({
      ...run,
      groups: [
        start(run.first),
        end(run.last),
        group(features.whole(run.first, run.last)),
        ...runs.slice(0, at).map(({ last }) => across(last)),
      ],
    })),
  );
  return { chunks: candidates.reduce((most, { to }) => Math.max(most, to), 0), groups, candidates };
}

function featuresOf(statement: Statement, around: Surroundings, conditions: Span[]): SpanFeatures {
  const { words } = statement;
  const { aside, coreEnd, gapAt } = around;
  const { inCondition, forces } = forcesOutside(statement, conditions);
  const neighbour = (from: number, step: number) => {
    let at = from;
    while (Math.abs(at - from) < 3 && words[at] && isSeparator(words[at]!)) at += step;
    return inCondition[at] ? "condition" : at < 0 || at >= coreEnd ? "edge" : "words";
  };
  const gap = (at: number) => {
    const { mark, next, side } = gapAt(at);
    const [left, right] = [neighbour(at - 1, -1), neighbour(at, 1)];
    const ahead = right === "condition" ? right : next;
    return [
      `${left} ${right}`,
      `${left} ${mark} ${right}`,
      `${left} ${ahead}`,
      `${mark} ${ahead}`,
      `${left} ${mark} ${ahead} ${side}`,
      `${mark} ${ahead} ${strongest(forces.slice(Math.max(0, at - 30), at))}`,
      `${mark} ${words[at - 1]?.tag} ${words[at + mark.length]?.lower}`,
    ];
  };
  const plain = plainRecommendations(statement, around, { inCondition, forces });
  const isPlainEdge = (at: number) => plain.some((range) => range.includes(at));
  const likenessToPlain = (first: number, end: number) => {
    const shares = plain.map(([from, to]) => agreement({ start: first, end }, { start: from, end: to }));
    return Math.floor(4 * Math.max(0, ...shares));
  };
  const best = strongest(forces);

  const isEdge = (at: number) => {
    const { mark, next } = gapAt(at);
    if (inCondition[at] || inCondition[at - 1] || isPlainEdge(at)) return true;
    if (aside[at] === "bracket" && !inCondition.slice(Math.max(0, at - 8), at + 8).includes(true)) return false;
    return mark !== "" || /reason|concession|especially/.test(next) || is(words[at - 1], "contrast", "sequence");
  };

  /** A reason, an example or a lone adverb only completes the advice beside it. */
  const isAppendage = (first: number, last: number) => {
    if (aside[first] === "bracket" && last < words.length && aside[last] !== "bracket" && aside[last - 1] !== "bracket")
      return true;
    if (forces.slice(first, last).some(isInjunctive)) return false;
    const isPurpose = is(words[first], "inOrderTo") && words[first + 1]?.form === "infinitive";
    const isAside =
      /reason|concession/.test(aside[first]!) ||
      (first > 0 && (isPurpose || is(words[first], "especially", "purpose")));
    return isAside || words.slice(first, last).every(({ tag }) => tag === "ADV");
  };

  return {
    allows: ({ first, last }) =>
      isEdge(first) &&
      isEdge(last) &&
      !inCondition[first] &&
      !inCondition[last - 1] &&
      last <= coreEnd &&
      !isAppendage(first, last) &&
      !/reason|concession/.test(roleOf(words[first])),
    start: (first) => [
      "bias",
      ...gap(first).map((fact) => `start ${fact}`),
      `aside ${aside[first]}`,
      `after ${roleOf(words[first - 1])}`,
      `word ${words[first]!.lower}`,
    ],
    end: (end) => [...gap(end).map((fact) => `end ${fact}`), `last ${roleOf(words[end - 1])}`],
    across: (at) => gap(at).map((fact) => `across ${fact}`),
    whole(first, end) {
      const own = words.slice(first, end).filter((_, offset) => !inCondition[first + offset]);
      const ownForces = forces.slice(first, end);
      const force = strongest(ownForces);
      const mood = isInjunctive(force) ? "order" : own.some(isFiniteVerb) ? "clause" : "phrase";
      const rank = `${mood} ${force === best}`;
      const sides = `${neighbour(first - 1, -1)} ${neighbour(end, 1)}`;
      const tail = inCondition.slice(first, end).lastIndexOf(true);
      return [
        `force ${force}`,
        `force ${force} ${force === best}`,
        `under ${aside[first + ownForces.indexOf(force)]} ${mood}`,
        `rank ${rank}`,
        ...trusted(`plain ${likenessToPlain(first, end)}`),
        `plain ${likenessToPlain(first, end)} ${force} ${gapAt(end).mark} ${gapAt(end).next}`,
        `rank ${rank} ${sides}`,
        `rank ${rank} ${gapAt(first).mark} ${neighbour(end, 1)}`,
        `rank ${rank} ${gapAt(first).next}`,
        `rank ${rank} care ${holds(own, "care", "action", "done")}`,
        `rank ${rank} evidence ${holds(own, "evidence")}`,
        `orders ${Math.min(3, ownForces.filter(isInjunctive).length)}`,
        `length ${bucket(own.length)} ${mood}`,
        `tail ${tail < 0 ? "none" : bucket(end - first - 1 - tail)}`,
        `loose ${looseEnds(words.slice(first, end))}`,
      ];
    },
  };
}
