/** A linear-chain conditional random field: a distribution over the paths through a sequence of steps. */
import { createRandom, nextRandom, type Random, shuffled } from "../../learning/random.ts";
import { ensureRow, rowOf, scoreClasses, type Weights } from "../../learning/weights.ts";

/** Its score is that of its events. Each feature has a weight for each event, so moves share what they have in common. */
export interface Move {
  from: number;
  to: number;
  events: number[];
}

export interface Step {
  features: Int32Array;
  /** Those that may be made here. A path starts in state 0. */
  moves: readonly Move[];
}

/** Its steps hold rows of the weights in place of features. */
export interface Example {
  steps: Step[];
  /** The right move of each step, or else the same steps with only the moves that may be right. */
  gold: Move[] | { allowed: (readonly Move[])[] };
}

const MOST_STATES = 8;
/** Weights are kept this many times too large, since a model file rounds them. */
const SCALE = 4;

export const exampleOf = (steps: Step[], gold: Example["gold"], weights: Weights): Example => ({
  steps: steps.map(({ features, moves }) => ({ features: features.map((id) => ensureRow(weights, id)), moves })),
  gold,
});

/** An example whose right path is known only in part. There is none if that rules out no path, or every one. */
export function partialExample(
  steps: Step[],
  allows: (move: Move, step: number) => boolean,
  weights: Weights,
): Example[] {
  const allowed = steps.map(({ moves }, step) => moves.filter((move) => allows(move, step)));
  const ends = allowed.reduce(
    (reached, moves) => new Set(moves.filter(({ from }) => reached.has(from)).map(({ to }) => to)),
    new Set([0]),
  );
  const rulesOut = allowed.some((moves, step) => moves.length < steps[step]!.moves.length);
  return rulesOut && ends.size > 0 ? [exampleOf(steps, { allowed }, weights)] : [];
}

/** For each step and each of its moves, the summed odds of the paths that end in that move, scaled to a total of 1. */
function forward(steps: Step[], { classes, values }: Weights): number[][] {
  const odds = new Float64Array(classes);
  const reached = new Float64Array(MOST_STATES).fill(1, 0, 1);
  return steps.map(({ features: rows, moves }) => {
    odds.fill(0);
    for (let i = 0; i < rows.length; i++) {
      if (rows[i]! < 0) continue;
      for (let event = 0, cell = rows[i]! * classes; event < classes; event++) odds[event]! += values[cell + event]!;
    }
    for (let event = 0; event < classes; event++) odds[event] = Math.exp(odds[event]! / SCALE);
    const shares: number[] = [];
    let total = 0;
    for (const { from, events } of moves) {
      let share = reached[from]!;
      for (const event of events) share *= odds[event]!;
      shares.push(share);
      total += share;
    }
    reached.fill(0);
    for (let at = 0; at < moves.length; at++) reached[moves[at]!.to]! += shares[at]! /= total;
    return shares;
  });
}

/** Turns what `forward` gave into the probability of each move. */
function backward(steps: Step[], shares: number[][]): number[][] {
  const reached = new Float64Array(MOST_STATES);
  const left = new Float64Array(MOST_STATES);
  for (let step = steps.length - 1; step >= 0; step--) {
    const { moves } = steps[step]!;
    const own = shares[step]!;
    if (step < steps.length - 1) {
      reached.fill(Number.MIN_VALUE);
      for (let at = 0; at < moves.length; at++) reached[moves[at]!.to]! += own[at]!;
      for (let at = 0; at < moves.length; at++) own[at] = (own[at]! / reached[moves[at]!.to]!) * left[moves[at]!.to]!;
    }
    left.fill(0);
    for (let at = 0; at < moves.length; at++) left[moves[at]!.from]! += own[at]!;
  }
  return shares;
}

const withRows = (steps: Step[], weights: Weights) =>
  steps.map(({ features, moves }) => ({ features: features.map((id) => rowOf(weights, id)), moves }));

/** The probability of each move of each step. */
export const chancesOf = (steps: Step[], weights: Weights) =>
  backward(steps, forward(withRows(steps, weights), weights));

/** The likeliest path that ends in state 0, by Viterbi's algorithm. `bias` is added to the log odds of each event. */
export function bestPath(steps: Step[], weights: Weights, bias: number[]): Move[] {
  type Path = { score: number; move?: Move; before?: Path };
  let paths: (Path | undefined)[] = [{ score: 0 }];
  const scores = new Float64Array(weights.classes);
  for (const { features, moves } of steps) {
    scoreClasses(weights, { ids: features, length: features.length }, scores);
    const longer: typeof paths = [];
    for (const move of moves) {
      const before = paths[move.from];
      if (!before) continue;
      const score = move.events.reduce((sum, event) => sum + scores[event]! + SCALE * bias[event]!, before.score);
      if (score > (longer[move.to]?.score ?? -Infinity)) longer[move.to] = { score, move, before };
    }
    paths = longer;
  }
  const path: Move[] = [];
  for (let last = paths[0]; last?.move; last = last.before) path.push(last.move);
  return path.reverse();
}

export interface Schedule {
  epochs: number;
  rate: number;
  /** The share of its distance from the starting weights that a weight loses in the first epoch. */
  decay: number;
  /** The share of features that is hidden from each step, so that no decision rests on a few. */
  dropout: number;
}

/** One pass of stochastic gradient ascent on the likelihood, with a pull back towards the weights of `base`. */
export function trainEpoch(
  weights: Weights,
  examples: Example[],
  { epochs, rate, decay, dropout }: Schedule,
  { epoch, seed, base }: { epoch: number; seed: number; base?: Weights },
): void {
  const { classes, values } = weights;
  const pace = 1 - epoch / epochs;
  const random = createRandom(seed * 1000 + epoch);
  const errors = new Float64Array(classes);
  for (const example of shuffled(examples, random)) {
    const steps = example.steps.map(({ features, moves }) => ({ features: thinned(features, dropout, random), moves }));
    const chances = backward(steps, forward(steps, weights));
    const right = rightMoves(steps, example.gold, weights);
    steps.forEach(({ features: rows, moves }, step) => {
      errors.fill(0);
      for (const [{ events }, chance] of right(step)) for (const event of events) errors[event]! += chance;
      for (let at = 0; at < moves.length; at++)
        for (const event of moves[at]!.events) errors[event]! -= chances[step]![at]!;
      for (let event = 0; event < classes; event++) {
        if (Math.abs(errors[event]!) < 0.002) continue;
        const change = SCALE * rate * pace * errors[event]!;
        for (let i = 0; i < rows.length; i++) if (rows[i]! >= 0) values[rows[i]! * classes + event]! += change;
      }
    });
  }
  for (let row = 0; row < weights.rows; row++) {
    const prior = base ? rowOf(base, weights.ids[row]!) : -1;
    for (let event = 0, cell = row * classes; event < classes; event++, cell++)
      values[cell]! -= decay * pace * (values[cell]! - (prior < 0 ? 0 : base!.values[prior * classes + event]!));
  }
}

/** The moves of a step that may be right, each with its probability among them. */
function rightMoves(steps: Step[], gold: Example["gold"], weights: Weights): (step: number) => [Move, number][] {
  if (Array.isArray(gold)) return (step) => [[gold[step]!, 1]];
  const narrowed = steps.map(({ features }, step) => ({ features, moves: gold.allowed[step]! }));
  const chances = backward(narrowed, forward(narrowed, weights));
  return (step) => gold.allowed[step]!.map((move, at) => [move, chances[step]![at]!]);
}

function thinned(rows: Int32Array, dropout: number, random: Random): Int32Array {
  const kept = rows.slice();
  for (let count = Math.round(dropout * rows.length); count > 0; count--)
    kept[Math.floor(nextRandom(random) * rows.length)] = -1;
  return kept;
}
