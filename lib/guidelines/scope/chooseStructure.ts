/**
 * The best structure for a document, as an integer program. x(c, t) is 1 when condition c is anywhere above t.
 *   1. What is above a condition is above all that it governs: x(a, b) + x(b, t) - x(a, t) <= 1. With t = a, no cycles.
 *   2. Two conditions above one segment are on one chain, unless they may be alternatives.
 *   3. The recommendations of two alternatives are nested or disjoint.
 * A pair that is no candidate is 0. Rows are added only once they are violated, and solved by connected component.
 */
import { type Row, solve } from "../../ilp/solve.ts";

export interface Arc {
  governor: number;
  target: number;
  score: number;
}

export interface StructureProblem {
  segments: number;
  arcs: Arc[];
  isRecommendation(segment: number): boolean;
  mayBeAlternatives(a: number, b: number): boolean;
}

const MAX_ROUNDS = 60;
const MAX_ROWS_IN_COMPONENT = 1500;
const MAX_ROWS_FOR_TARGET = 60;

/** Returns the chosen arcs that no longer chain implies: each segment's nearest conditions. */
export function chooseStructure<A extends Arc>(
  problem: StructureProblem & { arcs: A[] },
): { edges: A[]; optimal: boolean } {
  const { arcs } = problem;
  const into = Array.from({ length: problem.segments }, () => new Map<number, number>());
  arcs.forEach(({ governor, target }, arc) => void into[target]!.set(governor, arc));
  const chosen = arcs.map(({ score }) => score > 0);
  const rows: Row[] = [];
  const abandoned = new Set<number>();

  for (let round = 0; ; round++) {
    const violated = violatedRows(problem, into, chosen);
    if (violated.length === 0) break;
    const fresh = new Set(violated);
    if (round < MAX_ROUNDS) for (const row of violated) rows.push(row);
    for (const component of round < MAX_ROUNDS ? componentsOf(rows) : [violated]) {
      if (!component.some((row) => fresh.has(row))) continue;
      const variables = variablesOf(component);
      const affordable =
        round < MAX_ROUNDS && component.length <= MAX_ROWS_IN_COMPONENT && !variables.some((arc) => abandoned.has(arc));
      if (affordable && solveComponent(component, variables, arcs, chosen)) continue;
      for (const arc of variables) abandoned.add(arc);
      for (const row of component) if (fresh.has(row)) dropWeakest(row, arcs, chosen);
    }
  }

  const isChosen = (governor: number, target: number) => chosen[into[target]!.get(governor) ?? -1] === true;
  const edges = (arcs as A[]).filter(({ governor, target }, arc) => {
    return chosen[arc] && ![...into[target]!].some(([nearer, other]) => chosen[other] && isChosen(governor, nearer));
  });
  return { edges, optimal: abandoned.size === 0 };
}

function violatedRows(problem: StructureProblem, into: Map<number, number>[], chosen: boolean[]): Row[] {
  const arcOf = (governor: number, target: number) => into[target]!.get(governor);
  const holds = (governor: number, target: number) => chosen[arcOf(governor, target) ?? -1] === true;
  const above = into.map((arcs) => [...arcs].filter(([, arc]) => chosen[arc]).map(([governor]) => governor));
  const governed = into.map((): number[] => []);
  above.forEach((governors, target) => {
    if (problem.isRecommendation(target)) for (const governor of governors) governed[governor]!.push(target);
  });
  /** Not all of `present` without one of `absent`. */
  const row = (present: [number, number][], absent: [number, number][]): Row => ({
    terms: [
      ...present.map(([governor, target]) => [arcOf(governor, target)!, 1] as const),
      ...absent.flatMap(([governor, target]) =>
        into[target]!.has(governor) ? [[arcOf(governor, target)!, -1] as const] : [],
      ),
    ],
    max: present.length - 1,
  });
  const compared = new Set<number>();

  return above.flatMap((governors, t) => {
    const found: Row[] = [];
    for (const b of governors) {
      if (found.length > MAX_ROWS_FOR_TARGET) break;
      for (const a of above[b]!)
        if (!holds(a, t))
          found.push(
            row(
              [
                [a, b],
                [b, t],
              ],
              [[a, t]],
            ),
          );
      for (const a of governors) {
        if (a >= b || holds(a, b) || holds(b, a)) continue;
        if (!problem.mayBeAlternatives(a, b)) {
          found.push(
            row(
              [
                [a, t],
                [b, t],
              ],
              [
                [a, b],
                [b, a],
              ],
            ),
          );
        } else if (problem.isRecommendation(t) && !compared.has(a * problem.segments + b)) {
          compared.add(a * problem.segments + b);
          const onlyA = governed[a]!.find((other) => !holds(b, other));
          const onlyB = governed[b]!.find((other) => !holds(a, other));
          if (onlyA === undefined || onlyB === undefined) continue;
          found.push(
            row(
              [
                [a, t],
                [b, t],
                [a, onlyA],
                [b, onlyB],
              ],
              [
                [b, onlyA],
                [a, onlyB],
              ],
            ),
          );
        }
      }
    }
    return found;
  });
}

const variablesOf = (rows: Row[]) => [...new Set(rows.flatMap(({ terms }) => terms.map(([arc]) => arc)))];

function componentsOf(rows: Row[]): Row[][] {
  const rowsOf = new Map<number, Row[]>();
  for (const row of rows) for (const [arc] of row.terms) (rowsOf.get(arc) ?? rowsOf.set(arc, []).get(arc)!).push(row);
  return rows.flatMap((start) => {
    if (!rowsOf.has(start.terms[0]![0])) return [];
    const component = new Set([start]);
    for (const row of component) {
      for (const [arc] of row.terms) {
        for (const neighbour of rowsOf.get(arc) ?? []) component.add(neighbour);
        rowsOf.delete(arc);
      }
    }
    return [[...component]];
  });
}

function solveComponent(rows: Row[], variables: number[], arcs: Arc[], chosen: boolean[]): boolean {
  const local = new Map(variables.map((arc, at) => [arc, at]));
  const solution = solve({
    objective: variables.map((arc) => arcs[arc]!.score),
    rows: rows.map(({ terms, max }) => ({ terms: terms.map(([arc, sign]) => [local.get(arc)!, sign] as const), max })),
  });
  if (!solution?.optimal) return false;
  for (const [arc, at] of local) chosen[arc] = solution.chosen[at]!;
  return true;
}

/** Past the budget, arcs are only ever dropped, which must end in a valid structure. */
function dropWeakest({ terms }: Row, arcs: Arc[], chosen: boolean[]): void {
  const present = terms.filter(([, sign]) => sign > 0).map(([arc]) => arc);
  if (present.every((arc) => chosen[arc]))
    chosen[present.reduce((a, b) => (arcs[b]!.score < arcs[a]!.score ? b : a))] = false;
}
