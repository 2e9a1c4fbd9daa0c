import type Tesseract from "tesseract.js";
import { namePages } from "../paragraphs.ts";
import { type Page, type Piece, quantile } from "../pdf/page.ts";
import { withRecogniser } from "./recognise.ts";

/** A picture of a page, in a format that Tesseract decodes. */
export interface Scan {
  number: number;
  picture: Uint8Array;
  width: number;
  height: number;
}

/** A scan says nothing sure of its type, so all its words get this size, and the page is scaled to suit. */
const TYPE_SIZE = 11;
/** The height of capitals, as a share of the size of the type. */
const CAPITAL_HEIGHT = 0.72;
/** Out of 100. */
const SURE = 80;
/** "057" was "0.57", and "1O" was "10". */
const MISREAD_NUMBER = /^0\d{2,3}(?![\d/:.-])|\d[OolI]\b|\b[OlI]\d/;

/** The pages that hold legible text, ready to be laid out like those of a PDF file, and the warnings that they need. */
export async function scannedPages(
  scans: AsyncIterable<Scan> | Iterable<Scan>,
): Promise<{ pages: Page[]; warnings: string[] }> {
  const pages: Page[] = [];
  const doubts: string[] = [];
  await withRecogniser(async (recognise) => {
    for await (const scan of scans) {
      const lines = await recognise(scan.picture);
      if (lines.length === 0) continue;
      pages.push(pageOf(...upright(scan, lines)));
      const doubtful = lines.flatMap(({ words }, i) => (words.some(isDoubtfulNumber) ? [i + 1] : []));
      if (doubtful.length > 0) doubts.push(`page ${scan.number}, line${doubtful[1] ? "s" : ""} ${doubtful.join(", ")}`);
    }
  });
  const where = namePages(pages.map(({ number }) => number));
  const warnings = [
    `The text of ${where} was read from a scan by OCR. Check its amounts and dates: a digit or a decimal point may be lost`,
    ...(doubts.length > 0 ? [`OCR was unsure of a number on ${doubts.join("; ")}`] : []),
  ];
  return { pages, warnings: pages.length > 0 ? warnings : [] };
}

const isDoubtfulNumber = ({ text, confidence }: Tesseract.Word) =>
  MISREAD_NUMBER.test(text) || (confidence < SURE && /\d/.test(text));

const isSideways = ({ baseline: { x0, y0, x1, y1 } }: Tesseract.Line) => Math.abs(y1 - y0) > Math.abs(x1 - x0);

/** Turns a page that was scanned on its side. */
function upright(scan: Scan, lines: Tesseract.Line[]): [Scan, Tesseract.Line[]] {
  if (lines.filter(isSideways).length <= lines.length / 2) return [scan, lines];
  const turn = ({ x0, y0, x1, y1 }: Tesseract.Bbox) => ({ x0: y0, x1: y1, y0: scan.width - x1, y1: scan.width - x0 });
  const turned = lines.map((line) => ({
    ...line,
    bbox: turn(line.bbox),
    baseline: { ...line.baseline, ...turn(line.baseline) },
    words: line.words.map((word) => ({ ...word, bbox: turn(word.bbox) })),
  }));
  return [{ ...scan, width: scan.height, height: scan.width }, turned];
}

function pageOf({ number, width, height }: Scan, lines: Tesseract.Line[]): Page {
  const baselineOf = ({ baseline }: Tesseract.Line) => (baseline.y0 + baseline.y1) / 2;
  const heights = lines.map((line) => baselineOf(line) - line.bbox.y0);
  const scale = (TYPE_SIZE * CAPITAL_HEIGHT) / Math.max(quantile(heights, 0.5), 1);
  const pieces = lines.flatMap((line) =>
    line.words.map(
      ({ text, bbox }, i): Piece => ({
        // Without serifs, the pronoun is a mere stroke.
        text: ` ${text === "|" && /^\p{Ll}/u.test(line.words[i + 1]?.text ?? "") ? "I" : text}`,
        left: bbox.x0 * scale,
        right: bbox.x1 * scale,
        baseline: baselineOf(line) * scale,
        size: TYPE_SIZE,
      }),
    ),
  );
  return { number, width: width * scale, height: height * scale, pieces, sideways: "", rules: [], dots: [] };
}
