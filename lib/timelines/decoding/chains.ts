import { bestLabel, type Chain, type Decision, DOC_TIME_LABELS, type Labelling, type Ngrams } from "./problem.ts";

/** The best way from one state to another along a stretch of a chain. A state is the last label, or the last two. */
export interface Arc {
  from: number;
  to: number;
  score: number;
}

const stateCount = ({ trigrams }: Ngrams) => (trigrams ? DOC_TIME_LABELS ** 2 : DOC_TIME_LABELS);

/** Writes the chain's best labels into `labelling` by Viterbi, keeping those of the `fixed` decisions. */
export function labelChain(
  chain: Chain,
  decisions: readonly Decision[],
  ngrams: Ngrams,
  labelling: Labelling,
  fixed?: ReadonlySet<number>,
): void {
  const states = stateCount(ngrams);
  const previous: number[][] = [];
  let best = startingAt(0, states);
  for (let decision = chain.start; decision < chain.end; decision++) {
    const pointers = new Array<number>(states).fill(0);
    best = advance(best, decisions[decision]!.scores, decision - chain.start, ngrams, pointers);
    if (fixed?.has(decision)) {
      best = best.map((score, state) => (state % DOC_TIME_LABELS === labelling[decision] ? score : -Infinity));
    }
    previous.push(pointers);
  }
  let state = bestLabel(best);
  for (let decision = chain.end - 1; decision >= chain.start; decision--) {
    labelling[decision] = state % DOC_TIME_LABELS;
    state = previous[decision - chain.start]![state]!;
  }
}

/**
 * Shrinks a chain to the decisions that rows touch, its `stops`, by maximising over those between them. Returns the
 * arcs into each stop, from the stop before it. A path through them scores what the best chain through it would.
 */
export function arcsBetween(chain: Chain, stops: number[], decisions: readonly Decision[], ngrams: Ngrams): Arc[][] {
  const states = stateCount(ngrams);
  const run = (from: number, start: number, end: number) => {
    let best = startingAt(from, states);
    for (let decision = start; decision < end; decision++) {
      best = advance(best, decisions[decision]!.scores, decision - chain.start, ngrams);
    }
    return best;
  };
  const rest = Array.from({ length: states }, (_, state) => Math.max(...run(state, stops.at(-1)! + 1, chain.end)));

  let reached = [0];
  return stops.map((stop, index) => {
    const start = index === 0 ? chain.start : stops[index - 1]! + 1;
    const arcs = reached
      .flatMap((from) => run(from, start, stop + 1).map((score, to) => ({ from, to, score })))
      .filter((arc) => arc.score > -Infinity);
    if (index === stops.length - 1) for (const arc of arcs) arc.score += rest[arc.to]!;
    reached = [...new Set(arcs.map((arc) => arc.to))];
    return arcs;
  });
}

function startingAt(state: number, states: number): number[] {
  const best = new Array<number>(states).fill(-Infinity);
  best[state] = 0;
  return best;
}

function advance(best: number[], scores: number[], position: number, ngrams: Ngrams, pointers?: number[]): number[] {
  const { bigrams, trigrams } = ngrams;
  const next = new Array<number>(best.length).fill(-Infinity);
  for (let state = 0; state < best.length; state++) {
    for (let label = 0; label < DOC_TIME_LABELS; label++) {
      const ngram = state * DOC_TIME_LABELS + label;
      let score = best[state]! + scores[label]!;
      if (position >= 1) score += bigrams[ngram % DOC_TIME_LABELS ** 2]!;
      if (position >= 2 && trigrams) score += trigrams[ngram]!;
      const to = ngram % best.length;
      if (score > next[to]!) {
        next[to] = score;
        if (pointers) pointers[to] = state;
      }
    }
  }
  return next;
}
