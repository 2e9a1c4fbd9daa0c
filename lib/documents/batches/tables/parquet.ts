import { type FileHandle, writeFile } from "node:fs/promises";
import {
  type AsyncBuffer,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { InputError } from "../../../errors.ts";
import { findColumns, pickFields } from "../../metadata/columns.ts";
import {
  checkRowCount,
  checkTally,
  inWords,
  MAX_PARQUET_BYTES,
  MAX_ROW_GROUP_BYTES,
  type Tally,
} from "../batchLimits.ts";
import { readAt, withScratchFile } from "../scratchFile.ts";
import { type Bytes, blamingData, upTo } from "../streams.ts";
import { NoHeader } from "./header.ts";
import { cellOf } from "./json.ts";
import type { MainField, TableRecord } from "./rows.ts";

const DAMAGED = "The file is not Parquet, or is damaged, encrypted or cut short";

/** Reads a row group at a time, and only the columns that are ours. Rows count from 1. */
export function parquetRecords(bytes: Bytes, main: MainField, tally: Tally): AsyncIterable<TableRecord> {
  return withScratchFile(async function* (copy) {
    await writeFile(copy, upTo(MAX_PARQUET_BYTES, "Parquet files", bytes));
    yield* blamingData(readGroups(await asBuffer(copy), main, tally), DAMAGED);
  });
}

async function asBuffer(copy: FileHandle): Promise<AsyncBuffer> {
  const { size } = await copy.stat();
  if (size === 0) throw new InputError("The file is empty");
  return {
    byteLength: size,
    async slice(start, end = size) {
      if (start < 0 || end > size || end - start > 2 * MAX_ROW_GROUP_BYTES) throw new InputError(DAMAGED);
      return (await readAt(copy, start, end - start)).buffer;
    },
  };
}

async function* readGroups(file: AsyncBuffer, main: MainField, tally: Tally): AsyncGenerator<TableRecord> {
  const metadata = await parquetMetadataAsync(file);
  checkRowCount(Number(metadata.num_rows));
  const elements = parquetSchema(metadata).children.flatMap(({ children, element }) =>
    children.length > 0 ? [] : element,
  );
  const names = elements.map(({ name }) => name);
  const known = findColumns(names);
  if (!known.some(({ field }) => field === main)) throw new NoHeader(main, [{ number: 0, cells: names }]);
  const columns = known.map(({ index }) => names[index]!);

  let number = 0;
  for (const group of metadata.row_groups) {
    const size = group.columns
      .filter(({ meta_data }) => columns.includes(meta_data!.path_in_schema[0]!))
      .reduce((sum, { meta_data }) => sum + Number(meta_data!.total_uncompressed_size), 0);
    if (size > MAX_ROW_GROUP_BYTES) {
      throw new InputError(
        `A row group is past the limit of ${inWords(MAX_ROW_GROUP_BYTES)}: write the file with a smaller row_group_size`,
      );
    }
    const rowEnd = number + Number(group.num_rows);
    checkRowCount(rowEnd);
    for (const row of await parquetReadObjects({ file, metadata, compressors, columns, rowStart: number, rowEnd })) {
      const fields = pickFields(
        known,
        elements.map((element) => written(row[element.name], element)),
      );
      // Rows can share one string, so a small file can hold any amount of text.
      tally.bytes += fields.text?.length ?? 0;
      checkTally(tally);
      number += 1;
      yield { key: `${number}`, place: `Row ${number}`, fields };
    }
  }
}

/** A value as a CSV export would write it. A timestamp keeps its Z only if it was stored in UTC. */
function written(value: unknown, { logical_type: type }: SchemaElement): string | undefined {
  if (!(value instanceof Date)) return typeof value === "bigint" ? `${value}` : cellOf(value);
  if (Number.isNaN(value.getTime())) return undefined;
  return type?.type === "TIMESTAMP" && !type.isAdjustedToUTC ? value.toISOString().slice(0, -1) : value.toISOString();
}
