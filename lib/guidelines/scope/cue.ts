import type { Attribute } from "../../learning/c45Tree.ts";
import type { Pair } from "./pairs.ts";

/** What the decision tree may ask about a condition (the governor) and a segment that it might govern (the target). */
export interface Cue extends Attribute {
  /** For the key of a tree file. */
  meaning: string;
  /** What each branch of a test says, as a clause in which "it" is the target. */
  wordings: readonly string[];
  of(pair: Pair): number;
}

export const flag = (name: string, yes: string, no: string, test: (pair: Pair) => boolean): Cue => ({
  name,
  meaning: yes,
  values: ["no", "yes"],
  wordings: [no, yes],
  of: (pair) => Number(test(pair)),
});

/** Stored trees name every value, so a released cue never gains or loses one. */
export function choice<Value extends string>(
  name: string,
  meaning: string,
  wordings: Record<Value, string>,
  pick: (pair: Pair) => Value,
): Cue {
  const values = Object.keys(wordings);
  return { name, meaning, values, wordings: Object.values(wordings), of: (pair) => values.indexOf(pick(pair)) };
}

/** Capped, so that a value fits in a byte and thresholds stay where the training data is. */
export const count = (
  name: string,
  meaning: string,
  { cap, low, high }: { cap: number; low: string; high: string },
  measure: (pair: Pair) => number,
): Cue => ({
  name,
  meaning: `${meaning} (0 to ${cap})`,
  wordings: [low, high],
  of: (pair) => Math.max(0, Math.min(cap, Math.round(measure(pair)))),
});
