import { isUtf8 } from "node:buffer";
import { CsvError, type Options, parse } from "csv-parse/sync";
import { InputError } from "../../../errors.ts";
import { checkLineLength, checkRowCount, inWords, MAX_CSV_ROW_BYTES } from "../batchLimits.ts";
import { asUtf8, type Bytes, withHead } from "../streams.ts";
import { HEADER_SEARCH_ROWS, headerScore } from "./header.ts";
import type { MainField, Row, TableRecord } from "./rows.ts";
import { tableRecords } from "./table.ts";

export const SEPARATORS = [",", ";", "\t", "|"];
const BLOCK_BYTES = 262_144;
const [LF, CR, QUOTE] = [0x0a, 0x0d, 0x22];

const BAD_QUOTE = "a quote is not closed, or one inside quoted text is not doubled";
const ENDLESS_QUOTE = `a quote is not closed within the limit of ${inWords(MAX_CSV_ROW_BYTES)} for a row`;
const LONG_ROW = `it is past the limit of ${inWords(MAX_CSV_ROW_BYTES)} for a row`;
const BAD_BYTES = "it is not valid utf-8: state the table's `encoding` (such as windows-1252), or save it as UTF-8";

/** The records up to the first fault, and how many bytes they take. */
interface Parsed {
  records: Omit<Row, "number">[];
  length: number;
  fault?: string;
}

export function csvRecords(bytes: Bytes, main: MainField, encoding?: string): AsyncIterable<TableRecord> {
  return withHead(asUtf8(bytes, encoding), (head, all) => {
    if (head.toString().trim() === "") throw new InputError("The file is empty");
    if (head.subarray(0, 16).includes(0)) {
      throw new InputError("The table is binary, not text. If it is text after all, state its `encoding`");
    }
    return tableRecords(csvRows(all, separatorOf(head.toString(), main)), main);
  });
}

/** The separator that makes the best header out of the first lines. */
function separatorOf(head: string, main: MainField): string {
  const lines = head.split(/[\r\n]+/, 2 * HEADER_SEARCH_ROWS);
  const scores = SEPARATORS.map((separator) =>
    Math.max(...lines.map((line) => headerScore(line.split(separator), main))),
  );
  // With no header, the one that gives the most columns to name in the message.
  const ranks = scores.some(Boolean) ? scores : SEPARATORS.map((separator) => lines[0]!.split(separator).length);
  return SEPARATORS[ranks.indexOf(Math.max(...ranks))]!;
}

/**
 * Parses a block of whole lines at a time. csv-parse's own stream cannot go back, so there one unclosed quote would
 * take the rows after it along; here the row fails, and parsing starts again at its second line.
 */
export async function* csvRows(bytes: Bytes, delimiter: string): AsyncGenerator<Row> {
  let [number, emptyRun] = [0, 0];
  let pending: Uint8Array[] = [];
  let [size, wanted] = [0, BLOCK_BYTES];
  // Of a line that is too long, while its end is awaited.
  let skipped = 0;

  function* parsePending(last: boolean): Generator<Row> {
    const block = Buffer.concat(pending);
    // A final CR may be half of a CRLF.
    const end = last ? block.length : Math.max(block.lastIndexOf(LF), block.lastIndexOf(CR, -2)) + 1;
    let start = 0;
    while (start < end) {
      const lines = block.subarray(start, end);
      const { records, length, fault } = parseLines(lines, delimiter);
      for (const record of records) {
        number += 1;
        emptyRun = record.cells.some((cell) => cell.trim() !== "") ? 0 : emptyRun + 1;
        if (emptyRun === 0) yield { number, ...record };
      }
      start += length;
      if (!fault) continue;
      const goesOn = fault === "CSV_QUOTE_NOT_CLOSED" && !last;
      if (goesOn && end - start <= MAX_CSV_ROW_BYTES) break;
      yield { number: ++number, cells: [], error: goesOn ? ENDLESS_QUOTE : BAD_QUOTE };
      start += firstLineLength(block.subarray(start, end));
    }
    checkRowCount(number, emptyRun);
    if (block.length - end > MAX_CSV_ROW_BYTES) {
      yield { number: ++number, cells: [], error: LONG_ROW };
      [skipped, start] = [block.length - end, block.length];
    }
    pending = [block.subarray(start)];
    size = block.length - start;
    // Doubling keeps the work on a long row linear.
    wanted = Math.max(BLOCK_BYTES, 2 * size);
  }

  let failure: InputError | undefined;
  async function* untilFailure(): Bytes {
    try {
      yield* bytes;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure = error;
    }
  }

  for await (const chunk of untilFailure()) {
    const start = skipped > 0 ? chunk.indexOf(LF) + 1 : 0;
    if (skipped > 0 && start === 0) {
      skipped += chunk.length;
      checkLineLength(skipped);
      continue;
    }
    skipped = 0;
    pending.push(chunk.subarray(start));
    size += chunk.length;
    if (size >= wanted) yield* parsePending(false);
  }
  // The whole rows of a table that breaks off still count.
  yield* parsePending(!failure);
  if (failure) throw failure;
}

function parseLines(lines: Buffer, delimiter: string): Parsed {
  // csv-parse builds an error for each row that is not as long as the first, so a title or a gap must not be first for long.
  const strict = attempt(lines, { delimiter, to: 500 });
  if (strict.records.length > 0) return { records: strict.records, length: strict.length };
  // A quote inside a bare cell, as in 5" tall, is harmless, and so are spaces around a quoted one.
  if (strict.fault === "INVALID_OPENING_QUOTE" || strict.fault === "CSV_INVALID_CLOSING_QUOTE") {
    const padded = attempt(lines, { delimiter, trim: true, to: 1 });
    if (padded.records.length > 0 || padded.fault === "CSV_QUOTE_NOT_CLOSED") return padded;
    if (strict.fault === "INVALID_OPENING_QUOTE" && padded.fault === strict.fault) {
      return attempt(lines, { delimiter, relax_quotes: true, to: 1 });
    }
  }
  // Tables with tabs are often written with no quoting, so a cell can begin with a quotation.
  if (delimiter === "\t" && strict.fault === "CSV_INVALID_CLOSING_QUOTE") {
    const line = lines.subarray(0, firstLineLength(lines));
    if (line.filter((byte) => byte === QUOTE).length % 2 === 0) return attempt(line, { delimiter, quote: false });
  }
  return strict;
}

function attempt(lines: Buffer, options: Options): Parsed {
  const records: Parsed["records"] = [];
  let length = 0;
  try {
    parse(lines, {
      ...options,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      on_record: (cells: string[], { bytes }) => {
        const written = lines.subarray(length, bytes);
        const endsQuoted = /"\s*$/.test(written.toString("latin1", Math.max(0, written.length - 8)));
        const separator = endsQuoted ? undefined : (options.delimiter as string);
        records.push(isUtf8(written) ? { cells, separator } : { cells, separator, error: BAD_BYTES });
        length = bytes;
        return null;
      },
    });
    return { records, length };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { records, length, fault: error.code };
  }
}

function firstLineLength(lines: Buffer): number {
  const end = lines.findIndex((byte) => byte === LF || byte === CR);
  if (end < 0) return lines.length;
  return end + (lines[end] === CR && lines[end + 1] === LF ? 2 : 1);
}
