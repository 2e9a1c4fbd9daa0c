import type { Span } from "../../../language/text/layout.ts";

const CELL_BORDER = /\t| *\| *| {2,}/;
const LONGEST_ROW = 400;

/** The cell under a column's title, in a table whose first row names tests and whose second gives their results. */
export function cellBelow(text: string, { start, end }: Span): string | undefined {
  const before = text
    .slice(Math.max(0, start - LONGEST_ROW), start)
    .split("\n")
    .at(-1)!;
  const [after = "", ...below] = text.slice(end, end + 3 * LONGEST_ROW).split(/\r?\n/);
  const cellsOf = (row: string) => row.trim().split(CELL_BORDER);
  const titles = cellsOf(before + text.slice(start, end) + after);
  const cells = cellsOf(below.find((row) => /[\p{L}\d]/u.test(row)) ?? "");
  if (titles.length < 2 || cells.length !== titles.length || titles.some((title) => /^[<>]?\d/.test(title)))
    return undefined;
  const cell = cells[before.trimStart().split(CELL_BORDER).length - 1];
  return cell && /^[<>]? ?\d/.test(cell) ? cell : undefined;
}
