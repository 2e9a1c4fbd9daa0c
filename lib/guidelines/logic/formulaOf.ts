import { groupBy } from "../../collections.ts";
import { InputError } from "../../errors.ts";
import type { Formula } from "./formula.ts";

/** Bounds a formula whose conditions cannot each be named just once. */
const MAX_MENTIONS = 4096;

/** The end of a lead-in that reverses the conditions of its list: "unless", "in the absence of". */
export interface Denial {
  words: string;
  /** No item may hold, even where "and" joins them: "without fever and vomiting". */
  deniesEach: boolean;
}

export interface Conditions {
  isAbove(a: number, b: number): boolean;
  /** The denials of the lists that a condition is in, outermost first. One list's items share one object. */
  denialsOf(condition: number): Denial[];
}

/**
 * How a set of conditions combines. They are taken apart in series (and) and in parallel (or), so each is named once
 * however many alternatives follow one another. `conditions` are outermost first. `onDenial` hears of each `not`.
 */
export function formulaOf(
  conditions: number[],
  { isAbove, denialsOf }: Conditions,
  onDenial?: (denied: Formula, denial: Denial) => void,
): Formula {
  let mentions = 0;
  /** How many denials are already around the set at hand. */
  let depth = 0;

  function sharedDenial(set: number[]): Denial | undefined {
    const denial = denialsOf(set[0]!)[depth];
    return set.every((other) => denialsOf(other)[depth] === denial) ? denial : undefined;
  }

  /** The parts that one list denies are denied together. */
  function join(operator: "and" | "or", parts: number[][]): Formula {
    const groups = [...groupBy(parts, (part) => sharedDenial(part) ?? part).values()];
    const formulas = groups.map((group) => withDenial([...new Set(group.flat())]));
    return formulas.length === 1 ? formulas[0]! : operator === "and" ? { and: formulas } : { or: formulas };
  }

  function withDenial(set: number[]): Formula {
    const denial = sharedDenial(set);
    if (!denial) return combine(set);
    depth++;
    const inner = withDenial(set);
    const isFlat = set.every((one) => denialsOf(one).length === depth);
    depth--;
    const denied = denial.deniesEach && isFlat && "and" in inner ? { or: inner.and } : inner;
    onDenial?.(denied, denial);
    return { not: denied };
  }

  function combine(set: number[]): Formula {
    if (set.length === 1) {
      if (++mentions > MAX_MENTIONS)
        throw new InputError(
          `The conditions of a segment are too tangled to state in ${MAX_MENTIONS} terms, which is the limit`,
        );
      return { condition: set[0]! };
    }
    const stages = stagesOf(set);
    if (stages.length > 1) return join("and", stages);
    const branches = branchesOf(set);
    if (branches.length > 1) return join("or", branches);
    const nearest = set.filter((a) => !set.some((b) => isAbove(a, b)));
    return join(
      "or",
      nearest.map((b) => set.filter((a) => a === b || isAbove(a, b))),
    );
  }

  /** Cuts wherever all that comes before is above all that comes after. */
  function stagesOf(set: number[]): number[][] {
    const stages: number[][] = [];
    let reach = -1;
    set.forEach((a, at) => {
      if (at > reach) stages.push([]);
      stages.at(-1)!.push(a);
      reach = Math.max(
        reach,
        set.findLastIndex((b) => !isAbove(a, b)),
      );
    });
    return stages;
  }

  function branchesOf(set: number[]): number[][] {
    const left = new Set(set);
    return set.flatMap((start) => {
      if (!left.delete(start)) return [];
      const branch = new Set([start]);
      for (const a of branch)
        for (const b of left) if ((isAbove(a, b) || isAbove(b, a)) && left.delete(b)) branch.add(b);
      return [set.filter((member) => branch.has(member))];
    });
  }

  return withDenial(conditions);
}
