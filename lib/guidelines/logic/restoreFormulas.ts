import type { Edge, ScopeNode } from "../scopeTree.ts";
import { ancestorsOf, parentsOf } from "./ancestors.ts";
import type { Formula } from "./formula.ts";
import { type Denial, formulaOf } from "./formulaOf.ts";

/**
 * The formulas of a tree that was stored with `logic` alone. There a denied list stands in brackets after the last
 * words of its lead-in, as in "in the absence of (fever OR vomiting)".
 */
export function restoreFormulas(segments: Pick<ScopeNode, "leadIn" | "logic">[], edges: Edge[]): (Formula | null)[] {
  const parents = parentsOf(segments.length, edges);
  const ancestors = segments.map((_, at) => ancestorsOf(at, parents));
  return segments.map(({ logic }, at) => {
    if (logic === null || ancestors[at]!.size === 0) return null;
    const denials = new Map<string, Denial>();
    const denialsOf = (condition: number) => {
      const words = segments[condition]!.leadIn?.replace(/\s*:$/, "");
      if (!words || !logic.includes(`${words.split(" ").at(-1)} (`)) return [];
      return [denials.get(words) ?? denials.set(words, { words, deniesEach: false }).get(words)!];
    };
    const conditions = [...ancestors[at]!].sort((a, b) => ancestors[a]!.size - ancestors[b]!.size || a - b);
    return formulaOf(conditions, { isAbove: (a, b) => ancestors[b]!.has(a), denialsOf });
  });
}
