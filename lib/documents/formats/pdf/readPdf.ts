import { InputError } from "../../../errors.ts";
import type { Document } from "../../document.ts";
import { commonSize } from "../inferLayout.ts";
import { PAGE_LABEL } from "../layoutWords.ts";
import { assemble, namePages, type Paragraph } from "../paragraphs.ts";

import { type Column, columnsOf } from "./columns.ts";
import { paragraphsOf, tableLine } from "./flow.ts";
import { runningLines, withoutContents, withoutReferences } from "./furniture.ts";
import { findGrids } from "./grids.ts";
import { lineJoiner } from "./hyphens.ts";
import { linesOf } from "./lines.ts";
import { type Line, type Page, quantile, rowsOf } from "./page.ts";
import { readPages } from "./readPages.ts";
import { type SetPage, stitch } from "./stitch.ts";
import { leadingOf, type Setting } from "./wrappedLines.ts";

/** A document this short is a letter or a leaflet: it has no contents page, and nothing of it is dropped as a citation. */
const MAX_LETTER_PAGES = 2;
const MIN_BOOK_PAGES = 6;
/** No more than a fax machine or a scanner stamps on a picture of a page. */
const MAX_STAMP_LENGTH = 100;
const MIN_SCAN_HEIGHT = 700;

export async function readPdf(bytes: Uint8Array): Promise<Document> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const pages = await readPages(file);
  const warnings = checkLegible(pages, file);
  return assemble(layOut(pages), warnings);
}

/** Refuses a file that has no text to read, and names the pages of any other that have none. */
function checkLegible(pages: Page[], file: Buffer): string[] {
  const texts = pages.map(({ pieces }) => pieces.map(({ text }) => text.trim()).join(""));
  const text = texts.join("");
  if (texts.every(({ length }) => length <= MAX_STAMP_LENGTH)) {
    const heights = [...file.toString("latin1").matchAll(/\/Height\s+(\d+)/g)].map((match) => Number(match[1]));
    if (heights.some((height) => text === "" || height >= MIN_SCAN_HEIGHT)) {
      throw new InputError("The PDF file is scanned: its pages are pictures with no text. Run OCR on it first");
    }
    if (text === "") throw new InputError("The PDF file is empty or scanned: its pages hold no text");
  }
  if (text.replace(/[\p{Cc}\p{Co}\ufffd]/gu, "").length < 0.7 * text.length) {
    throw new InputError("The PDF file is broken: its fonts do not say which letters they draw. Run OCR on it first");
  }
  const blank = pages.filter((_, i) => texts[i] === "").map(({ number }) => number);
  return blank.length > 0 ? [`No text was found on ${namePages(blank)} (blank or scanned)`] : [];
}

function layOut(pages: Page[]): Paragraph[] {
  const isLetter = pages.length <= MAX_LETTER_PAGES;
  const lines = pages.map((page) => linesOf(page, isLetter));
  const running = runningLines(pages, lines);
  const bodySize = commonSize(lines.flat());
  const setting = { leading: leadingOf(lines), joinLine: lineJoiner(lines.flat().map(({ text }) => text)) };
  const margins = marginsOf(lines);

  const parts = pages.map((page, i): SetPage => {
    const read = (column: Column) => paragraphsOf(column, page.number, setting);
    // A note's running lines name its patient and date, so those of the first page are kept.
    const stationery = i === 0 ? lines[i]!.filter((line) => running.has(line) && hasWords(line)) : [];
    const header = stationery.filter(({ baseline }) => baseline < page.height / 2);
    const footer = isLetter ? stationery.filter(({ baseline }) => baseline >= page.height / 2) : [];
    const body = [...header, ...lines[i]!.filter((line) => !running.has(line))];
    const columns = columnsOf(withTables(isLetter ? body : withoutContents(body), page, setting), margins[i % 2]!);
    const footnotes = columns.map((column) => ({ ...column, lines: takeFootnotes(column.lines, bodySize, page) }));
    const asides = [...footnotes, { lines: footer, margin: 0 }].flatMap(read);
    asides.push({ kind: "paragraph", level: 0, runs: [{ text: page.sideways }], page: page.number });
    return { columns: columns.map(read), asides };
  });
  const paragraphs = stitch(parts, setting.joinLine);
  return isLetter ? paragraphs : withoutReferences(paragraphs);
}

const hasWords = ({ text }: Line) => /\p{L}{2}|\d{4}/u.test(text.replace(PAGE_LABEL, ""));

/** The left margins of odd and of even pages, which differ in a book. */
function marginsOf(pages: Line[][]): number[] {
  return [0, 1].map((side) => {
    const lefts = pages.flatMap((lines, i) => (pages.length < MIN_BOOK_PAGES || i % 2 === side ? lines : []));
    return quantile(
      lefts.map(({ left }) => left),
      0.1,
    );
  });
}

function withTables(lines: Line[], page: Page, setting: Setting): Line[] {
  const grids = findGrids(page.rules, lines);
  const taken = new Set(grids.flat(3));
  return [...lines.filter((line) => !taken.has(line)), ...grids.map((rows) => tableLine(rows, page.number, setting))];
}

/** Removes from the foot of a column the small lines that start with a note's sign, and returns them. */
function takeFootnotes(lines: Line[], bodySize: number, page: Page): Line[] {
  const small = lines.slice(lines.findLastIndex((line) => line.table || line.size > 0.93 * bodySize) + 1);
  const first = rowsOf(small).find(
    ([line]) => line!.baseline > page.height / 2 && /^(?:[⁰¹²³⁴-⁹*†‡]|\d{1,2}(?:\s|$)|\[\d)/.test(line!.text),
  );
  return first ? lines.splice(Math.min(...first.map((line) => lines.indexOf(line)))) : [];
}
