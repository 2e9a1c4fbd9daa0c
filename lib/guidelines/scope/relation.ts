/** How a condition and its target lie towards each other in the layout, and how two conditions compete. */

import { isCondition, type Unit, wordsBetween } from "../outline/clauses.ts";
import { above, itemsOf, leadOf, leadsIn } from "../outline/outline.ts";
import { areOpposed, haveSisterTerms, repeatedShare } from "../outline/terms.ts";
import { holds, is } from "../outline/words.ts";
import { areListedTogether } from "./candidates.ts";

/** Where the governor is, seen from the target. */
export type Place =
  | "own_clause"
  | "earlier_in_sentence"
  | "later_in_sentence"
  | "heading_above"
  | "lead_in_above"
  | "list_below"
  | "same_list"
  | "before_list"
  | "earlier_in_paragraph"
  | "earlier_in_section"
  | "resumed"
  | "closed_section";

/** A pair, with what lies between the two. */
export interface Placement {
  governor: Unit;
  target: Unit;
  place: Place;
  /** The conditions of the target's clause, unless that is the governor's clause too. */
  own: Unit[];
  /** The segments after the governor's clause and before the target's, as far as the nearest few dozen. */
  between: Unit[];
  rivalInTarget: number;
  rivalBetween: number;
}

export function placeOf(governor: Unit, target: Unit): Place {
  const [own, other] = [governor.statement.part, target.statement.part];
  const follows = governor.index > target.index;
  if (governor.statement === target.statement) {
    if (governor.clause === target.clause && !(follows && isCondition(target))) return "own_clause";
    return follows ? "later_in_sentence" : "earlier_in_sentence";
  }
  if (follows) return "list_below";
  const headings = above(other, "heading");
  if (headings.includes(own) || (own === other && governor.stance === "heading")) return "heading_above";
  if (own === other) return "earlier_in_paragraph";
  if (above(other, "opener").includes(own)) {
    return leadsIn(governor.statement) && itemsOf(governor.statement).length > 0 ? "lead_in_above" : "before_list";
  }
  if (areListedTogether(governor, target)) return "same_list";
  const isOpen =
    governor.stance !== "heading" && (own.heading === other.heading || (own.heading && headings.includes(own.heading)));
  return isOpen ? "earlier_in_section" : "closed_section";
}

/** The word that joins two conditions of one sentence or one list. */
export function joinOf(a: Unit, b: Unit): "none" | "or" | "and" | "comma" {
  if (!isCondition(b)) return "none";
  const [first, second] = a.index < b.index ? [a, b] : [b, a];
  if (a.statement === b.statement) {
    const others = [...first.clause.conditions, ...second.clause.conditions, first.clause.recommendation];
    const gap = wordsBetween(a, b).filter(
      (word) => !others.some((unit) => unit && unit.start <= word.start && word.end <= unit.end),
    );
    return holds(gap, "or")
      ? "or"
      : holds(gap, "and")
        ? "and"
        : gap.some(({ lower }) => /^[,;]$/.test(lower))
          ? "comma"
          : "none";
  }
  if (!areListedTogether(a, b)) return "none";
  // "if all of the following apply:"
  const tail = leadOf(first.statement.part)?.words.slice(-9) ?? [];
  if (tail.some((word, at) => is(word, "all") && holds(tail.slice(Math.max(0, at - 4), at + 4), "following", "cases")))
    return "and";
  const items = first.statement.part.opener?.items.slice(0, 20) ?? [first.statement.part];
  const edges = items.flatMap(({ statements }) => statements.flatMap(({ words }) => [words[0]!, words.at(-1)!]));
  return holds(edges, "or") ? "or" : holds(edges, "and") ? "and" : "none";
}

/** Conditions that are joined as equals, so that either is enough. "If A and if B" needs both; "in men and in women" does not. */
export function readAsAlternatives(a: Unit, b: Unit): boolean {
  const join = joinOf(a, b);
  if (a.statement !== b.statement) return areListedTogether(a, b) && join !== "and";
  if (join === "comma") return a.subject === b.subject && a.trigger === b.trigger && a.clause.conditions.length > 2;
  return join === "or" || (join === "and" && a.subject === b.subject && a.subject !== "circumstance");
}

/** From 0 to 3: how much a later condition looks like the next case in a series, and not like a case within the first. */
export function rivalry(first: Unit, later: Unit): number {
  const kept = repeatedShare(first.terms, later.terms);
  const isParallel = first.subject === later.subject;
  if (is(later.words[0], "otherwise") || (kept > 0.25 && areOpposed(first.terms, later.terms))) return 3;
  if (isParallel && (kept >= 0.4 || haveSisterTerms(first.terms, later.terms) || areOpposed(first.terms, later.terms)))
    return 3;
  const isAttached = later.stance === "trailing" || later.stance === "inside";
  const narrows = holds(later.words, "setback", "pronoun") || (isAttached && later.trigger !== first.trigger);

  if (isParallel) return narrows ? 1 : 2;
  return narrows || later.subject !== "population" ? 0 : 1;
}
