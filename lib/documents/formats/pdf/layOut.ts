import { commonSize } from "../inferLayout.ts";
import { PAGE_LABEL } from "../layoutWords.ts";
import { namePages, type Paragraph } from "../paragraphs.ts";

import { type Column, columnsOf } from "./columns.ts";
import { paragraphsOf, tableLine } from "./flow.ts";
import { runningLines, withoutContents, withoutReferences } from "./furniture.ts";
import { findGrids } from "./grids.ts";
import { lineJoiner } from "./hyphens.ts";
import { linesOf } from "./lines.ts";
import { type Line, type Page, quantile, rowsOf } from "./page.ts";
import { type SetPage, stitch } from "./stitch.ts";
import { leadingOf, type Setting } from "./wrappedLines.ts";

/** A document this short is a letter or a leaflet: it has no contents page, and nothing of it is dropped as a citation. */
const MAX_LETTER_PAGES = 2;
const MIN_BOOK_PAGES = 6;

export const blankPageWarnings = (numbers: number[]) =>
  numbers.length > 0 ? [`No text was found on ${namePages(numbers)} (blank, or a picture with no legible print)`] : [];

export function layOut(pages: Page[]): Paragraph[] {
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
