import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { InputError } from "../../../errors.ts";
import { type Column, type Field, type Fields, findColumns, pickFields } from "../../metadata/columns.ts";
import { lookAhead } from "../streams.ts";

/** A row that is not empty. Its number is the one that a spreadsheet shows. */
export interface Row {
  number: number;
  /** None where the row could not be cut into cells. What is left of it may then follow as rows. */
  cells: string[];
  /** Set where each cell has an address, so that none can have shifted. */
  aligned?: boolean;
  error?: string;
}

export interface TableRecord {
  /** What follows # in the record's path. */
  key: string;
  /** How messages name it: "Row 12". */
  place: string;
  /** With an error, only what can be trusted. */
  fields: Fields;
  error?: string;
}

/** The column that makes a table one of notes, or a manifest. */
export type MainField = Extract<Field, "text" | "file">;

interface Layout {
  header: Row;
  columns: Column[];
  main: MainField;
  /** How many cells most of the first rows have. */
  usualLength: number | undefined;
}

export const HEADER_SEARCH_ROWS = 30;

export class NoHeader extends InputError {
  constructor(main: MainField) {
    const names = main === "text" ? "`text` or `note_text`" : "`file`";
    const hint = main === "text" ? ". A table of files and their metadata must be named manifest.csv" : "";
    super(`The table has no header with a column named ${names} in its first ${HEADER_SEARCH_ROWS} rows${hint}`);
  }
}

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

/** The header is the row that names the most fields, since a title such as "Notes" can name one. */
export function tableRecords(rows: AsyncIterable<Row>, main: MainField): AsyncIterable<TableRecord> {
  const weigh = ({ cells }: Row) => 1 / HEADER_SEARCH_ROWS + cells.join("").length / 2 ** 24;
  return lookAhead(rows, weigh, async function* (first, all) {
    const scores = first.map(({ cells }) => headerScore(cells, main));
    if (!scores.some(Boolean)) throw new NoHeader(main);
    const header = first[scores.indexOf(Math.max(...scores))]!;
    const lengths = first.filter(({ number }) => number > header.number).map(({ cells }) => cells.length);
    const usualLength = lengths.sort((a, b) => a - b)[lengths.length >> 1];
    yield* recordsUnder({ header, columns: distinctColumns(header), main, usualLength }, all);
  });
}

async function* recordsUnder(layout: Layout, rows: AsyncIterable<Row>): AsyncGenerator<TableRecord> {
  // A row that could not be cut waits here, so that its other lines fail with it and not one by one.
  let broken: { record: TableRecord; lines: number } | undefined;
  function* release() {
    if (!broken) return;
    const { record, lines } = broken;
    broken = undefined;
    yield lines === 0
      ? record
      : { ...record, error: `${record.error}. Lines after it that are not read either: ${lines}` };
  }
  try {
    for await (const row of rows) {
      if (row.number <= layout.header.number || repeats(row, layout.header)) continue;
      const record = toRecord(row, layout);
      // Such a line can have the right number of cells by chance, but then its ids are prose.
      const { noteId, patientId } = record.fields;
      if (broken && row.cells.length > 0 && (!fits(row, layout) || /\s/.test(`${noteId}${patientId}`))) {
        broken.lines += 1;
        continue;
      }
      yield* release();
      if (row.cells.length === 0) broken = { record, lines: 0 };
      else yield record;
    }
  } catch (error) {
    if (error instanceof InputError) yield* release();
    throw error;
  }
  yield* release();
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

/** Tables that were joined end to end have their header again. */
function repeats(row: Row, header: Row): boolean {
  return header.cells.every((name, index) => name === row.cells[index]?.replace(/^\ufeff/, ""));
}

/** Whether each cell can be trusted to lie under its own header. */
function fits({ cells, aligned }: Row, { header, columns, main, usualLength }: Layout): boolean {
  const width = header.cells.length;
  if (aligned || cells.length === width) return true;
  // People leave a manifest's last cells out.
  if (cells.length < width) return main === "file" || columns.every(({ index }) => index < cells.length);
  // Some programs end every row with a separator. In one row alone, it can mean that the cells have shifted.
  const harmless =
    cells.length === usualLength || columns.some(({ field, index }) => field === main && index === width - 1);
  return harmless && cells.slice(width).every((cell) => cell.trim() === "");
}

function toRecord(row: Row, layout: Layout): TableRecord {
  const { header, columns } = layout;
  // A table typed as "a, b, c" has the same space in its header.
  const padded = header.cells.length > 1 && header.cells.slice(1).every((name) => name.startsWith(" "));
  const fields = pickFields(columns, padded ? row.cells.map((cell) => cell.replace(/^ /, "")) : row.cells);
  const record = { key: `${row.number}`, place: `Row ${row.number}` };
  if (fits(row, layout)) return { ...record, fields, error: row.error };
  const counts = `it has ${row.cells.length} ${row.cells.length === 1 ? "cell" : "cells"} and the header has ${header.cells.length}`;
  const error = row.error ?? `${counts}. Text that holds the separator or a line break must be in quotes`;
  return { ...record, fields: { file: fields.file }, error };
}
