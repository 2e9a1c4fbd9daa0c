import type { ScopeNode } from "../scopeTree.ts";
import type { Formula } from "./formula.ts";

/** A test, with all that applies only if it holds. */
export interface Branch {
  test: Formula;
  /** Recommendations, by their indexes in `segments`, and narrower branches, in text order. */
  members: (number | Branch)[];
}

/** The formulas as a nesting in which each recommendation stands once, under the tests that must all hold for it. */
export function nestScopes(segments: Pick<ScopeNode, "kind" | "formula">[]): Branch["members"] {
  const top: Branch["members"] = [];
  const branches = new Map<string, Branch>();
  for (const [segment, { kind, formula }] of segments.entries()) {
    if (kind !== "recommendation") continue;
    let [members, path] = [top, ""];
    for (const test of formula ? ("and" in formula ? formula.and : [formula]) : []) {
      path += JSON.stringify(test);
      if (!branches.has(path)) {
        branches.set(path, { test, members: [] });
        members.push(branches.get(path)!);
      }
      members = branches.get(path)!.members;
    }
    members.push(segment);
  }
  return top;
}
