import type { Box, Page } from "./page.ts";

export type Matrix = [number, number, number, number, number, number];

export function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

export type Shapes = Pick<Page, "rules" | "dots">;

type Point = [number, number];

const MAX_RULE_THICKNESS = 3;
const MIN_RULE_LENGTH = 7;
/** The shade of a narrow cell, such as that of a grade, often stands in for its border. */
const MAX_SHADED_CELL_WIDTH = 70;
const DOT_SIZES = { min: 1.4, max: 7 };
/** How many coordinates follow each step of a PDF.js path: move, line, cubic curve, quadratic curve, close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];

/** Adds the rules and dots that a path draws. `fill` is its colour, if it is not stroked. */
export function addShapes(shapes: Shapes, steps: ArrayLike<number>, matrix: Matrix, fill: string | undefined): void {
  for (const points of subpaths(steps, matrix)) {
    const box = boxAround(points);
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    const [short, long] = [Math.min(width, height), Math.max(width, height)];
    if (short >= DOT_SIZES.min && long <= DOT_SIZES.max && long < 1.3 * short) shapes.dots.push(box);
    else if (short <= MAX_RULE_THICKNESS) shapes.rules.push(...asRule(box));
    else if (fill === undefined) {
      for (let i = 1; i < points.length; i++) shapes.rules.push(...asRule(boxAround([points[i - 1]!, points[i]!])));
    } else if (
      fill !== "#ffffff" &&
      width < MAX_SHADED_CELL_WIDTH &&
      points.every(([x]) => x - box.left < 1 || box.right - x < 1)
    ) {
      shapes.rules.push(...asRule({ ...box, left: box.right }));
    }
  }
}

/** Adds a picture, which fills the unit square, if it is small enough to be a bullet. */
export function addPicture(shapes: Shapes, [a, , , d, x, y]: Matrix): void {
  const sides = [Math.abs(a), Math.abs(d)];
  if (sides.every((side) => side >= DOT_SIZES.min && side <= 2 * DOT_SIZES.max))
    shapes.dots.push(
      boxAround([
        [x, y],
        [x + a, y + d],
      ]),
    );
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
