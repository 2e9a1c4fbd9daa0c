import { CONTENTS_TITLE, PAGE_NUMBER, REFERENCES_TITLE } from "../layoutWords.ts";
import { type Paragraph, textOf } from "../paragraphs.ts";
import { type Line, type Page, quantile, rowsOf } from "./page.ts";

/** The share of a page's height, at top and bottom, in which headers and footers stand. */
const MARGIN = 0.14;
const MAX_RUNNING_ROWS = 4;

/** The lines that repeat at the edge of several pages: running headers, footers and page numbers. */
export function runningLines(pages: Page[], lines: Line[][]): Set<Line> {
  const edges = pages.flatMap(({ height, number }, i) => {
    const rows = rowsOf(lines[i]!);
    const top = rows.filter(([line]) => line!.baseline < MARGIN * height);
    const bottom = rows.filter(([line]) => line!.baseline > (1 - MARGIN) * height).reverse();
    return [top, bottom].map((edge) => ({ number, rows: edge.slice(0, MAX_RUNNING_ROWS) }));
  });
  const seen = new Map<string, { number: number; baseline: number }[]>();
  for (const { number, rows } of edges) {
    for (const line of rows.flat()) {
      for (const key of keysOf(line, number)) {
        if (!seen.has(key)) seen.set(key, []);
        seen.get(key)!.push({ number, baseline: line.baseline });
      }
    }
  }

  const enough = pages.length > 5 ? 3 : 2;
  const runningKeys = new Set<string>();
  for (const [key, places] of seen) {
    const usual = quantile(
      places.map(({ baseline }) => baseline),
      0.5,
    );
    const level = places.filter(({ baseline }) => Math.abs(baseline - usual) < 4);
    if (new Set(level.map(({ number }) => number)).size >= enough) runningKeys.add(key);
  }
  const repeats = (line: Line, page: number) => keysOf(line, page).some((key) => runningKeys.has(key));

  const running = new Set<Line>();
  for (const { number, rows } of edges) {
    for (const row of rows) {
      const found = row.filter(
        (line) => repeats(line, number) || (pages.length > 1 && row.length === 1 && PAGE_NUMBER.test(line.text)),
      );
      if (found.length === 0) break;
      for (const line of found) running.add(line);
    }
  }
  return running;
}

/** A line is the same on two pages if its words and size are, and its numbers are equal or advance with the page. */
function keysOf({ text, size }: Line, page: number): string[] {
  const plain = text.replace(/\s/g, "").slice(0, 200);
  const advancing = [...plain.matchAll(/\d+/g)].map(
    ({ 0: digits, index }) => `${plain.slice(0, index)}<${Number(digits) - page}>${plain.slice(index + digits.length)}`,
  );
  return [/^[ivxl]+$/i.test(plain) ? "<roman>" : plain, ...advancing].map((key) => `${Math.round(size)} ${key}`);
}

const MIN_ENTRIES = 4;

/** Drops a table of contents: rows that end in rising page numbers, with leader dots or under a title that says so. */
export function withoutContents(lines: Line[]): Line[] {
  const rows = rowsOf(lines);
  const texts = rows.map((row) => row.map(({ text }) => text).join("\t"));
  const title = texts.findIndex((text) => CONTENTS_TITLE.test(text.trim()));
  const ending = title >= 0 ? /[\s.…](\d{1,3})$/ : /(?:\. ?\. ?\.|…|___)\s*(\d{1,3})$/;
  const entries = texts.flatMap((text, row) => {
    const page = ending.exec(text.slice(-16))?.[1];
    return page && row > title ? [{ row, page: Number(page) }] : [];
  });
  const falls = entries.filter(({ page }, i) => page < (entries[i - 1]?.page ?? 0)).length;
  if (entries.length < MIN_ENTRIES || falls > entries.length / 6) return lines;
  const [first, last] = [title >= 0 ? title : entries[0]!.row, entries.at(-1)!.row];
  return last - first > 4 * entries.length ? lines : [...rows.slice(0, first), ...rows.slice(last + 1)].flat();
}

/** A year, then a volume or a stop, as citations have it. */
const CITES = /\b(?:19|20)\d\d[a-z]?\s?[;.):,]|et al\b|https?:|doi:/;
const MAX_STRAY_PARAGRAPHS = 5;

/** Drops each list of references: its title, and what follows for as long as citations keep coming. */
export function withoutReferences(paragraphs: Paragraph[]): Paragraph[] {
  const kept: Paragraph[] = [];
  for (let i = 0; i < paragraphs.length; i++) {
    const title = paragraphs[i]!;
    let last = i;
    let citations = 0;
    for (
      let j = i + 1;
      REFERENCES_TITLE.test(textOf(title)) && j < paragraphs.length && j - last <= MAX_STRAY_PARAGRAPHS;
      j++
    ) {
      const paragraph = paragraphs[j]!;
      if (paragraph.kind === "heading" && (title.kind !== "heading" || paragraph.level <= title.level)) break;
      if (CITES.test(textOf(paragraph))) [last, citations] = [j, citations + 1];
    }
    if (citations >= 3) i = last;
    else kept.push(title);
  }
  return kept;
}
