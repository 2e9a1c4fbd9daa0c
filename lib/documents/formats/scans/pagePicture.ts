import { MAX_PIXELS } from "../../limits.ts";
import { type Matrix, multiply } from "../pdf/drawings.ts";

/** A decoded picture as PDF.js gives it. With no `kind`, it is a stencil of one bit a pixel. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
  kind?: number;
}

/** The matrix takes the picture's unit square to the page. */
export interface Placed {
  picture: Picture;
  matrix: Matrix;
}

const [RGB, RGBA] = [2, 3];
const WHITE = 255;
/** In pixels a point: 150 to 300 dots an inch. Finer is slower, and no better read. */
const RESOLUTION = { min: 150 / 72, max: 300 / 72 };

const areaOf = ([a, b, c, d]: Matrix) => Math.abs(a * d - b * c);

/** The operators with the matrix that holds once each has run. */
export function* withMatrices(operators: [string, unknown[]][], view: Matrix): Generator<[string, unknown[], Matrix]> {
  const saved: Matrix[] = [];
  let matrix = view;
  for (const [name, operands] of operators) {
    if (name === "save" || name === "paintFormXObjectBegin") saved.push(matrix);
    if (name === "restore" || name === "paintFormXObjectEnd") matrix = saved.pop() ?? matrix;
    if (name === "transform") matrix = multiply(matrix, operands as Matrix);
    if (name === "paintFormXObjectBegin" && operands[0]) matrix = multiply(matrix, operands[0] as Matrix);
    yield [name, operands, matrix];
  }
}

/** In square points, without decoding any: only a picture is drawn in a unit square that is stretched so far. */
export function pictureArea(operators: [string, unknown[]][], view: Matrix): number {
  let area = 0;
  for (const [name, , matrix] of withMatrices(operators, view)) {
    if (name === "transform" && areaOf(matrix) > 500) area += areaOf(matrix);
  }
  return area;
}

/** Paints a page's pictures as one grey PNM image: scanners cut a page into strips or layers, and store it turned. */
export function pagePicture(placed: Placed[], page: { width: number; height: number }) {
  const finest = placed.reduce(
    (most, { picture, matrix: [a, b] }) => Math.max(most, picture.width / Math.hypot(a, b)),
    RESOLUTION.min,
  );
  // Some writers give each pixel a point, and so a page of a square metre.
  const isOversize = page.width * page.height > 1_500_000;
  const scale = Math.min(isOversize ? 1 : finest, RESOLUTION.max, Math.sqrt(MAX_PIXELS / page.width / page.height));
  const [width, height] = [Math.round(page.width * scale), Math.round(page.height * scale)];
  const pixels = new Uint8Array(width * height).fill(WHITE);
  for (const { picture, matrix } of placed) paint(pixels, width, picture, multiply([scale, 0, 0, scale, 0, 0], matrix));
  return { width, height, picture: Buffer.concat([Buffer.from(`P5\n${width} ${height}\n${WHITE}\n`), pixels]) };
}

function paint(pixels: Uint8Array, width: number, picture: Picture, [a, b, c, d, e, f]: Matrix): void {
  const span = (origin: number, one: number, other: number, limit: number) => [
    Math.max(Math.floor(origin + Math.min(one, 0) + Math.min(other, 0)), 0),
    Math.min(Math.ceil(origin + Math.max(one, 0) + Math.max(other, 0)), limit),
  ];
  const [left = 0, right = 0] = span(e, a, c, width);
  const [top = 0, bottom = 0] = span(f, b, d, pixels.length / width);
  const determinant = a * d - b * c;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const dx = x + 0.5 - e;
      const dy = y + 0.5 - f;
      const column = Math.floor(((d * dx - c * dy) / determinant) * picture.width);
      const row = Math.floor((1 - (a * dy - b * dx) / determinant) * picture.height);
      if (!(column >= 0 && column < picture.width && row >= 0 && row < picture.height)) continue;
      pixels[y * width + x] = Math.min(pixels[y * width + x]!, greyAt(picture, column, row));
    }
  }
}

function greyAt({ width, data, kind }: Picture, column: number, row: number): number {
  if (kind !== RGB && kind !== RGBA) {
    return (data[row * ((width + 7) >> 3) + (column >> 3)]! << (column & 7)) & 0x80 ? WHITE : 0;
  }
  const at = (row * width + column) * (kind === RGB ? 3 : 4);
  const grey = (data[at]! + 2 * data[at + 1]! + data[at + 2]!) >> 2;
  return kind === RGB ? grey : WHITE - ((WHITE - grey) * data[at + 3]!) / WHITE;
}
