import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { InputError } from "../../../errors.ts";
import { type Column, findColumns } from "../../metadata/columns.ts";
import type { MainField, Row } from "./rows.ts";

export const HEADER_SEARCH_ROWS = 30;
const MAX_LISTED_COLUMNS = 40;

export class NoHeader extends InputError {
  /** Whether it is only a few labels, as on a workbook's cover. */
  readonly isCover: boolean;

  constructor(main: MainField, rows: Row[]) {
    const names = main === "text" ? "`text` or `note_text`" : "`file`";
    const widest = Math.max(0, ...rows.map((row) => filled(row).length));
    const cells = filled(rows.find((row) => filled(row).length === widest) ?? { cells: [] });
    // A row of data is never quoted, since it could be a note.
    const areNames =
      cells.length > 1 && cells.every((cell) => /^\S{1,40}( \S{1,20}){0,2}$/.test(cell) && !isData(cell));
    const listed = areNames ? `. Its columns are: ${cells.slice(0, MAX_LISTED_COLUMNS).join(", ")}` : "";
    const hint =
      main === "text"
        ? ". Name the column of the notes `text`. A table of files and their metadata must be named manifest.csv"
        : "";
    super(
      `The table has no header with a column named ${names} in its first ${HEADER_SEARCH_ROWS} rows${listed}${hint}`,
    );
    this.isCover = rows.length <= 3 && widest <= 1 && !rows.flatMap(filled).some((cell) => SENTENCE.test(cell));
  }
}

const filled = ({ cells }: Pick<Row, "cells">) => cells.map((cell) => cell.trim()).filter(Boolean);

const SENTENCE = /^.{80}|\n|\s\S{1,40}[.!?]$/;

/** A number, a date, an id or a sentence. */
const isData = (cell: string) => SENTENCE.test(cell) || /^\d[\d\s:./,-]*$|\d{3}/.test(cell);

/** How many fields a row names, if `main` is among them. Between equals, the row with more cells scores more. */
export function headerScore(cells: string[], main: MainField): number {
  const fields = new Set(findColumns(cells).map(({ field }) => field));
  return fields.has(main) ? fields.size + 1 - 1 / cells.filter(Boolean).length : 0;
}

/** Whether a file's first line is a header with tabs that names an id too, as no note's first line would. */
export function isTabbedTable(head: Uint8Array, main: MainField): boolean {
  const start = new TextDecoder(getBOMEncoding(head) ?? "utf-8").decode(head.subarray(0, 2048));
  const fields = findColumns(start.split(/[\r\n]/, 1)[0]!.split("\t")).map(({ field }) => field);
  return fields.includes(main) && (fields.includes("noteId") || fields.includes("patientId"));
}

/** The row that names the most fields, since a title such as "Notes" can name one. */
export function findHeader(rows: Row[], main: MainField): { header: Row; columns: Column[] } {
  const scores = rows.map((row) => {
    const score = headerScore(row.cells, main);
    return score > 0 && isCredible(row, rows, main) ? score : 0;
  });
  if (!scores.some(Boolean)) throw new NoHeader(main, rows);
  const header = rows[scores.indexOf(Math.max(...scores))]!;
  return { header, columns: distinctColumns(header) };
}

/** "Note" and "Report" are names of the text's column, but also values in a column of document types, and titles. */
function isCredible(row: Row, rows: Row[], main: MainField): boolean {
  const cells = filled(row);
  const columns = findColumns(cells);
  const later = rows.filter(({ number }) => number > row.number);
  const doubts = [
    columns.find(({ field }) => field === main)!.vague,
    cells.some(isData),
    cells.length > 1 && rows.some((other) => other.number < row.number && filled(other).length >= cells.length),
    cells.length === 1 && later.length > 0 && later.every((other) => filled(other).length > 1),
  ];
  return doubts.filter(Boolean).length <= Math.min(new Set(columns.map(({ field }) => field)).size, 3);
}

function distinctColumns({ cells, number }: Row): Column[] {
  const columns = findColumns(cells);
  for (const [position, { field, rank, index }] of columns.entries()) {
    const twin = columns.slice(0, position).find((other) => other.field === field && other.rank === rank);
    if (twin) {
      throw new InputError(
        `Columns ${twin.index + 1} and ${index + 1} of row ${number} have the same name: rename one`,
      );
    }
  }
  return columns;
}
