import { inflateSync } from "node:zlib";
import { checkLength, checkLimit, MAX_PAGES, MAX_PIECES, MAX_UNPACKED_BYTES } from "../../limits.ts";
import { pictureArea } from "../scans/pagePicture.ts";
import { type Matrix, multiply } from "./drawings.ts";
import { operatorsOf, type PdfPage, withPdf } from "./openPdf.ts";
import { type Font, runOperators } from "./operators.ts";
import type { Page, Piece } from "./page.ts";
import { piecesOf, sidewaysText, uprightRotation } from "./pieces.ts";

const MAX_SHAPES = 10_000;

/** With the share of it that pictures cover. */
export type ReadPage = Page & { pictured: number };

/** Pictures are skipped rather than decoded. */
export function readPages(file: Buffer): Promise<ReadPage[]> {
  checkStreams(file);
  return withPdf(file, 0, async (pdf) => {
    checkLimit(pdf.numPages, MAX_PAGES, "pages");
    const pages: ReadPage[] = [];
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await readPage(await pdf.getPage(number));
      for (const { text } of page.pieces) length += text.length;
      checkLength(length);
      pages.push(page);
    }
    return pages;
  });
}

/** PDF.js unpacks a stream whole, however large it turns out to be. */
function checkStreams(file: Buffer): void {
  for (let at = file.indexOf("stream"); at >= 0; at = file.indexOf("stream", at + 1)) {
    const end = file.indexOf("endstream", at);
    if (end < 0) return;
    const dictionary = file
      .toString("latin1", Math.max(at - 1000, 0), at)
      .split(/\bobj\b/)
      .at(-1)!;
    const start = at + (file[at + 6] === 13 && file[at + 7] === 10 ? 8 : 7);
    at = end + "endstream".length;
    // Deflate shrinks nothing more than 1,032 times.
    if ((end - start) * 1032 < MAX_UNPACKED_BYTES || /\/(?:Image|EmbeddedFile)\b/.test(dictionary)) continue;
    try {
      inflateSync(file.subarray(start, end), { maxOutputLength: MAX_UNPACKED_BYTES });
    } catch (error) {
      if (error instanceof RangeError) checkLimit(Infinity, MAX_UNPACKED_BYTES, "bytes once unpacked");
    }
  }
}

async function readPage(page: PdfPage): Promise<ReadPage> {
  const operators = await operatorsOf(page);
  const fonts = new Map<unknown, Font>();
  for (const [name, [id]] of operators)
    if (name === "setFont" && !fonts.has(id)) fonts.set(id, await fontOf(page, String(id)));

  const draw = (rotation: number) => {
    const { width, height, transform } = page.getViewport({ scale: 1, rotation });
    return { width, height, view: transform as Matrix, ...runOperators(operators, fonts, transform as Matrix) };
  };
  const unturned = draw(0);
  const rotation = uprightRotation(unturned.glyphs);
  const { glyphs, view, ...drawn } = rotation === 0 ? unturned : draw(rotation);
  const pieces = [...piecesOf(glyphs), ...(await formValues(page, view))];
  checkLimit(pieces.length, MAX_PIECES, "pieces of text on a page");
  page.cleanup();
  // So many shapes are a chart or a map, and would be slow to compare with each line.
  const shapes = drawn.rules.length + drawn.dots.length > MAX_SHAPES ? { rules: [], dots: [] } : {};
  const pictured = pictureArea(operators, view) / (drawn.width * drawn.height);
  return { number: page.pageNumber, ...drawn, ...shapes, pictured, pieces, sideways: sidewaysText(glyphs) };
}

async function fontOf(page: PdfPage, id: string): Promise<Font> {
  const font = await new Promise<{ name?: string; fontMatrix?: number[] } | null>((resolve) =>
    page.commonObjs.get(id, resolve),
  );
  return { name: font?.name?.replace(/^[A-Z]{6}\+/, "") ?? "", unit: font?.fontMatrix?.[0] ?? 0.001 };
}

/** What was typed into a form is kept apart from the text of the page. */
async function formValues(page: PdfPage, view: Matrix): Promise<Piece[]> {
  const fields: {
    fieldType?: string;
    fieldValue?: unknown;
    exportValue?: string;
    checkBox?: boolean;
    rect: number[];
  }[] = await page.getAnnotations();
  const size = 10;
  return fields.flatMap(({ fieldType, fieldValue, exportValue, checkBox, rect: [x = 0, , , y = 0] }) => {
    const typed = fieldType === "Tx" || fieldType === "Ch" ? [fieldValue ?? ""].flat().join(", ") : "";
    const text = checkBox ? (fieldValue === exportValue ? "☒" : "☐") : typed;
    const [, , , , left, top] = multiply(view, [1, 0, 0, 1, x, y]);
    return text.trim() === "" ? [] : [{ text, left, right: left + size, baseline: top + size, size }];
  });
}
