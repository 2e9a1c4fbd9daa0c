import { answeredRows } from "./boxes.ts";
import { hasText, type Paragraph, type Run, textOf, tidy } from "./paragraphs.ts";

export type Cell = Paragraph[];

const GRADE =
  /^(?:grade |level |class |niveau )?(?:[A-E]|A[EP]|GPP|EO|I{1,3}[ab]?|IV|[1-4][A-Da-d+-]|[A-C]-(?:N?R|LD|EO)|(?:strong|weak) (?:for|against)|strong|weak|conditional)$/i;
const ROW_NUMBER = /^R?\d{1,3}(?:\.\d{1,2})*\.?$/;
const MARK = /^(?:[☐☒☑◻🞎🗹🗷xX]|\[.\])(?: \p{L}{1,3})?$/u;
const PROSE_LENGTH = 50;
/** A cell this long is a column of the page, not a datum. */
const LAYOUT_LENGTH = 700;

/**
 * Many tables are only a frame around running text: a box, a recommendation beside its grade or topic, or the layout of a
 * page. Those give back their paragraphs. Any other becomes one block, with a row a line and tabs between cells.
 */
export function tableParagraphs(table: Cell[][]): Paragraph[] {
  const rows = table.map((row) => row.map((cell) => cell.filter(hasText))).filter((row) => row.some(isFilled));
  const filled = rows.map((row) => row.filter(isFilled));
  if (filled.every((row) => row.length === 1)) return filled.flat(2);
  // The marks of a form mean nothing apart from their row and column.
  if (
    filled.some((row) => row.length > 1 && row.some((cell) => MARK.test(cellText(cell)))) &&
    !filled.flat().some(isLayout)
  )
    return [gridParagraph(rows)];
  const boxes = filled.map(gradedBox);
  // The first row may name the columns.
  if (
    boxes.slice(1).every(Boolean) &&
    boxes.some((box) => box?.some(({ label }) => label) && lengthOf(box) > PROSE_LENGTH)
  ) {
    return boxes.flatMap((box, i) => box ?? [gridParagraph([rows[i]!])]);
  }
  if (filled.flat().some(isLayout)) return filled.flat(2);
  const isTopics =
    filled.every((row) => row.length <= 2) && filled.filter((row) => isProse(row.at(-1)!)).length >= filled.length / 2;
  return isTopics
    ? filled.flatMap((row) => row.flat().map((paragraph, i) => ({ ...paragraph, tight: i > 0 })))
    : [gridParagraph(rows)];
}

const isFilled = (cell: Cell) => cell.length > 0;
const lengthOf = (cell: Cell) => cell.reduce((sum, paragraph) => sum + textOf(paragraph).length, 0);
const cellText = (cell: Cell) => textOf({ runs: cellRuns(cell) });

const isProse = (cell: Cell) => cell.map(textOf).some((text) => text.length > PROSE_LENGTH && /\.(?:\s|$)/.test(text));

function isLayout(cell: Cell): boolean {
  return (
    lengthOf(cell) > LAYOUT_LENGTH ||
    (cell.length > 1 && cell.some(({ kind }) => kind === "table" || kind === "heading"))
  );
}

/** The paragraphs of a row's one cell of prose, labelled with the grades beside it. */
function gradedBox(row: Cell[]): Paragraph[] | undefined {
  const texts = row.map(cellText);
  const prose = row.filter((_, i) => !GRADE.test(texts[i]!) && !(i === 0 && ROW_NUMBER.test(texts[i]!)));
  if (prose.length !== 1) return undefined;
  const label = texts.filter((_, i) => row[i] !== prose[0]).join(" ");
  return prose[0]!.map((paragraph) => (label ? { ...paragraph, label } : paragraph));
}

function cellRuns(cell: Cell): Run[] {
  return tidy(
    cell.flatMap(({ marker, runs }) => [{ text: marker && /\d/.test(marker) ? ` ${marker} ` : " " }, ...runs]),
  );
}

export function gridParagraph(rows: Cell[][]): Paragraph {
  const lines = answeredRows(rows.map((row) => row.map(cellText))).map((row) => row.join("\t").trimEnd());
  const page = rows.flat(2)[0]?.page;
  return { kind: "table", level: 0, runs: [{ text: lines.join("\n").trim() }], page };
}
