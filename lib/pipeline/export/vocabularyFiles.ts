import { createReadStream } from "node:fs";
import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { UsageError } from "../../errors.ts";
import { type ReadTable, VOCABULARY_COLUMNS } from "../../exports/omop/mapConcepts.ts";

const LONGEST_ROW = 1 << 20;

/** The tables of an OMOP vocabulary: Athena's, which have tabs and no quoting, or ordinary CSV files. */
export async function vocabularyFiles(folder: string): Promise<ReadTable> {
  const names = await readdir(folder).catch(() => {
    throw new UsageError(`${folder} is not a folder. Unzip the vocabulary, and give the folder with CONCEPT.csv.`);
  });
  const pathOf = (table: string) => names.find((name) => new RegExp(`^${table}\\.(csv|tsv|txt)$`, "i").test(name));
  if (!pathOf("CONCEPT")) throw new UsageError(`${folder} has no CONCEPT.csv.`);

  return async function* (table) {
    const name = pathOf(table);
    if (!name && table === "CONCEPT_SYNONYM") return;
    if (!name) throw new UsageError(`${folder} has no ${table}.csv, which leads from MeSH codes to standard concepts.`);
    const path = join(folder, name);
    const delimiter = await delimiterOf(path);
    const rows = parse({
      delimiter,
      quote: delimiter === "\t" ? false : '"',
      bom: true,
      skip_empty_lines: true,
      relax_column_count: true,
      max_record_size: LONGEST_ROW,
    });
    let indexes: number[] | undefined;
    try {
      for await (const cells of pipeline(createReadStream(path), rows, () => {}) as AsyncIterable<string[]>) {
        if (indexes) yield indexes.map((index) => cells[index] ?? "");
        else indexes = VOCABULARY_COLUMNS[table].map((column) => columnIn(cells, column, path));
      }
    } catch (error) {
      throw error instanceof CsvError ? new UsageError(`${path} is broken at line ${error.lines}.`) : error;
    }
  };
}

async function delimiterOf(path: string): Promise<string> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(200)).finally(() => file.close());
  return /[\t,;]/.exec(buffer.toString())?.[0] ?? "\t";
}

function columnIn(header: string[], column: string, path: string): number {
  const index = header.findIndex((name) => name.trim().toLowerCase() === column);
  if (index < 0) throw new UsageError(`${path} has no column ${column} in its first line.`);
  return index;
}
