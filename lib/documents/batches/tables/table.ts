import { InputError } from "../../../errors.ts";
import { type Column, pickFields } from "../../metadata/columns.ts";
import { MAX_CSV_ROW_BYTES } from "../batchLimits.ts";
import { lookAhead } from "../streams.ts";
import { findHeader, HEADER_SEARCH_ROWS } from "./header.ts";
import type { MainField, Row, TableRecord } from "./rows.ts";

interface Layout {
  header: Row;
  columns: Column[];
  main: MainField;
  /** How many cells most of the first rows have. */
  usualLength: number | undefined;
}

export function tableRecords(rows: AsyncIterable<Row>, main: MainField): AsyncIterable<TableRecord> {
  const weigh = ({ cells }: Row) => 1 / HEADER_SEARCH_ROWS + cells.join("").length / 2 ** 24;
  return lookAhead(rows, weigh, async function* (first, all) {
    const { header, columns } = findHeader(first, main);
    const lengths = first.filter(({ number }) => number > header.number).map(({ cells }) => cells.length);
    const usualLength = lengths.sort((a, b) => a - b)[lengths.length >> 1];
    yield* recordsUnder({ header, columns, main, usualLength }, all);
  });
}

/** A row, and the lines after it that belong to it. */
interface Held {
  row: Row;
  record: TableRecord;
  lines: number;
  last: number;
}

const UNQUOTED = "Its text has line breaks but no quotes around it, so its lines were joined: check that it is whole";
const MAY_BE_CUT = "Its text has no quotes around it and the next row is broken, so it may be cut short";

async function* recordsUnder(layout: Layout, rows: AsyncIterable<Row>): AsyncGenerator<TableRecord> {
  let held: Held | undefined;
  function* release() {
    if (!held) return;
    const { record, lines } = held;
    held = undefined;
    const isPlain = lines === 0 || !record.error;
    yield isPlain ? record : { ...record, error: `${record.error}. Lines after it that are not read either: ${lines}` };
  }
  try {
    for await (const row of rows) {
      if (row.number <= layout.header.number || repeats(row, layout.header)) continue;
      const record = toRecord(row, layout);
      if (held && row.cells.length > 0 && continues(held, row, record, layout)) {
        takeLine(held, row, layout);
        continue;
      }
      if (
        held &&
        endsInBareText(held.row, layout) &&
        row.cells.length > 0 &&
        row.cells.length < held.row.cells.length &&
        record.error
      ) {
        held.record.warning ??= MAY_BE_CUT;
      }
      yield* release();
      held = { row, record, lines: 0, last: row.number };
    }
  } catch (error) {
    if (error instanceof InputError) yield* release();
    throw error;
  }
  yield* release();
}

/** Whether the line ended inside the note's text, or where its separators have spread it. */
function endsInBareText({ cells, separator }: Row, { header, columns }: Layout): boolean {
  const index = columns.find(({ field }) => field === "text")?.index;
  if (separator === undefined || index === undefined || header.cells.length === 1) return false;
  return index === cells.length - 1 || (index === header.cells.length - 1 && cells.length > index);
}

/** Whether a line is the rest of the held row, and not a row of its own. */
function continues({ row: start }: Held, row: Row, { fields }: TableRecord, layout: Layout): boolean {
  // Such a line can have the right number of cells by chance, but then its ids are prose.
  if (start.cells.length === 0) return !fits(row, layout) || /\s/.test(`${fields.noteId}${fields.patientId}`);
  if (!endsInBareText(start, layout)) return false;
  const [first, second] = row.cells as [string, string?];
  // A row begins with an id or a date, and prose has a space after its commas.
  if (/^\S*\d[\w.]*$/.test(first)) return false;
  // A query tool's last line, as in "(3 rows)".
  if (/^(\(\d+ .*\)|`+)$/.test(first)) return false;
  const hasSpaces = /\S\s+\S/.test(first) && !/\s/.test(start.cells[0]!);
  const isSpaced = second === undefined || (second.startsWith(" ") && !start.cells[1]?.startsWith(" "));
  return row.cells.length < layout.header.cells.length ? hasSpaces || isSpaced : hasSpaces && isSpaced;
}

/** Only text in the last column can be put together again: anywhere else, its end cannot be told from the next cell. */
function takeLine(held: Held, row: Row, { header }: Layout): void {
  const { record } = held;
  if (held.row.cells.length < header.cells.length) record.error ??= "its text has line breaks, and must be in quotes";
  record.error ??= row.error;
  if (!record.error && (record.fields.text?.length ?? 0) <= MAX_CSV_ROW_BYTES) {
    const breaks = "\n".repeat(Math.min(row.number - held.last, 2));
    record.fields.text = (record.fields.text ?? "") + breaks + row.cells.join(held.row.separator);
    record.warning = UNQUOTED;
  }
  held.lines += 1;
  held.last = row.number;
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
