import { ALWAYS, type Edge, endpointGraph } from "./endpointGraph.ts";
import { type Conflict, type Labelling, type Problem, weakestLink } from "./problem.ts";

/** Short cycles make strong cuts, but looking for them must not make a long note quadratic. */
const MOST_EDGES_TO_SHORTEN = 2000;

/**
 * Finds cycles among the endpoints by depth-first search, setting aside the weakest link of each and going on. So there
 * are none only if the timeline is possible, and it becomes possible without the weakest link of each.
 */
export function findCycles(problem: Problem, labelling: Labelling): Conflict[] {
  const graph = endpointGraph(problem, labelling);
  const cycles: Conflict[] = [];
  const setAside = new Set<number>();
  // The edges before a point's cursor lead to no cycle.
  const cursor = new Int32Array(graph.length);
  const depth = new Int32Array(graph.length).fill(-1);
  const path: Edge[] = [];

  function shortestCycleThrough(closing: Edge): Edge[] | undefined {
    const reachedBy = new Map([[closing.to, closing]]);
    let visits = 0;
    for (const from of reachedBy.keys()) {
      for (let index = cursor[from]!; index < graph[from]!.length; index++) {
        const edge = graph[from]![index]!;
        if (++visits > MOST_EDGES_TO_SHORTEN) return undefined;
        if (reachedBy.has(edge.to) || setAside.has(edge.decision)) continue;
        reachedBy.set(edge.to, edge);
        if (edge.to !== closing.from) continue;
        const cycle = [edge];
        while (cycle.at(-1) !== closing) cycle.push(reachedBy.get(cycle.at(-1)!.from)!);
        return cycle;
      }
    }
    return undefined;
  }

  for (let root = 0; root < graph.length; root++) {
    depth[root] = 0;
    while (depth[root] === 0) {
      const here = path.at(-1)?.to ?? root;
      const edge = graph[here]![cursor[here]!];
      if (!edge) {
        depth[here] = -1;
        path.pop();
      } else if (setAside.has(edge.decision) || cursor[edge.to] === graph[edge.to]!.length) {
        cursor[here]!++;
      } else if (depth[edge.to]! < 0) {
        depth[edge.to] = path.push(edge);
      } else {
        const cycle = (shortestCycleThrough(edge) ?? [...path.slice(depth[edge.to]), edge])
          .filter(({ decision }) => decision !== ALWAYS)
          .map(({ decision, labels }) => ({ decision, labels }));
        cycles.push(cycle);
        const weakest = weakestLink(cycle, problem.decisions, labelling);
        if (weakest < 0) throw new Error("The known dates contradict each other");
        setAside.add(weakest);
        const broken = path.findIndex(({ decision }) => decision === weakest);
        if (broken >= 0) for (const { to } of path.splice(broken)) depth[to] = -1;
      }
    }
  }
  return cycles;
}
