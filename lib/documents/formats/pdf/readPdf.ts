import { InputError } from "../../../errors.ts";
import type { Document } from "../../document.ts";
import { checkScannedPages, MAX_PIXELS, MAX_SCANNED_PAGES } from "../../limits.ts";
import { assemble } from "../paragraphs.ts";
import { blankPageWarnings, layOut } from "./layOut.ts";
import type { Page } from "./page.ts";
import { type ReadPage, readPages } from "./readPages.ts";

/** No more than a fax machine or a record system stamps on a picture of a page. */
const MAX_STAMP_LENGTH = 300;
/** The share of a page that a scan covers. Less is a figure or a logo, unless the file has next to no text. */
const MIN_SCAN_SHARE = 0.4;

const textOf = ({ pieces }: Page) => pieces.map(({ text }) => text.trim()).join("");
const isStamp = (page: Page) => textOf(page).length <= MAX_STAMP_LENGTH;

export async function readPdf(file: Buffer): Promise<Document> {
  const typed = await readPages(file);
  const text = typed.map(textOf).join("");
  if (text.replace(/[\p{Cc}\p{Co}\ufffd]/gu, "").length < 0.7 * text.length) {
    throw new InputError("The PDF file is broken: its fonts do not say which letters they draw. Send it as a scan");
  }
  const least = text.length <= MAX_STAMP_LENGTH / 3 ? MIN_SCAN_SHARE / 8 : MIN_SCAN_SHARE;
  const scans: Page[] = typed.filter((page) => isStamp(page) && page.pictured > (text === "" ? 0 : least));
  const { pages, warnings } = scans.length > 0 ? await withScans(file, typed, scans) : { pages: typed, warnings: [] };
  if (pages.every((page) => textOf(page) === "")) {
    throw new InputError("The PDF file is empty: its pages hold neither text nor pictures");
  }
  // A scanned page that was read has been replaced.
  const blank = pages.filter((page) => textOf(page) === "" || scans.includes(page)).map(({ number }) => number);
  return assemble(layOut(pages), [...warnings, ...blankPageWarnings(blank)]);
}

async function withScans(
  file: Buffer,
  typed: ReadPage[],
  scans: Page[],
): Promise<{ pages: Page[]; warnings: string[] }> {
  const numbers = scans.map(({ number }) => number);
  const isAllScanned = typed.every(isStamp);
  if (isAllScanned) checkScannedPages(numbers.length);
  if (numbers.length > MAX_SCANNED_PAGES) {
    const limit = `the file is past the limit of ${MAX_SCANNED_PAGES} scanned pages`;
    return { pages: typed, warnings: [`No page was read by OCR: ${limit}`] };
  }
  const read = await (await import("../scans/pdfScans.ts")).readScans(file, numbers);
  if (isAllScanned && read.pages.length === 0) {
    throw new InputError(
      "The PDF file is scanned, and OCR found no legible print in it. It cannot read handwriting, JPEG 2000, " +
        `or pictures past the limit of ${MAX_PIXELS.toLocaleString("en")} pixels`,
    );
  }
  const pages = typed.map((page) => {
    const scanned = read.pages.find(({ number }) => number === page.number);
    return scanned ? withStamp(scanned, page) : page;
  });
  return { pages, warnings: read.warnings };
}

/** Adds what is typed on a scanned page, unless it only repeats the picture, as the text of an earlier OCR does. */
function withStamp(scanned: Page, typed: Page): Page {
  const scale = scanned.width / typed.width;
  const stamp = typed.pieces
    .map((piece) => ({
      ...piece,
      left: piece.left * scale,
      right: piece.right * scale,
      baseline: piece.baseline * scale,
    }))
    .filter(({ left, right, baseline }) =>
      scanned.pieces.every(
        (word) => word.right < left || word.left > right || Math.abs(word.baseline - baseline) > word.size / 2,
      ),
    );
  return { ...scanned, pieces: [...stamp, ...scanned.pieces], sideways: typed.sideways };
}
