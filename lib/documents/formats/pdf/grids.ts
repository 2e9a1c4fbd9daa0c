import type { Box, Line } from "./page.ts";

/** The lines of each cell, by row. */
type Grid = Line[][][];

const TOUCH = 4.5;
/** More than this, once joined end to end, is a chart or a map. */
const MAX_RULES = 600;

/** The ruled tables of a page: sets of rules that touch, and that set some text beside other text. */
export function findGrids(rules: Box[], lines: Line[]): Grid[] {
  const joined = [
    ...joinEnds(
      rules.filter((rule) => rule.top === rule.bottom),
      "top",
      "left",
      "right",
    ),
    ...joinEnds(
      rules.filter((rule) => rule.left === rule.right),
      "left",
      "top",
      "bottom",
    ),
  ];
  if (joined.length > MAX_RULES) return [];
  const free = new Set(lines);
  const frames = touchingSets(joined)
    .filter((set) => set.length >= 3)
    .map((set) => ({ set, box: around(set) }));
  // Inner tables first, so that the frame of a page does not take their lines.
  return frames
    .sort((a, b) => area(a.box) - area(b.box))
    .flatMap(({ set, box }) => {
      const inside = [...free].filter(
        (line) =>
          line.left >= box.left - TOUCH && line.left < box.right && middle(line) > box.top && middle(line) < box.bottom,
      );
      const rows = cellsOf(inside, set, box);
      if (!rows.some((row) => row.length > 1)) return [];
      for (const line of inside) free.delete(line);
      return [rows];
    });
}

const middle = (line: Line) => line.baseline - line.size / 3;
const area = (box: Box) => (box.right - box.left) * (box.bottom - box.top);

function around(boxes: Box[]): Box {
  const all = (side: keyof Box) => boxes.map((box) => box[side]);
  return {
    left: Math.min(...all("left")),
    right: Math.max(...all("right")),
    top: Math.min(...all("top")),
    bottom: Math.max(...all("bottom")),
  };
}

/** Word processors draw a border cell by cell. */
function joinEnds(rules: Box[], across: keyof Box, from: keyof Box, to: keyof Box): Box[] {
  const track = (rule: Box) => Math.round(rule[across]);
  const joined: Box[] = [];
  for (const rule of rules.toSorted((a, b) => track(a) - track(b) || a[from] - b[from])) {
    const last = joined.at(-1);
    if (last && track(last) === track(rule) && rule[from] <= last[to] + TOUCH) last[to] = Math.max(last[to], rule[to]);
    else joined.push({ ...rule });
  }
  return joined;
}

function touchingSets(rules: Box[]): Box[][] {
  const touch = (a: Box, b: Box) =>
    a.left <= b.right + TOUCH && b.left <= a.right + TOUCH && a.top <= b.bottom + TOUCH && b.top <= a.bottom + TOUCH;
  const free = new Set(rules);
  const sets: Box[][] = [];
  for (const first of free) {
    const set = [first];
    free.delete(first);
    for (const rule of set) for (const other of free) if (touch(rule, other) && free.delete(other)) set.push(other);
    sets.push(set);
  }
  return sets;
}

/** A line's cell is named by the nearest rule above it and the nearest to its left. */
function cellsOf(lines: Line[], rules: Box[], frame: Box): Line[][][] {
  const rows = new Map<number, Map<number, Line[]>>();
  const corners = { tops: [] as number[], lefts: [] as number[] };
  for (const line of lines) {
    let { top, left } = frame;
    for (const rule of rules) {
      if (rule.top === rule.bottom) {
        if (rule.top < middle(line) && rule.left <= line.left + TOUCH && rule.right > line.left + TOUCH)
          top = Math.max(top, rule.top);
      } else if (rule.left <= line.left + 1 && rule.top < middle(line) && rule.bottom > middle(line))
        left = Math.max(left, rule.left);
    }
    top = snap(corners.tops, top);
    left = snap(corners.lefts, left);
    const row = rows.get(top) ?? new Map<number, Line[]>();
    rows.set(top, row.set(left, row.get(left) ?? []));
    row.get(left)!.push(line);
  }
  return inOrder(rows).map(inOrder);
}

/** The known position that `position` is close to, else itself, which is known from then on. */
function snap(known: number[], position: number): number {
  return known.find((other) => Math.abs(other - position) <= TOUCH) ?? known[known.push(position) - 1]!;
}

const inOrder = <Value>(map: Map<number, Value>) => [...map].sort(([a], [b]) => a - b).map(([, value]) => value);
