/** Every candidate pair of a document, with what is known of it from the text that lies between the two. */

import { isCondition, placeSegments, type Unit } from "../outline/clauses.ts";
import type { Outline, Part } from "../outline/outline.ts";
import { type Terms, termReader } from "../outline/terms.ts";
import type { Segment } from "../scopeTree.ts";
import { candidatesOf } from "./candidates.ts";
import { corefers, resumes } from "./frames.ts";
import { type Placement, placeOf, rivalry } from "./relation.ts";

export interface Pair extends Placement {
  corefers: boolean;
  titleOf(unit: Unit): Terms;
}

const MAX_BETWEEN = 48;

export interface Pairing {
  target: Unit;
  pairs: Pair[];
  truncated: boolean;
}

/** Yields the pairs of one target at a time, so that a long document's are never all in memory. */
export function* pairingsOf(outline: Outline, segments: Segment[]): Generator<Pairing> {
  const candidates = candidatesOf(placeSegments(outline, segments));
  const units = candidates.map(({ target }) => target);
  const position = new Map(units.map((unit, at) => [unit, at]));
  const readTerms = termReader(outline.language);
  const titles = new Map<Part | undefined, Terms>();
  const rivalries = new Map<number, number>();

  function titleOf({ statement: { part } }: Unit): Terms {
    if (!titles.has(part.heading))
      titles.set(part.heading, readTerms(part.heading?.statements.flatMap(({ words }) => words) ?? []));
    return titles.get(part.heading)!;
  }

  function strongestRival(governor: Unit, others: Unit[]): number {
    return others.reduce((best, other) => {
      const key = governor.index * segments.length + other.index;
      if (!rivalries.has(key)) rivalries.set(key, rivalry(governor, other));
      return Math.max(best, rivalries.get(key)!);
    }, 0);
  }

  for (const [at, { target, governors, truncated }] of candidates.entries()) {
    const pairs = governors.map((governor): Pair => {
      const place = placeOf(governor, target);
      const own = governor.clause === target.clause ? [] : target.clause.conditions.slice(0, MAX_BETWEEN);
      const between = units
        .slice(Math.max(position.get(governor)! + 1, at - MAX_BETWEEN), at)
        .filter(({ clause }) => clause !== governor.clause && clause !== target.clause);
      // What stands under a heading or a lead-in cannot compete with it; only another heading can.
      const competes = (unit: Unit) =>
        isCondition(unit) && (place === "heading_above" ? unit.stance === "heading" : place !== "lead_in_above");
      const placement: Placement = {
        governor,
        target,
        place,
        own,
        between,
        rivalInTarget: strongestRival(governor, own.filter(competes)),
        rivalBetween: place === "heading_above" ? 0 : strongestRival(governor, between.filter(competes)),
      };
      if (resumes(placement)) placement.place = "resumed";
      return { ...placement, corefers: corefers(placement), titleOf };
    });
    yield { target, pairs, truncated };
  }
}
