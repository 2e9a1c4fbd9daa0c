import type { Paragraph, Run } from "../paragraphs.ts";

// All positions are in points from the top left corner of the page, turned so that its text is upright.

/** Text that the file sets in one go. */
export interface Piece extends Run {
  left: number;
  right: number;
  baseline: number;
  size: number;
}

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Page {
  number: number;
  width: number;
  height: number;
  /** In the order in which the file draws them. */
  pieces: Piece[];
  /** Text at a right angle to the rest, as in a margin. */
  sideways: string;
  /** Level and upright lines, each a box with no width or no height. */
  rules: Box[];
  /** Small marks, which may be bullets. */
  dots: Box[];
}

/** A line of text as far as the next wide gap, or a whole table in the place of its first line. */
export interface Line {
  left: number;
  right: number;
  baseline: number;
  size: number;
  /** Its rank in the order of drawing. */
  order: number;
  text: string;
  runs: Run[];
  table?: Paragraph[];
}

export const byPosition = (a: Line, b: Line) => a.baseline - b.baseline || a.left - b.left;

/** Groups lines that stand side by side, top to bottom and left to right. */
export function rowsOf(lines: Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines.toSorted(byPosition)) {
    const first = rows.at(-1)?.[0];
    const isBeside =
      first && !first.table && !line.table && line.baseline - first.baseline < 0.45 * Math.max(line.size, first.size);
    if (isBeside) rows.at(-1)!.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)] ?? 0;
}
