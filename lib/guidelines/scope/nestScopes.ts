import { parentsOf } from "../logic/ancestors.ts";
import type { Edge, ScopeNode } from "../scopeTree.ts";

/** One condition, or several alternatives, with all that it directly governs. Numbers are indexes in `segments`. */
export interface Branch {
  conditions: number[];
  /** The alternatives have different conditions above them, so it stands at the top and this is its whole logic. */
  logic?: string;
  /** Recommendations and narrower scopes, in text order. */
  members: (number | Branch)[];
}

/** The edges as a nesting in which each recommendation stands once. Conditions that govern none are left out. */
export function nestScopes({ segments, edges }: { segments: ScopeNode[]; edges: Edge[] }): Branch["members"] {
  const parents = parentsOf(segments.length, edges).map((list) => list.toSorted((a, b) => a - b));
  const scopes = new Map<string, Branch>([["", { conditions: [], members: [] }]]);

  function scopeOver(segment: number): Branch {
    const conditions = parents[segment]!;
    const key = conditions.join();
    if (!scopes.has(key)) {
      const siblings = new Set(conditions.map((condition) => parents[condition]!.join())).size === 1;
      const scope: Branch = { conditions, members: [], ...(!siblings && { logic: segments[segment]!.logic! }) };
      scopes.set(key, scope);
      (siblings ? scopeOver(conditions[0]!) : scopes.get("")!).members.push(scope);
    }
    return scopes.get(key)!;
  }

  segments.forEach(({ kind }, segment) => {
    if (kind === "recommendation") scopeOver(segment).members.push(segment);
  });
  return scopes.get("")!.members;
}
