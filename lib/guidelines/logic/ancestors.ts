import { InputError } from "../../errors.ts";
import type { Edge } from "../scopeTree.ts";

const MAX_CONDITIONS_ABOVE = 256;

export function parentsOf(count: number, edges: Edge[]): number[][] {
  const parents = Array.from({ length: count }, (): number[] => []);
  for (const { parent, child } of edges) parents[child]!.push(parent);
  return parents;
}

/** Every segment above one. Labels may hold a cycle; a segment on one is then above itself. */
export function ancestorsOf(segment: number, parents: number[][]): Set<number> {
  const ancestors = new Set(parents[segment]);
  for (const ancestor of ancestors) {
    for (const parent of parents[ancestor]!) ancestors.add(parent);
    if (ancestors.size > MAX_CONDITIONS_ABOVE) {
      throw new InputError(`A segment has more than ${MAX_CONDITIONS_ABOVE} conditions above it, which is the limit`);
    }
  }
  return ancestors;
}
