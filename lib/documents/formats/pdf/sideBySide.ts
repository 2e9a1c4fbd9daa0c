import { breaksMidSentence } from "../prose.ts";
import { byPosition, type Line } from "./page.ts";

/** Lines drawn one under the other. */
interface Stack {
  lines: Line[];
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/**
 * Finds wrapped text that stands beside other text with no rule between them: a row of a table, a note in the margin,
 * the boxes of a chart. Reading across would mix their words. Gives each such row as its cells, left to right.
 */
export function sideBySideRows(lines: Line[]): Line[][][] {
  const rows: { stacks: Stack[]; bottom: number }[] = [];
  for (const stack of stacksOf(lines).sort((a, b) => a.top - b.top)) {
    const row = rows.at(-1);
    if (row && stack.top < row.bottom) {
      row.stacks.push(stack);
      row.bottom = Math.max(row.bottom, stack.bottom);
    } else rows.push({ stacks: [stack], bottom: stack.bottom });
  }
  return rows
    .filter(({ stacks }) => stacks.some(wraps))
    .map(({ stacks }) => cellsOf(stacks))
    .filter((cells) => cells.length > 1);
}

const wraps = ({ lines }: Stack) => lines.some((line, i) => i > 0 && breaksMidSentence(lines[i - 1]!.text, line.text));

function stacksOf(lines: Line[]): Stack[] {
  const stacks: Stack[] = [];
  for (const line of lines.toSorted((a, b) => a.order - b.order)) {
    const { left, right, baseline, size } = line;
    const stack = stacks.at(-1);
    const above = stack?.lines.at(-1);
    const step = above ? (baseline - above.baseline) / size : 0;
    if (
      stack &&
      above &&
      step > 0.5 &&
      step < 2 &&
      left < above.right &&
      right > above.left &&
      left > above.left - 6 * size
    ) {
      stack.lines.push(line);
      Object.assign(stack, { left: Math.min(stack.left, left), right: Math.max(stack.right, right), bottom: baseline });
    } else stacks.push({ lines: [line], left, right, top: baseline - 0.6 * size, bottom: baseline });
  }
  return stacks;
}

/** Stacks that share some of the page's width are one cell. */
function cellsOf(stacks: Stack[]): Line[][] {
  const cells: Stack[][] = [];
  let right = -Infinity;
  for (const stack of stacks.toSorted((a, b) => a.left - b.left)) {
    if (stack.left < right) cells.at(-1)!.push(stack);
    else cells.push([stack]);
    right = Math.max(right, stack.right);
  }
  return cells.map((cell) => cell.flatMap(({ lines }) => lines).sort(byPosition));
}
