import { UsageError } from "../../errors.ts";
import type { ModelKind } from "../registry/shippedModels.ts";

/** How many labelled documents a run needs. */
export type Minimums = Record<ModelKind, number>;

export const DEFAULT_MINIMUMS: Minimums = { notes: 20, guidelines: 5 };

/** The fewest documents that a run holds out. */
export const MIN_HELD_OUT: Minimums = { notes: 8, guidelines: 2 };

export function checkMinimums(given: Partial<Minimums> = {}): Minimums {
  const checked = (kind: ModelKind) => {
    const minimum = given[kind] ?? DEFAULT_MINIMUMS[kind];
    if (Number.isInteger(minimum) && minimum > MIN_HELD_OUT[kind]) return minimum;
    throw new UsageError(
      `The minimum of ${kind} must be a whole number above ${MIN_HELD_OUT[kind]}, since that many are held out.`,
    );
  };
  return { notes: checked("notes"), guidelines: checked("guidelines") };
}
