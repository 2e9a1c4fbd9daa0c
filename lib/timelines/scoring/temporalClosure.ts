import type { Link, LinkType } from "../timeline.ts";

type PointRelation = [from: number, relation: "<" | "=", to: number];

const start = (mention: number) => 2 * mention;
const end = (mention: number) => 2 * mention + 1;

/** Clinical TempEval's table. Unlike the decoder's, it reads BEGINS-ON and ENDS-ON as equal endpoints. */
const POINTS: Record<LinkType, (a: number, b: number) => PointRelation[]> = {
  BEFORE: (a, b) => [[end(a), "<", start(b)]],
  CONTAINS: (a, b) => [
    [start(a), "<", start(b)],
    [end(b), "<", end(a)],
  ],
  OVERLAP: (a, b) => [
    [start(a), "<", end(b)],
    [start(b), "<", end(a)],
  ],
  "BEGINS-ON": (a, b) => [[start(a), "=", start(b)]],
  "ENDS-ON": (a, b) => [[end(a), "=", end(b)]],
};

/** Returns a test of whether a link follows from these, which may contradict each other. */
export function temporalClosure(links: readonly Link[]): (link: Link) => boolean {
  const steps = new Map<number, PointRelation[]>();
  const add = (step: PointRelation) => steps.get(step[0])?.push(step) ?? steps.set(step[0], [step]);
  for (const mention of new Set(links.flatMap(({ source, target }) => [source, target]))) {
    add([start(mention), "<", end(mention)]);
  }
  for (const [from, relation, to] of links.flatMap(({ source, type, target }) => POINTS[type](source, target))) {
    add([from, relation, to]);
    if (relation === "=") add([to, relation, from]);
  }

  // A path is strict once any step of it is, so the search is over points and whether they were reached strictly.
  const state = (point: number, strict: boolean) => 2 * point + Number(strict);
  function follows([from, relation, to]: PointRelation): boolean {
    const reached = new Set([state(from, false)]);
    for (const here of reached) {
      for (const [, step, next] of steps.get(here >> 1) ?? []) {
        const there = state(next, here % 2 === 1 || step === "<");
        if (there === state(to, relation === "<")) return true;
        reached.add(there);
      }
    }
    return false;
  }
  return ({ source, type, target }) => POINTS[type](source, target).every(follows);
}
