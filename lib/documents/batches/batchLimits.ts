import { ChronoscopeError, InputError } from "../../errors.ts";
import { MB } from "../limits.ts";

/** What one file of a batch may unpack to. MIMIC's largest note table has about 2 million rows and 4 GB. */
const MAX_SOURCE_BYTES = 8192 * MB;
export const MAX_FILES = 500_000;
const MAX_ROWS = 10_000_000;

/** Excel can save all the rows of a sheet, filled or not. */
const MAX_EMPTY_RUN = 1_048_576;

/** Archives inside each other; a tar.gz counts once. */
export const MAX_ARCHIVE_DEPTH = 4;

/** A zip's directory is at its end, so it is copied to a temporary file first. */
export const MAX_ZIP_BYTES = 4096 * MB;

/** So is a Parquet file's. Its rows come in groups, and the columns that we read are unpacked a whole group at a time. */
export const MAX_PARQUET_BYTES = 4096 * MB;
export const MAX_ROW_GROUP_BYTES = 384 * MB;

export const MAX_CSV_ROW_BYTES = 16 * MB;

/** A JSON file or line is parsed whole. There is room for the largest document in base64. */
export const MAX_JSON_BYTES = 96 * MB;

/** An HL7 message is parsed whole too. */
export const MAX_MESSAGE_BYTES = 96 * MB;

/** A row past its limit is skipped, but not for ever. */
const MAX_SKIPPED_LINE_BYTES = 128 * MB;

/** Each part of a workbook once unpacked. The one with its text is held in memory. */
export const MAX_WORKBOOK_PART_BYTES = 128 * MB;

export const MAX_LABEL_FILE_BYTES = 32 * MB;
export const MAX_PATH_LENGTH = 512;
export const MAX_ID_LENGTH = 200;

/** Stops the whole source, where an InputError fails only the file that is being read. */
export class SourceTooLarge extends ChronoscopeError {}

/** What a source has unpacked to so far, through every level of nesting. */
export interface Tally {
  bytes: number;
  files: number;
}

/** Throws if `more` would take the tally past a limit. Archives call it with the sizes that they declare. */
export function checkTally(tally: Tally, { bytes = 0, files = 0 }: Partial<Tally> = {}): void {
  const refuse = (limit: string) => new SourceTooLarge(`The file unpacks to more than the limit of ${limit}: split it`);
  if (tally.bytes + bytes > MAX_SOURCE_BYTES) throw refuse(inWords(MAX_SOURCE_BYTES));
  if (tally.files + files > MAX_FILES) throw refuse(`${MAX_FILES.toLocaleString("en")} files`);
}

export function checkRowCount(count: number, emptyRun = 0): void {
  if (emptyRun > MAX_EMPTY_RUN) {
    throw new InputError(`The table is past the limit of ${MAX_EMPTY_RUN.toLocaleString("en")} empty rows on end`);
  }
  if (count > MAX_ROWS) {
    throw new InputError(`The table is past the limit of ${MAX_ROWS.toLocaleString("en")} rows: split it`);
  }
}

export function checkLineLength(bytes: number): void {
  if (bytes > MAX_SKIPPED_LINE_BYTES) {
    throw new InputError(`A line is past the limit of ${inWords(MAX_SKIPPED_LINE_BYTES)}, so the rest is not read`);
  }
}

export function inWords(bytes: number): string {
  return bytes >= 1024 * MB ? `${bytes / 1024 / MB} GB` : `${bytes / MB} MB`;
}
