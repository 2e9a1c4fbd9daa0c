import { Readable } from "node:stream";
import { InputError } from "../../../errors.ts";
import { PACKS } from "../../../language/languages.ts";
import { TERM_COLUMNS, type TermColumn } from "../../../language/packs/recordWords.ts";
import { unaccented } from "../../../language/packs/wordLists.ts";
import { decodeText } from "../../formats/decodeText.ts";
import { csvRows, SEPARATORS } from "./csv.ts";
import { HEADER_SEARCH_ROWS } from "./header.ts";
import type { Row } from "./rows.ts";
import { xlsxSheets } from "./xlsx.ts";

/** Terms travel to a deployment in one call, which carries 6 MB. */
export const MAX_TERMS = { rows: 20_000, bytes: 4 * 2 ** 20 };

/** A row of an institution's table of terms, as written. */
export interface TermRow extends Partial<Record<TermColumn, string | undefined>> {
  /** How messages name it: "Line 12". */
  place: string;
  error?: string | undefined;
}

const simplified = (name: string) => unaccented(name.toLowerCase()).replace(/[^a-z]/g, "");

const COLUMNS = new Map(
  Object.values(PACKS).flatMap(({ record }) =>
    TERM_COLUMNS.flatMap((column) => record.termColumns[column].split(" ").map((name) => [simplified(name), column])),
  ) as [string, TermColumn][],
);

/** What databases, R and pandas write for a missing value. A term may be "NA". */
const MISSING = /^(null|\\n|n\/?a|#n\/a|nan|none|-)?$/i;

const columnsOf = (cells: string[]) => cells.map((cell) => COLUMNS.get(simplified(cell.slice(0, 80))));

/** How many columns a row names, if it is a header at all. A title such as "Terms" is none. */
function headerScore(cells: string[]): number {
  const named = new Set(columnsOf(cells).filter(Boolean));
  return named.has("term") && named.size > 1 ? named.size : 0;
}

/** The rows of a CSV or TSV file, or of each sheet of a workbook that has a header. */
export async function readTermTable(bytes: Uint8Array, encoding?: string): Promise<TermRow[]> {
  const tables: TermRow[][] = [];
  async function read(rows: AsyncIterable<Row>, placeOf: (number: number) => string): Promise<void> {
    const all: Row[] = [];
    for await (const row of rows) {
      if (all.push(row) > MAX_TERMS.rows + HEADER_SEARCH_ROWS) throw tooManyTerms();
    }
    const scores = all.slice(0, HEADER_SEARCH_ROWS).map(({ cells }) => headerScore(cells));
    if (scores.some(Boolean)) tables.push(rowsUnder(all.slice(scores.indexOf(Math.max(...scores))), placeOf));
  }

  if (/^(504b0304|d0cf11e0)/.test(Buffer.from(bytes.subarray(0, 4)).toString("hex"))) {
    const sheets = xlsxSheets(Readable.from([bytes]), { bytes: 0, files: 0 });
    for await (const { name, rows } of sheets) await read(rows, (number) => `Row ${number} of ${name}`);
  } else {
    const text = decodeText(bytes, encoding);
    await read(csvRows(Readable.from([Buffer.from(text)]), separatorOf(text)), (number) => `Line ${number}`);
  }
  if (tables.length > 0) return tables.flat();
  throw new InputError("The table has no header with a column `term`, and a column `concept_id` or `name` beside it");
}

export const tooManyTerms = () =>
  new InputError(
    `An institution's terms are limited to ${MAX_TERMS.rows.toLocaleString("en")} rows and ${MAX_TERMS.bytes / 2 ** 20} MB`,
  );

function separatorOf(text: string): string {
  const lines = text.split(/[\r\n]+/, HEADER_SEARCH_ROWS);
  const scores = SEPARATORS.map((separator) => Math.max(...lines.map((line) => headerScore(line.split(separator)))));
  return SEPARATORS[scores.indexOf(Math.max(...scores))]!;
}

function rowsUnder([header, ...rows]: Row[], placeOf: (number: number) => string): TermRow[] {
  const columns = columnsOf(header!.cells);
  const twice = columns.findIndex((column, at) => column && columns.indexOf(column) < at);
  if (twice >= 0) {
    const [first, second] = [columns.indexOf(columns[twice]), twice].map((at) => header!.cells[at]!.trim());
    throw new InputError(`The columns "${first}" and "${second}" mean the same: rename or remove one`);
  }
  // A quoted cell may hold line breaks, which the lines after it must count.
  let breaks = 0;
  return rows.flatMap(({ number, cells, error, aligned }): TermRow[] => {
    const row: TermRow = { place: placeOf(number + breaks), error };
    if (!aligned) breaks += cells.join().match(/\r\n?|\n/g)?.length ?? 0;
    if (columnsOf(cells).join() === columns.join()) return [];
    for (const [at, column] of columns.entries()) {
      const cell = (cells[at] ?? "").normalize().replace(/\s+/g, " ").trim();
      if (column && (column === "term" ? cell : !MISSING.test(cell))) row[column] = cell;
    }
    if (!aligned && cells.slice(columns.length).some((cell) => cell.trim() !== "")) {
      row.error ??= `it has ${cells.length} cells and the header has ${columns.length}. Text that holds the separator must be in quotes`;
    }
    return [row];
  });
}
