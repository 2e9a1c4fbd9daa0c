import type { Box, Page } from "./page.ts";

export type Matrix = [number, number, number, number, number, number];

export function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

interface Operators {
  fnArray: number[];
  argsArray: unknown[][];
}

type Point = [number, number];

const MAX_RULE_THICKNESS = 3;
const MIN_RULE_LENGTH = 7;
const DOT_SIZES = { min: 2, max: 7 };
/** How many coordinates follow each step of a PDF.js path: move, line, cubic curve, quadratic curve, close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];

/** The rules and dots that a page draws. `codes` is PDF.js's table of operators. */
export function readDrawings(
  operators: Operators,
  codes: Record<string, number>,
  view: Matrix,
): Pick<Page, "rules" | "dots"> {
  const rules: Box[] = [];
  const dots: Box[] = [];
  const saved: Matrix[] = [];
  let matrix = view;
  for (const [i, code] of operators.fnArray.entries()) {
    const operands = operators.argsArray[i]!;
    if (code === codes.save || code === codes.paintFormXObjectBegin) saved.push(matrix);
    if (code === codes.paintFormXObjectBegin && operands[0]) matrix = multiply(matrix, operands[0] as Matrix);
    else if (code === codes.restore || code === codes.paintFormXObjectEnd) matrix = saved.pop() ?? view;
    else if (code === codes.transform) matrix = multiply(matrix, operands as Matrix);
    else if (code === codes.constructPath && operands[0] !== codes.endPath) {
      const isStroked = operands[0] !== codes.fill && operands[0] !== codes.eoFill;
      for (const points of subpaths((operands[1] as (Float32Array | null)[])[0] ?? [], matrix)) {
        const box = boxAround(points);
        const sides = [box.right - box.left, box.bottom - box.top];
        const [short, long] = [Math.min(...sides), Math.max(...sides)];
        if (short >= DOT_SIZES.min && long <= DOT_SIZES.max && long < 1.3 * short) dots.push(box);
        else if (short <= MAX_RULE_THICKNESS) rules.push(...asRule(box));
        else if (isStroked)
          for (let j = 1; j < points.length; j++) rules.push(...asRule(boxAround([points[j - 1]!, points[j]!])));
      }
    }
  }
  return { rules, dots };
}

/** The end points of each step, which is all that matters of a curve here. */
function subpaths(steps: ArrayLike<number>, [a, b, c, d, e, f]: Matrix): Point[][] {
  const paths: Point[][] = [];
  for (let i = 0; i < steps.length; i++) {
    const length = STEP_LENGTHS[steps[i]!] ?? 0;
    if (steps[i] === 0 || paths.length === 0) paths.push([]);
    const path = paths.at(-1)!;
    i += length;
    const [x, y] = [steps[i - 1]!, steps[i]!];
    if (length > 0) path.push([a * x + c * y + e, b * x + d * y + f]);
    else if (path[0]) path.push(path[0]);
  }
  return paths.filter((path) => path.length > 1);
}

function boxAround(points: Point[]): Box {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

function asRule(box: Box): Box[] {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  if (height <= MAX_RULE_THICKNESS && width >= MIN_RULE_LENGTH) return [{ ...box, bottom: box.top }];
  if (width <= MAX_RULE_THICKNESS && height >= MIN_RULE_LENGTH) return [{ ...box, right: box.left }];
  return [];
}
