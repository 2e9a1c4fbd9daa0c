/** A tagger of chunks of words, which finds the conditions and recommendations of a sentence that is known to hold some. */
import type { Weights } from "../../../learning/weights.ts";
import { isInjunctive } from "../../outline/force.ts";
import { overlap, type Statement } from "../../outline/outline.ts";
import { bracketStep, isSeparator } from "../../outline/punctuation.ts";
import { is } from "../../outline/words.ts";
import type { Segment } from "../../scopeTree.ts";
import { bestPath, type Example, exampleOf, type Move, partialExample, type Step } from "../chainField.ts";
import { cutsOf } from "../gaps.ts";
import { type Guard, guardsOf } from "./guards.ts";
import { mendSpans } from "./mendSpans.ts";
import { spanFeatures } from "./spanFeatures.ts";

const EVENTS = [
  "inCondition",
  "inAdvice",
  "openCondition",
  "closeCondition",
  "openAdvice",
  "closeAdvice",
  "closeWithoutOrder",
  "nest",
  "resume",
] as const;
export const SPAN_EVENTS = EVENTS.length;
type SpanEvent = (typeof EVENTS)[number];

/** Where a word stands. A recommendation is `ordered` from its order word on, and a condition may lie inside it. */
const STATES = [
  { condition: false, advice: false, ordered: false },
  { condition: true, advice: false, ordered: false },
  { condition: false, advice: true, ordered: false },
  { condition: false, advice: true, ordered: true },
  { condition: true, advice: true, ordered: false },
  { condition: true, advice: true, ordered: true },
];

interface SpanMove extends Move {
  does: Record<SpanEvent, boolean>;
}

/** The moves onto a word that gives an order, or onto any other. */
function movesOnto(isOrder: boolean): SpanMove[] {
  return STATES.flatMap((a, from) =>
    STATES.flatMap((b, to) => {
      const goesOn = a.advice && b.advice;
      if (b.ordered !== ((goesOn && a.ordered) || (isOrder && b.advice && !b.condition))) return [];
      // A condition inside a recommendation has words of it on both sides.
      if (!goesOn && ((a.advice && a.condition) || (b.advice && b.condition))) return [];
      const staysInCondition = a.condition && b.condition;
      return (staysInCondition ? [false, true] : [!staysInCondition]).map((cuts) => {
        const does = {
          inCondition: b.condition,
          inAdvice: b.advice && !b.condition,
          openCondition: cuts && b.condition,
          closeCondition: cuts && a.condition,
          openAdvice: b.advice && !a.advice,
          closeAdvice: a.advice && !b.advice,
          closeWithoutOrder: a.advice && !b.advice && !a.ordered,
          nest: goesOn && b.condition && !a.condition,
          resume: goesOn && a.condition && !b.condition,
        };
        return { from, to, does, events: [...EVENTS.keys()].filter((event) => does[EVENTS[event]!]) };
      });
    }),
  );
}

const MOVES = [movesOnto(false), movesOnto(true)] as const;
const WITHOUT_ADVICE = MOVES[0].filter(({ from, to }) => !STATES[from]!.advice && !STATES[to]!.advice);

const AT_END = MOVES[0].filter(({ to }) => to === 0);

const ALLOWS: Record<Guard, (does: SpanMove["does"]) => boolean> = {
  advice: (does) => does.inAdvice,
  exception: (does) => does.openCondition,
  sameCondition: (does) => does.inCondition && !does.openCondition,
  outside: (does) => !does.inAdvice && !does.inCondition,
  unbroken: (does) => !does.closeAdvice && !does.openAdvice,
  ordered: (does) => !does.closeWithoutOrder,
};

/** A step for each chunk, and one for the end of the sentence. */
function stepsOf(statement: Statement, cuts: number[], advises: boolean): Step[] {
  const orders = statement.forces.map(isInjunctive);
  return spanFeatures(statement, cuts, advises).map((features, step) => {
    if (step === cuts.length) return { features, moves: AT_END };
    const isOrder = orders.slice(cuts[step], cuts[step + 1]).includes(true);
    return { features, moves: advises ? MOVES[isOrder ? 1 : 0] : WITHOUT_ADVICE };
  });
}

/** The likeliest single path is too sparing with conditions, since each has many ways to end. */
const BIAS = EVENTS.map((event): number => (event === "openCondition" ? 0.5 : 0));

export function findSpans(statement: Statement, advises: boolean, weights: Weights): Segment[] {
  const cuts = cutsOf(statement);
  const guards = guardsOf(statement, advises, cuts);
  const steps = stepsOf(statement, cuts, advises).map(({ features, moves }, at) => ({
    features,
    moves: (moves as SpanMove[]).filter(({ does }) => guards[at]!.every((guard) => ALLOWS[guard](does))),
  }));
  return mendSpans(statement, segmentsOf(statement, cuts, bestPath(steps, weights, BIAS) as SpanMove[]));
}

function segmentsOf({ words }: Statement, cuts: number[], path: SpanMove[]): Segment[] {
  const segments: Segment[] = [];
  const first = { condition: 0, recommendation: 0 };
  const close = (kind: Segment["kind"], end: number) => {
    const span = words.slice(first[kind], end);
    const start = span.findIndex((word) => !isSeparator(word));
    let last = span.findLastIndex((word) => !isSeparator(word) && !is(word, "contrast", "especially"));
    if (start < 0 || last < start) return;
    const depth = span.slice(start, last).reduce((sum, word) => sum + bracketStep(word), 0);
    if (depth > 0 && words[first[kind] + last + 1] && bracketStep(words[first[kind] + last + 1]!) < 0) last++;
    segments.push({ kind, start: span[start]!.start, end: words[first[kind] + last]!.end });
  };
  path.forEach(({ does }, step) => {
    const at = cuts[step] ?? words.length;
    if (does.closeCondition) close("condition", at);
    if (does.closeAdvice) close("recommendation", at);
    if (does.openCondition) first.condition = at;
    if (does.openAdvice) first.recommendation = at;
  });
  return segments;
}

/** For each chunk, the condition that holds most of it, and the recommendation. */
function holdersOf({ words, coreEnd }: Statement, cuts: number[], segments: Segment[]) {
  const ofKind = (kind: Segment["kind"]) =>
    cuts.map((first, step) => {
      const chunk = { start: words[first]!.start, end: words[(cuts[step + 1] ?? words.length) - 1]!.end };
      return segments.findLast(
        (one) => first < coreEnd && one.kind === kind && 2 * overlap(one, chunk) >= chunk.end - chunk.start,
      );
    });
  return { conditions: ofKind("condition"), advice: ofKind("recommendation") };
}

/** The paths that have the `kept` segments and not the `rejected`, whatever they do elsewhere in the sentence. */
export function checkedSpanExample(
  statement: Statement,
  advises: boolean,
  kept: Segment[],
  rejected: Segment[],
  weights: Weights,
): Example[] {
  const cuts = cutsOf(statement);
  const [right, wrong] = [holdersOf(statement, cuts, kept), holdersOf(statement, cuts, rejected)];
  function fits(layer: keyof typeof right, at: number, isInside: boolean, opens: boolean): boolean {
    const [holder, last] = [right[layer][at], right[layer][at - 1]];
    if (holder) return isInside && opens === (holder !== last);
    return !isInside || (!wrong[layer][at] && (opens || !last));
  }
  const allows = (move: Move, at: number) => {
    const { to, does } = move as SpanMove;
    return (
      fits("conditions", at, does.inCondition, does.openCondition) &&
      fits("advice", at, STATES[to]!.advice, does.openAdvice)
    );
  };
  return partialExample(stepsOf(statement, cuts, advises), allows, weights);
}

/** The path that comes closest to the labelled segments of a sentence. */
export function spanExample(statement: Statement, labelled: Segment[], weights: Weights): Example {
  const cuts = cutsOf(statement);
  const { conditions, advice } = holdersOf(statement, cuts, labelled);
  const own = advice.map((holder, at) => (conditions[at] ? undefined : holder));
  // Two recommendations that touch give up the chunk between them.
  for (let at = 1; at < own.length; at++) if (own[at] && own[at - 1] && own[at] !== own[at - 1]) own[at] = undefined;
  const steps = stepsOf(statement, cuts, own.some(Boolean));
  let state = 0;
  const gold = steps.map(({ moves }, at) => {
    const isNested = advice[at] !== undefined && STATES[state]!.advice && own.includes(advice[at], at);
    const fits = ({ from, to, does }: SpanMove) =>
      from === state &&
      STATES[to]!.advice === (conditions[at] ? isNested : own[at] !== undefined) &&
      does.inCondition === (conditions[at] !== undefined) &&
      does.openCondition === (does.inCondition && conditions[at] !== conditions[at - 1]);
    const move = (moves as SpanMove[]).find(fits) ?? moves.find(({ from }) => from === state) ?? moves[0]!;
    state = move.to;
    return move;
  });
  return exampleOf(steps, gold, weights);
}
