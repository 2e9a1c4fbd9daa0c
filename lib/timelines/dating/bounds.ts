import type { DocTimeRel, LinkType } from "../timeline.ts";
import type { Days } from "../times/calendar.ts";
import { ENDPOINT_ORDER, START_B } from "./endpointOrder.ts";

/**
 * The earliest and latest day of each endpoint of some intervals. A point is never on a later day than one that it
 * precedes, and bounds are only ever narrowed to days that they allow, so none can become empty.
 */
export interface Bounds {
  earliest: Float64Array;
  latest: Float64Array;
  successors: number[][];
  predecessors: number[][];
}

export const startOf = (interval: number) => 2 * interval;
export const endOf = (interval: number) => 2 * interval + 1;

export type Relation = [a: number, relation: LinkType | DocTimeRel, b: number];

export function createBounds(intervals: number): Bounds {
  const points = 2 * intervals;
  return {
    earliest: new Float64Array(points).fill(-Infinity),
    latest: new Float64Array(points).fill(Infinity),
    successors: Array.from({ length: points }, (_, point) => (point % 2 === 0 ? [point + 1] : [])),
    predecessors: Array.from({ length: points }, (_, point) => (point % 2 === 0 ? [] : [point - 1])),
  };
}

function precedences([a, relation, b]: Relation): [earlier: number, later: number][] {
  const point = (role: number) => startOf(role < START_B ? a : b) + (role % 2);
  const pairs: [number, number][] = [];
  for (const chain of ENDPOINT_ORDER[relation]) {
    for (let step = 1; step < chain.length; step++) pairs.push([point(chain[step - 1]!), point(chain[step]!)]);
  }
  return pairs;
}

/** Whether a relation could hold if one of its intervals ran over these days. */
export function wouldHold(bounds: Bounds, relation: Relation, interval: number, { first, last }: Days): boolean {
  const on = (point: number) => (point === startOf(interval) ? first : point === endOf(interval) ? last : undefined);
  return precedences(relation).every(
    ([earlier, later]) => (on(earlier) ?? bounds.earliest[earlier]!) <= (on(later) ?? bounds.latest[later]!),
  );
}

/** Orders the endpoints of two intervals, as far as their bounds allow, and tells whether the whole relation holds. */
export function relate(bounds: Bounds, relation: Relation): boolean {
  const { earliest, latest, successors, predecessors } = bounds;
  return precedences(relation).every(([earlier, later]) => {
    if (earliest[earlier]! > latest[later]!) return false;
    successors[earlier]!.push(later);
    predecessors[later]!.push(earlier);
    spread(earliest, successors, later, earliest[earlier]!, 1);
    spread(latest, predecessors, earlier, latest[later]!, -1);
    return true;
  });
}

export function daysOf({ earliest, latest }: Bounds, point: number): Days {
  return { first: earliest[point]!, last: latest[point]! };
}

function allows({ earliest, latest }: Bounds, point: number, { first, last }: Days): boolean {
  return first <= latest[point]! && last >= earliest[point]!;
}

/** Keeps a point within these days, and passes that on. If it cannot lie there, nothing changes. */
export function narrow(bounds: Bounds, point: number, days: Days): boolean {
  if (!allows(bounds, point, days)) return false;
  spread(bounds.earliest, bounds.successors, point, days.first, 1);
  spread(bounds.latest, bounds.predecessors, point, days.last, -1);
  return true;
}

/** Puts many points on their days. Going from the strongest bound to the weakest changes each bound only once. */
export function pin(bounds: Bounds, points: [point: number, day: number][]): void {
  const ascending = points.toSorted((a, b) => a[1] - b[1]);
  for (const [point, day] of ascending.toReversed()) narrow(bounds, point, { first: day, last: Infinity });
  for (const [point, day] of ascending) narrow(bounds, point, { first: -Infinity, last: day });
}

function spread(limits: Float64Array, neighbours: number[][], from: number, day: number, direction: 1 | -1): void {
  const pending = [from];
  for (let point = pending.pop(); point !== undefined; point = pending.pop()) {
    if (direction * limits[point]! >= direction * day) continue;
    limits[point] = day;
    for (const neighbour of neighbours[point]!) pending.push(neighbour);
  }
}
