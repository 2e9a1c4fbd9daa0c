import { posix } from "node:path";
import { InputError } from "../../errors.ts";
import type { Entry, Format, Kind, Metadata, Source } from "../document.ts";
import { MAX_BYTES } from "../limits.ts";
import type { DateContext } from "../metadata/metadata.ts";
import { formatOf } from "../readDocument.ts";
import { gunzip } from "./archives/gzip.ts";
import { type Member, memberPaths } from "./archives/member.ts";
import {
  checkTally,
  MAX_ARCHIVE_DEPTH,
  MAX_LABEL_FILE_BYTES,
  MAX_PATH_LENGTH,
  SourceTooLarge,
  type Tally,
} from "./batchLimits.ts";
import { labelFormat } from "./labelFormat.ts";
import { extensionOf, hasLabelExtension, isArchive, isClutter, isManifest } from "./names.ts";
import { type Bytes, collect, SourceFailure, upTo, withHead } from "./streams.ts";
import { isTabbedTable } from "./tables/header.ts";
import { manifestEntries, noteEntries } from "./tables/tableEntries.ts";

export interface UnpackOptions extends DateContext {
  kind: Kind;
  /** Of a text table that has no byte order mark. */
  encoding?: string | undefined;
}

interface PackedFile {
  path: string;
  /** Decides the format. It is the path's last part, less any .gz that has been undone. */
  name: string;
  bytes: Bytes;
  /** How many archives it lies in. */
  depth: number;
}

interface Unpacking extends UnpackOptions {
  tally: Tally;
  /** What the manifests met so far say, by path: a table in the same archive may need it to be read at all. */
  listed: Map<string, Metadata>;
}

const SUPPORTED =
  "text, Markdown, HTML, PDF, DOCX, RTF, CSV, TSV, XLSX, Parquet, JSON or JSONL, alone or in zip, tar or gzip";

/**
 * Everything in one file of a batch, as it is read. Bad input comes as `failure` entries. An error of the source's own
 * stream or of the temporary disk is thrown, since trying again may help.
 */
export async function* unpack(source: Source, options: UnpackOptions): AsyncGenerator<Entry> {
  const path = source.path.normalize();
  try {
    yield* unpackFile(fileAt(path, sourceBytes(source), 0), {
      ...options,
      tally: { bytes: 0, files: 0 },
      listed: new Map(),
    });
  } catch (error) {
    if (error instanceof SourceFailure) throw error.cause;
    if (!(error instanceof SourceTooLarge)) throw error;
    yield failure(path, error.message);
  }
}

async function* sourceBytes(source: Source): Bytes {
  let bytes = 0;
  try {
    for await (const chunk of await source.open()) {
      bytes += chunk.length;
      checkTally({ bytes, files: 0 });
      yield chunk;
    }
  } catch (cause) {
    throw cause instanceof SourceTooLarge ? cause : new SourceFailure("The source could not be read", { cause });
  }
}

function fileAt(path: string, bytes: Bytes, depth: number): PackedFile {
  return { path, name: posix.basename(path), bytes, depth };
}

async function* unpackFile(file: PackedFile, unpacking: Unpacking): AsyncGenerator<Entry> {
  if (isClutter(file.path)) return;
  try {
    yield* entriesOf(file, unpacking);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield failure(file.path, error.message);
  }
}

function entriesOf(file: PackedFile, unpacking: Unpacking): AsyncIterable<Entry> {
  const extension = extensionOf(file.name);
  if (isArchive(file.name)) return archiveEntries(file, extension, unpacking);
  if (/^(csv|tsv|tab|psv|xlsx|xlsm|parquet|json|jsonl|ndjson)$/.test(extension))
    return tableEntries(file, extension, unpacking);
  if (hasLabelExtension(file.name)) return labelEntries(file);
  if (extension === "txt") {
    // Excel saves a table with tabs as .txt. Read as one note, it would mix its patients.
    return withHead(file.bytes, (head, bytes) =>
      isTabbedTable(head, isManifest(file.name) ? "file" : "text")
        ? tableEntries({ ...file, bytes }, "tsv", unpacking)
        : documentEntries({ ...file, bytes }, "text"),
    );
  }
  const format = extension ? formatOf(file.name) : "text";
  if (!format) throw new InputError(`Files of type .${extension} are not supported: send ${SUPPORTED}`);
  return documentEntries(file, format);
}

async function* documentEntries({ path, bytes }: PackedFile, format: Format): AsyncGenerator<Entry> {
  const content = { format, bytes: await collect(upTo(MAX_BYTES[format], `${format} documents`, bytes)) };
  yield { type: "document", path, content, metadata: {} };
}

async function* labelEntries(file: PackedFile): AsyncGenerator<Entry> {
  const bytes = await collect(upTo(MAX_LABEL_FILE_BYTES, "label files", file.bytes));
  if (!labelFormat(file.path, bytes)) {
    if (bytes.length === 0) throw new InputError("The file is empty");
    throw new InputError(`XML is supported only as Anafora or XMI labels: send documents as ${SUPPORTED}`);
  }
  yield { type: "labels", path: file.path, bytes };
}

async function* tableEntries(file: PackedFile, extension: string, unpacking: Unpacking): AsyncGenerator<Entry> {
  const options = { ...unpacking, ...unpacking.listed.get(file.path) };
  const { encoding, tally } = options;
  const main = isManifest(file.name) ? "file" : "text";
  const records = extension.startsWith("xls")
    ? (await import("./tables/xlsx.ts")).xlsxRecords(file.bytes, main, tally)
    : extension === "parquet"
      ? (await import("./tables/parquet.ts")).parquetRecords(file.bytes, main, tally)
      : extension.includes("json")
        ? (await import("./tables/json.ts")).jsonRecords(file, main, encoding)
        : (await import("./tables/csv.ts")).csvRecords(file.bytes, main, encoding);
  if (main === "text") return yield* noteEntries(file.path, records, options);
  for await (const entry of manifestEntries(file.path, records, options)) {
    for (const row of entry.type === "manifest" ? entry.rows : []) unpacking.listed.set(row.path, row.metadata);
    yield entry;
  }
}

async function* archiveEntries(file: PackedFile, extension: string, unpacking: Unpacking): AsyncGenerator<Entry> {
  const { tally } = unpacking;
  if (file.depth === MAX_ARCHIVE_DEPTH) {
    throw new InputError(`Archives are nested past the limit of ${MAX_ARCHIVE_DEPTH} levels`);
  }
  const read = (members: Iterable<Member> | AsyncIterable<Member>) => memberEntries(file, members, unpacking);
  if (extension === "zip") {
    yield* (await import("./archives/zip.ts")).withZip(file.bytes, tally, (members) =>
      read(members.toSorted((a, b) => Number(isManifest(b.name)) - Number(isManifest(a.name)))),
    );
  } else if (extension === "gz" && !/\.tar\.gz$/i.test(file.name)) {
    const inner = { name: file.name.slice(0, -3), bytes: gunzip(file.bytes, tally), depth: file.depth + 1 };
    yield* entriesOf({ ...file, ...inner }, unpacking);
  } else {
    const { tarMembers } = await import("./archives/tar.ts");
    yield* read(tarMembers(extension === "tar" ? file.bytes : gunzip(file.bytes, tally), tally));
  }
}

async function* memberEntries(
  archive: PackedFile,
  members: Iterable<Member> | AsyncIterable<Member>,
  unpacking: Unpacking,
): AsyncGenerator<Entry> {
  const pathOf = memberPaths();
  let empty = true;
  for await (const { name, bytes } of members) {
    const path = `${archive.path}/${pathOf(name.slice(0, MAX_PATH_LENGTH))}`;
    empty &&= isClutter(path);
    if (name.length <= MAX_PATH_LENGTH) yield* unpackFile(fileAt(path, bytes, archive.depth + 1), unpacking);
    else yield failure(path, `The file's path is past the limit of ${MAX_PATH_LENGTH} characters`);
  }
  if (empty) throw new InputError("The archive holds no documents");
}

function failure(path: string, error: string): Entry {
  return { type: "failure", path, error, metadata: {} };
}
