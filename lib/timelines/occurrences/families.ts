import { groupBy } from "../../collections.ts";
import type { Hierarchy } from "./absorbVaguer.ts";

/**
 * For each of a patient's topics, all that can be reached from it through their broader and narrower ones, or through
 * ones that were `merged` before. Facts are merged a family at a time, so a new note changes only the families it touches.
 */
export function familiesOf(topics: string[], hierarchy: Hierarchy, merged: string[][] = []): Map<string, Set<string>> {
  const theirs = new Set([...topics, ...merged.flat()]);
  const pairs = [
    ...merged.flatMap(([first, ...others]) => others.map((other) => [first!, other] as const)),
    ...[...theirs].flatMap((id) => hierarchy.ancestorsOf(id).map((above) => [id, above] as const)),
  ].filter(([, other]) => theirs.has(other));
  const neighbours = groupBy([...pairs, ...pairs.map(([a, b]) => [b, a] as const)], ([from]) => from);
  const families = new Map<string, Set<string>>();
  for (const founder of theirs) {
    if (families.has(founder)) continue;
    const family = new Set([founder]);
    for (const topic of family) {
      families.set(topic, family);
      for (const [, next] of neighbours.get(topic) ?? []) family.add(next);
    }
  }
  return families;
}

/** The members of these topics' families. */
export function topicsAkinTo(topics: string[], merged: string[][], hierarchy: Hierarchy): Set<string> {
  const families = familiesOf(topics, hierarchy, merged);
  return new Set([...new Set(topics.map((topic) => families.get(topic)!))].flatMap((family) => [...family]));
}
