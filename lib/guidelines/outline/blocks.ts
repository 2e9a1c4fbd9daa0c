/** The readers give a document's layout. Guidelines have habits of their own, which are read here. */
import { type Language, PACKS } from "../../language/languages.ts";
import type { Block, Span } from "../../language/text/layout.ts";
import { isGradeNote } from "./gradeNotes.ts";

/** Below every heading that a reader can give. */
export const MINOR_RANK = 20;
const MAX_HEADING_LENGTH = 160;
const CELL = /[^\t|]+/g;
const LEADING_GRADE = /^\*{0,2}([A-D])\*{0,2} [-–] (?=\p{Lu})/u;
/** A row's number, or its references. */
const NUMBERS = /^R?[\d\s.,;()[\]–-]*$/;

/** A footnote, or a legend such as "BP, blood pressure; HR, heart rate". */
export const isAside = (words: string) =>
  /^(?:\[?[⁰¹²³⁴-⁹]+\]?|\[\d{1,2}\]|[†‡§¶])\s*\p{L}/u.test(words) ||
  (/^(?:\p{Lu}[\p{L}\d-]{0,5}\p{Lu}\w? ?[,=:] [^;:]{3,50}(?:; ?|$)){2}/u.test(words) &&
    !/\d ?(?:[mµ]?g|ml)\b/i.test(words));

export function guidelineBlocks(text: string, blocks: Block[], language: Language): Block[] {
  const revised: Block[] = [];
  for (const block of blocks) {
    const last = revised.at(-1);
    if (block.kind === "table") revised.push(...recommendationRows(text, block, language));
    else if (last && runsOn(text, last, block))
      revised[revised.length - 1] = { ...last, kind: "paragraph", level: 0, end: block.end };
    else if (
      block.kind !== "item" &&
      block.page !== undefined &&
      isFurniture(text.slice(block.start, block.end), language)
    )
      revised.push({ ...block, kind: "paragraph", level: 0 });
    else if (isItalicHeading(text, block)) revised.push({ ...block, kind: "heading", level: MINOR_RANK });
    else revised.push(withGradeApart(text, block));
  }
  return revised;
}

/** The "B" of "B - Offer a scan" is the block's label. */
function withGradeApart(text: string, block: Block): Block {
  const found = LEADING_GRADE.exec(text.slice(block.start, Math.min(block.end, block.start + 16)));
  if (!found || block.kind === "heading" || block.label) return block;
  const start = block.start + found[0].length;
  return { ...block, start, label: found[1]!, emphasis: block.emphasis.filter((one) => one.start >= start) };
}

/** A PDF's captions and legends look like headings, but no section starts there. */
const isFurniture = (words: string, language: Language) =>
  PACKS[language].guidelines.caption.test(words) || isAside(words);

/** The first line of a numbered recommendation, which a PDF showed as a heading. */
const runsOn = (text: string, heading: Block, next: Block) =>
  heading.kind === "heading" &&
  heading.page !== undefined &&
  next.kind === "paragraph" &&
  /^\d+(?:\.\d+){2,} .{40,}\p{Ll}$/u.test(text.slice(heading.start, heading.end)) &&
  /\p{Ll}/u.test(text[next.start]!);

function isItalicHeading(text: string, { kind, level, start, end, emphasis: [first] }: Block): boolean {
  if (
    kind !== "paragraph" ||
    level > 0 ||
    !first ||
    first.start > start + 3 ||
    first.end - first.start > MAX_HEADING_LENGTH
  )
    return false;
  return (
    /^[*_]*(?: ?\([^()]*\))?$/.test(text.slice(first.end, end)) &&
    /^\p{Lu}.*[^.:]$/su.test(text.slice(first.start, first.end))
  );
}

/**
 * The advice in a table whose rows are a recommendation and its grades, as items with those grades for a label. A row of
 * one cell leads into the rows under it. Any other table stays as it is.
 */
function recommendationRows(text: string, table: Block, language: Language): Block[] {
  const wordsOf = ({ start, end }: Span) => text.slice(start, end).replace(/[*_]/g, "");
  const rows = [...text.slice(table.start, table.end).matchAll(/.+/g)].flatMap((line) => {
    const cells = [...line[0].matchAll(CELL)]
      .map(({ 0: cell, index }) => {
        const start = table.start + line.index + index;
        return { start: start + cell.length - cell.trimStart().length, end: start + cell.trimEnd().length };
      })
      .filter((cell) => /[\p{L}\p{N}]/u.test(wordsOf(cell)));
    const isGrade = (cell: Span, at: number) =>
      isGradeNote(
        wordsOf(cell),
        language,
        cells.length - at > 1 &&
          !NUMBERS.test(wordsOf(cells[at + 1]!)) &&
          isGradeNote(wordsOf(cells[at + 1]!), language),
      );
    const grades = cells.filter(isGrade);
    const prose = cells.filter((cell) => !grades.includes(cell) && !NUMBERS.test(wordsOf(cell)));
    const advice = prose.toSorted((a, b) => b.end - b.start - (a.end - a.start))[0];
    return cells.length > 0 ? [{ cells, advice, label: grades.map(wordsOf).join(" ") }] : [];
  });
  const isNamed = rows[0]?.cells.some((cell) => PACKS[language].guidelines.adviceColumn.test(wordsOf(cell))) ?? false;
  const body = isNamed ? rows.slice(1) : rows;
  const graded = body.filter(({ advice, label }) => label && advice && wordsOf(advice).split(" ").length > 3);
  if (graded.length === 0 || 2 * graded.length < body.filter(({ cells }) => cells.length > 1).length) return [table];
  return body.flatMap(({ cells, advice, label }, at): Block[] => {
    if (!advice) return [];
    const block = { ...advice, emphasis: [], page: table.page };
    if (cells.length === 1 && body[at + 1]?.label) return [{ ...block, kind: "paragraph", level: 0 }];
    return [{ ...block, kind: "item", level: 1, ...(label && { label }) }];
  });
}
