import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { InputError } from "../../errors.ts";
import { MAX_ROWS } from "../batchLimits.ts";
import { type Column, type Field, type Fields, findColumns, pickFields } from "../columns.ts";
import { lookAhead } from "../streams.ts";

/** A row that is not empty. Its number is the one that a spreadsheet shows. */
export interface Row {
  number: number;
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

export function checkRowCount(count: number): void {
  if (count > MAX_ROWS) {
    throw new InputError(`The table is past the limit of ${MAX_ROWS.toLocaleString("en")} rows: split it`);
  }
}

/** The header is the row that names the most fields, since a title such as "Notes" can name one. */
export function tableRecords(rows: AsyncIterable<Row>, main: MainField): AsyncIterable<TableRecord> {
  const weigh = ({ cells }: Row) => 1 / HEADER_SEARCH_ROWS + cells.join("").length / 2 ** 24;
  return lookAhead(rows, weigh, async function* (first, all) {
    const scores = first.map(({ cells }) => headerScore(cells, main));
    if (!scores.some(Boolean)) throw new NoHeader(main);
    const header = first[scores.indexOf(Math.max(...scores))]!;
    const columns = distinctColumns(header);
    let afterError = false;
    for await (const row of all) {
      if (row.number <= header.number || repeats(row, header)) continue;
      const record = toRecord(row, header, columns, main, afterError);
      afterError = record.error !== undefined;
      yield record;
    }
  });
}

function distinctColumns({ cells, number }: Row): Column[] {
  const columns = findColumns(cells);
  for (const [position, { field, rank, index }] of columns.entries()) {
    const twin = columns.slice(0, position).find((other) => other.field === field && other.rank === rank);
    if (twin && field !== "id") {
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

function toRecord(row: Row, header: Row, columns: Column[], main: MainField, afterError: boolean): TableRecord {
  const fields = pickFields(columns, row.cells);
  const record = { key: `${row.number}`, place: `Row ${row.number}`, fields };
  const width = row.cells.findLastIndex((cell) => cell.trim() !== "") + 1;
  // People leave a manifest's last cells out. In a table of notes, a short row is a broken one.
  const short = main === "text" && columns.some(({ index }) => index >= row.cells.length);
  if (!row.aligned && (short || width > header.cells.length)) {
    const counts = `it has ${row.cells.length} cells and the header has ${header.cells.length}`;
    const error = row.error ?? `${counts}. Text that holds the separator or a line break must be in quotes`;
    return { ...record, fields: { file: fields.file }, error };
  }
  // The later lines of a broken note can have the right number of cells by chance, but their ids are prose.
  if (afterError && /\s/.test(`${fields.noteId}${fields.patientId}`)) {
    return { ...record, fields: { file: fields.file }, error: "it seems to be the rest of the broken row above" };
  }
  return { ...record, error: row.error };
}
