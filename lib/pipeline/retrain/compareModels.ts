import { createRandom, randomBelow } from "../../learning/random.ts";
import { type Counts, scoresOf, sumCounts } from "../../learning/scores.ts";
import type { Comparison } from "../../store/schema/models.ts";

/** One document's counts, for each figure that its labels can decide. */
export type FigureCounts = Record<string, Counts | undefined>;

export interface Verdict extends Comparison {
  /** Whether the gain in `overall` is unlikely to be chance. */
  favoured: boolean;
  /** The figures that clearly fall. */
  falls: string[];
}

const RESAMPLES = 2000;
const SEED = 1;
export const GAIN_CONFIDENCE = 0.9;
/** Stricter, since any one of a dozen figures can reject a candidate. */
const FALL_CONFIDENCE = 0.95;
const NOTICEABLE_FALL = 0.02;
/** Such a fall counts even within one or two documents, where no bootstrap can confirm it. */
const LARGE_FALL = { size: 0.1, items: 20 };

/**
 * A paired bootstrap over documents (Koehn 2004). Each figure is a micro-averaged F1, and `overall` is the mean of all
 * but the `guards`, which rest on too few items to measure a gain.
 */
export function compareModels(candidate: FigureCounts[], active: FigureCounts[], guards: string[] = []): Verdict {
  const all = [...candidate.keys()];
  const total = (documents: FigureCounts[], sample: number[], name: string) =>
    sumCounts(sample.flatMap((index) => documents[index]![name] ?? []));
  const names = [...new Set(candidate.flatMap(Object.keys))].filter((name) => total(active, all, name).gold > 0);
  const main = names.filter((name) => !guards.includes(name));
  function figuresOf(documents: FigureCounts[], sample: number[]): Record<string, number> {
    const figures = Object.fromEntries(names.map((name) => [name, scoresOf(total(documents, sample, name)).f1]));
    return { overall: main.reduce((sum, name) => sum + figures[name]! / main.length, 0), ...figures };
  }

  const random = createRandom(SEED);
  const resamples = Array.from({ length: RESAMPLES }, () => {
    const sample = all.map(() => randomBelow(random, all.length));
    return { after: figuresOf(candidate, sample), before: figuresOf(active, sample) };
  });
  const shareWith = (sign: number, name: string) =>
    resamples.filter(({ after, before }) => Math.sign(after[name]! - before[name]!) === sign).length / RESAMPLES;

  const [after, before] = [figuresOf(candidate, all), figuresOf(active, all)];
  const confidence = shareWith(1, "overall");
  return {
    documents: all.length,
    confidence,
    figures: Object.fromEntries(
      Object.keys(after).map((name) => [name, { candidate: after[name]!, active: before[name]! }]),
    ),
    favoured: confidence >= GAIN_CONFIDENCE,
    falls: names.filter((name) => {
      const fall = before[name]! - after[name]!;
      if (fall > LARGE_FALL.size && total(active, all, name).gold >= LARGE_FALL.items) return true;
      return fall > NOTICEABLE_FALL && shareWith(-1, name) >= FALL_CONFIDENCE;
    }),
  };
}
