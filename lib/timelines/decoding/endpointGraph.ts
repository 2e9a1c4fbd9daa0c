import { END_A, END_B, ENDPOINT_ORDER, START_A, START_B } from "../dating/endpointOrder.ts";
import { DOC_TIME_RELS, type DocTimeRel, type LinkType } from "../timeline.ts";
import { type KnownPoint, type Labelling, LINK_LABELS, NOTE_DATE, type Problem } from "./problem.ts";

type Precedence = readonly [earlier: number, later: number];

/** Everything that a relation implies between an endpoint of one interval and an endpoint of the other. */
function precedences(relation: LinkType | DocTimeRel, backwards = false): Precedence[] {
  const chains = [...ENDPOINT_ORDER[relation], [START_A, END_A], [START_B, END_B]];
  const after = (point: number): number[] =>
    chains
      .flatMap((chain) => (chain.includes(point) ? chain.slice(chain.indexOf(point) + 1) : []))
      .flatMap((next) => [next, ...after(next)]);
  const swap = backwards ? START_B : 0;
  return [START_A, END_A, START_B, END_B].flatMap((earlier) =>
    [...new Set(after(earlier))]
      .filter((later) => earlier < START_B !== later < START_B)
      .map((later) => [earlier ^ swap, later ^ swap] as const),
  );
}

/** Pairs each precedence with all the labels that imply it, so that one cut forbids every way to make its cycle. */
function withLabels(ofLabel: Precedence[][]) {
  const implying = ([earlier, later]: Precedence) =>
    ofLabel.reduce(
      (bits, all, label) => (all.some(([a, b]) => a === earlier && b === later) ? bits | (1 << label) : bits),
      0,
    );
  return ofLabel.map((all) => all.map((pair) => ({ earlier: pair[0], later: pair[1], labels: implying(pair) })));
}

const DOC_TIME_EDGES = withLabels(DOC_TIME_RELS.map((relation) => precedences(relation)));
const LINK_EDGES = withLabels(LINK_LABELS.map((label) => (label ? precedences(label.type, label.backwards) : [])));

/** The `decision` of an edge that holds whatever is decided. */
export const ALWAYS = -1;

/** Says that one point precedes another, because its decision took one of these labels. */
export interface Edge {
  from: number;
  to: number;
  decision: number;
  labels: number;
}

const point = (mention: number, end: boolean) => 2 * (mention - NOTE_DATE) + Number(end);

/** The edges out of each point: the two endpoints of the note's date and of each mention, then the calendar's. */
export function endpointGraph({ mentions, decisions, known }: Problem, labelling: Labelling): Edge[][] {
  const graph: Edge[][] = [];
  for (let start = 0; start < point(mentions, false); start += 2) graph.push([always(start, start + 1)], []);

  // An event with no link cannot be on a cycle, and most have none.
  const linked = new Uint8Array(mentions);
  decisions.forEach(({ source, target }, decision) => {
    if (target !== NOTE_DATE && LINK_LABELS[labelling[decision]!]) linked[source] = linked[target] = 1;
  });
  decisions.forEach(({ source, target }, decision) => {
    if (!linked[source]) return;
    for (const { earlier, later, labels } of (target === NOTE_DATE ? DOC_TIME_EDGES : LINK_EDGES)[
      labelling[decision]!
    ]!) {
      const from = point(earlier < START_B ? source : target, earlier % 2 === 1);
      const to = point(later < START_B ? source : target, later % 2 === 1);
      graph[from]!.push({ from, to, decision, labels });
    }
  });
  addCalendar(
    graph,
    known.filter(({ mention }) => mention === NOTE_DATE || linked[mention]),
  );
  return graph;
}

/** One new point between each place and the next keeps the edges linear in the number of dates. */
function addCalendar(graph: Edge[][], known: KnownPoint[]): void {
  let place = -Infinity;
  let before = -1;
  let after = -1;
  for (const { mention, end, at } of known.sort((a, b) => a.at - b.at)) {
    if (at > place) [place, before, after] = [at, after, graph.push([]) - 1];
    const here = point(mention, end);
    if (before >= 0) graph[before]!.push(always(before, here));
    graph[here]!.push(always(here, after));
  }
}

function always(from: number, to: number): Edge {
  return { from, to, decision: ALWAYS, labels: 0 };
}
