/** A semi-Markov conditional random field: a distribution over the sets of spans, none overlapping, of one sentence. */
import type { Span } from "../../language/text/layout.ts";
import { hashText } from "../../learning/hash.ts";
import { createRandom, shuffled } from "../../learning/random.ts";
import { ensureRow, rowOf, type Weights } from "../../learning/weights.ts";
import { agreement, overlap } from "../outline/outline.ts";

export interface Candidate extends Span {
  /** Half-open range of the sentence's chunks. */
  from: number;
  to: number;
  /** Indexes in the lattice's `groups`. */
  groups: number[];
}

/** Candidates are in order of `from`. They share groups of hashed features, so that each group is scored once. */
export interface Lattice {
  chunks: number;
  groups: Int32Array[];
  candidates: Candidate[];
}

/** Its groups hold rows of the weights in training, in place of hashes. */
export interface Example extends Lattice {
  gold: Set<Candidate>;
}

export const hashed = (names: string[]) => new Int32Array(names.map((name) => hashText(name)));

/** Repeated, a feature learns faster and is held back less than the rest: for verdicts that should outweigh details. */
export const trusted = (name: string) => [name, name, name];

/** A lattice of one chunk, which chooses at most one of the spans. With one span, it is a decision of yes or no. */
export function choiceOf<S extends Span>(spans: S[], featuresOf: (span: S) => string[]): Lattice {
  return {
    chunks: 1,
    groups: spans.map((span) => hashed(featuresOf(span))),
    candidates: spans.map(({ start, end }, at) => ({ start, end, from: 0, to: 1, groups: [at] })),
  };
}

const LEARNING_RATE = 0.04;
/** The share of its distance from the starting weights that a weight loses in the first epoch. */
const DECAY = 0.04;

const logAdd = (a: number, b: number) => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));

/** The probability of each candidate, by the forward-backward algorithm. What lies outside every span scores 0. */
function marginals({ chunks, candidates }: Lattice, groupScores: number[]): number[] {
  const scores = candidates.map(({ groups }) => groups.reduce((sum, group) => sum + groupScores[group]!, 0));
  const forward = new Float64Array(chunks + 1).fill(-Infinity).fill(0, 0, 1);
  const backward = new Float64Array(chunks + 1);
  for (let chunk = 0, at = 0; chunk < chunks; chunk++) {
    forward[chunk + 1] = logAdd(forward[chunk + 1]!, forward[chunk]!);
    for (; candidates[at]?.from === chunk; at++) {
      const { to } = candidates[at]!;
      forward[to] = logAdd(forward[to]!, forward[chunk]! + scores[at]!);
    }
  }
  for (let chunk = chunks - 1, at = candidates.length - 1; chunk >= 0; chunk--) {
    backward[chunk] = backward[chunk + 1]!;
    for (; candidates[at]?.from === chunk; at--) {
      backward[chunk] = logAdd(backward[chunk]!, scores[at]! + backward[candidates[at]!.to]!);
    }
  }
  return candidates.map(({ from, to }, at) => Math.exp(forward[from]! + scores[at]! + backward[to]! - backward[0]!));
}

/** The spans whose chance of matching a true one is above `threshold`, likeliest first. Near misses pool their chances. */
export function likelySpans(lattice: Lattice, weights: Weights, threshold: number): Span[] {
  const groupScores = lattice.groups.map((ids) =>
    ids.reduce((sum, id) => sum + (weights.values[rowOf(weights, id)] ?? 0), 0),
  );
  const chances = marginals(lattice, groupScores);
  const plausible = lattice.candidates
    .map((span, at) => ({ span, chance: chances[at]! }))
    .filter(({ chance }) => chance > Math.min(0.004, threshold));
  const pooled = plausible.map(({ span, chance }) => {
    const matching = plausible.reduce((sum, other) => sum + (agreement(span, other.span) >= 0.5 ? other.chance : 0), 0);
    return { span, matching, merit: matching + chance };
  });
  const found: Candidate[] = [];
  for (const { span, matching } of pooled.sort((a, b) => b.merit - a.merit)) {
    if (matching >= threshold && found.every(({ from, to }) => to <= span.from || span.to <= from)) found.push(span);
  }
  return found.map(({ start, end }) => ({ start, end }));
}

/** Each labelled span becomes the closest candidate; of two that overlap, the longer is kept. */
export function exampleOf(lattice: Lattice, labelled: Span[], weights: Weights): Example {
  const gold: Candidate[] = [];
  for (const span of labelled.toSorted((a, b) => b.end - b.start - (a.end - a.start))) {
    const free = lattice.candidates.filter(
      (one) => agreement(one, span) > 0.3 && gold.every((other) => !overlap(one, other)),
    );
    if (free.length > 0) gold.push(free.reduce((a, b) => (agreement(b, span) > agreement(a, span) ? b : a)));
  }
  const groups = lattice.groups.map((ids) => ids.map((id) => ensureRow(weights, id)));
  return { ...lattice, groups, gold: new Set(gold) };
}

/** One pass of stochastic gradient ascent on the likelihood, with a pull back towards the weights of `base`. */
export function trainEpoch(weights: Weights, examples: Example[], epoch: number, seed: number, base?: Weights): void {
  const { values } = weights;
  const pace = 1 / (1 + epoch / 4);
  for (const example of shuffled(examples, createRandom(seed * 1000 + epoch))) {
    const groupScores = example.groups.map((rows) => rows.reduce((sum, row) => sum + values[row]!, 0));
    const chances = marginals(example, groupScores);
    const gradient = new Float64Array(example.groups.length);
    example.candidates.forEach((candidate, at) => {
      const error = Number(example.gold.has(candidate)) - chances[at]!;
      for (const group of candidate.groups) gradient[group]! += error;
    });
    example.groups.forEach((rows, group) => {
      const step = LEARNING_RATE * pace * gradient[group]!;
      if (Math.abs(step) > 1e-6) for (const row of rows) values[row]! += step;
    });
  }
  for (let row = 0; row < weights.rows; row++) {
    const prior = base?.values[rowOf(base, weights.ids[row]!)] ?? 0;
    values[row]! -= DECAY * pace * (values[row]! - prior);
  }
}
