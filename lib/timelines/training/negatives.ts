import { type Random, randomBelow } from "../../learning/random.ts";
import { type Decision, NO_LINK } from "../decoding/problem.ts";
import type { Settings } from "../relations/settings.ts";
import type { Gold } from "./examples.ts";

const DRAWS = 10;

/**
 * Section 3.5.1. Keeps every linked candidate, and for each an unlinked one: of ten drawn at random, the one that scores
 * highest for the same label, or simply the first. `candidates` and the result are indexes in `decisions` and `gold`.
 */
export function subsample(
  candidates: number[],
  decisions: Decision[],
  gold: Gold[],
  negatives: Settings["negatives"],
  random: Random,
): number[] {
  if (negatives === "all") return candidates;
  const positive = candidates.filter((candidate) => gold[candidate]!.label !== NO_LINK);
  const pool = candidates.filter((candidate) => gold[candidate]!.label === NO_LINK);
  const kept = [...positive];
  for (const candidate of positive) {
    if (pool.length === 0) break;
    const scoreOf = (place: number) => decisions[pool[place]!]!.scores[gold[candidate]!.label]!;
    let hardest = randomBelow(random, pool.length);
    for (let draw = 1; negatives === "loss-augmented" && draw < DRAWS; draw++) {
      const place = randomBelow(random, pool.length);
      if (scoreOf(place) > scoreOf(hardest)) hardest = place;
    }
    kept.push(pool[hardest]!);
    pool[hardest] = pool.at(-1)!;
    pool.pop();
  }
  return kept.sort((a, b) => a - b);
}
