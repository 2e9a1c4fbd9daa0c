import { gridParagraph, tableParagraphs } from "../tables.ts";
import type { Column } from "./columns.ts";
import { isMarker } from "./lines.ts";
import { byPosition, type Line, quantile, rowsOf } from "./page.ts";
import { sideBySideRows } from "./sideBySide.ts";
import { proseParagraphs, type SetParagraph, type Setting, wrapEdge } from "./wrappedLines.ts";

const MIN_TABLE_ROWS = 3;

/** Rebuilds the paragraphs of a column, and the tables that only spacing shows. */
export function paragraphsOf({ lines, margin }: Column, page: number, setting: Setting): SetParagraph[] {
  const rows = rowsOf(withSideBySide(rowsOf(lines).flatMap(joinNear), page, setting));
  const paragraphs: SetParagraph[] = [];
  const edge = wrapEdge(rows.filter((row) => !row[0]!.table).map(joinRow));
  let prose: Line[] = [];
  const endProse = () => {
    for (const paragraph of proseParagraphs(prose, edge, setting))
      paragraphs.push({ ...paragraph, page, indent: paragraph.indent! - margin });
    prose = [];
  };

  for (let i = 0; i < rows.length; i++) {
    const end = tableEnd(rows, i);
    const ruled = rows[i]![0]!.table;
    if (ruled || end > i) endProse();
    if (ruled) for (const paragraph of ruled) paragraphs.push(paragraph);
    else if (end > i) {
      paragraphs.push(
        gridParagraph(
          rows.slice(i, end).map((row) => row.map(({ runs }) => [{ kind: "paragraph", level: 0, runs, page }])),
        ),
      );
      i = end - 1;
    } else prose.push(joinRow(rows[i]!));
  }
  endProse();
  return paragraphs;
}

/** One line in the place of all those of a table, holding what its cells say. */
export function tableLine(rows: Line[][][], page: number, setting: Setting): Line {
  const table = tableParagraphs(
    rows.map((row) => row.map((lines) => paragraphsOf({ lines, margin: leftmost(lines) }, page, setting))),
  );
  const lines = rows.flat(2);
  const right = quantile(
    lines.map((line) => line.right),
    1,
  );
  return { ...lines.toSorted(byPosition)[0]!, left: leftmost(lines), right, table };
}

const leftmost = (lines: Line[]) =>
  quantile(
    lines.map(({ left }) => left),
    0,
  );

function withSideBySide(lines: Line[], page: number, setting: Setting): Line[] {
  const rows = sideBySideRows(lines.filter(({ table }) => !table));
  const taken = new Set(rows.flat(2));
  return [...lines.filter((line) => !taken.has(line)), ...rows.map((row) => tableLine([row], page, setting))];
}

function joinRow(row: Line[]): Line {
  const longest = row.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const runs = row.flatMap((line, i) =>
    i > 0 && line.left - row[i - 1]!.right > 0.1 * line.size ? [{ text: " " }, ...line.runs] : line.runs,
  );
  return {
    ...longest,
    left: row[0]!.left,
    right: row.at(-1)!.right,
    runs,
    text: runs.map(({ text }) => text).join(""),
  };
}

/** Leaves apart only what could be the cells of a table. */
function joinNear(row: Line[]): Line[] {
  const cells: Line[][] = [];
  for (const [i, line] of row.entries()) {
    const last = row[i - 1];
    const near = (last && line.order === last.order + 1 ? 1 : 0.4) * line.size;
    if (
      last &&
      (line.left - last.right < near ||
        (cells.at(-1)!.length === 1 && isMarker(last.text) && line.left - last.right < 5 * line.size))
    )
      cells.at(-1)!.push(line);
    else cells.push([line]);
  }
  return cells.map(joinRow);
}

/** Where the table that starts at `first` ends: rows of several cells that line up, with a few wrapped lines between. */
function tableEnd(rows: Line[][], first: number): number {
  if (rows[first]!.length < 2) return first;
  let last = first;
  let count = 1;
  for (let i = first + 1; i < rows.length && i - last <= 4 && !rows[i]![0]!.table; i++) {
    const [above, row] = [rows[last]!, rows[i]!];
    if (row[0]!.baseline - rows[i - 1]![0]!.baseline > 4 * row[0]!.size) break;
    if (row.length === 1 && row[0]!.left < above[0]!.right && row[0]!.right > above[1]!.left + 2 * row[0]!.size) break;
    const isAligned = (a: Line, b: Line) =>
      Math.min(
        Math.abs(a.left - b.left),
        Math.abs(a.right - b.right),
        Math.abs(a.left + a.right - b.left - b.right) / 2,
      ) < a.size;
    if (row.slice(1).some((cell) => above.slice(1, 30).some((other) => isAligned(cell, other))))
      [last, count] = [i, count + 1];
  }
  return count >= MIN_TABLE_ROWS ? last + 1 : first;
}
