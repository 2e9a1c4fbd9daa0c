import { posix } from "node:path";
import { InputError } from "../../errors.ts";
import type { Entry, Format, Kind, Metadata, Source } from "../document.ts";
import { FORMAT_NAMES, FORMATS, formatOf, formatOfBytes, headOf, trueFormat } from "../formats/formats.ts";
import type { DateContext } from "../metadata/metadata.ts";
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

const SUPPORTED = `${FORMAT_NAMES}, HL7, CSV, TSV, XLSX, Parquet, JSON or JSONL, alone or in zip, tar or gzip`;

/** A message, a file or a batch opens with its separators, perhaps in the frame that it had on the network. */
const HL7_SIGNATURE = /^\s*(?:MSH|FHS|BHS)[|#!][^\w\s]{3}/;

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
  return withHead(file.bytes, (head, bytes) => entriesByHead({ ...file, bytes }, extension, head, unpacking));
}

/** Feeds name their files as they please, so the first bytes outweigh the extension. */
async function* entriesByHead(
  file: PackedFile,
  extension: string,
  head: Buffer,
  unpacking: Unpacking,
): AsyncGenerator<Entry> {
  const encoding = unpacking.listed.get(file.path)?.encoding ?? unpacking.encoding;
  if (extension === "hl7" || extension === "er7" || HL7_SIGNATURE.test(headOf(head))) {
    return yield* (await import("./feeds/hl7.ts")).hl7Entries(file.path, file.bytes, encoding);
  }
  if (hasLabelExtension(file.name) && labelFormat(file.path, head)) {
    const bytes = await collect(upTo(MAX_LABEL_FILE_BYTES, "label files", file.bytes));
    return yield { type: "labels", path: file.path, bytes };
  }
  const named = extension === "xml" ? "cda" : extension ? formatOf(file.name) : "text";
  if (!named && formatOfBytes(head) !== "cda")
    throw new InputError(`Files of type .${extension} are not supported: send ${SUPPORTED}`);
  const format = trueFormat(named ?? "cda", head);
  // Excel saves a table with tabs as .txt. Read as one note, it would mix its patients.
  if (extension === "txt" && format === "text" && isTabbedTable(head, isManifest(file.name) ? "file" : "text")) {
    return yield* tableEntries(file, "tsv", unpacking);
  }
  yield await documentEntry(file, format, encoding);
}

async function documentEntry(file: PackedFile, format: Format, encoding?: string): Promise<Entry> {
  const bytes = await collect(upTo(FORMATS[format].maxBytes, `${format} documents`, file.bytes));
  const metadata = format === "cda" ? (await import("./feeds/cdaHeader.ts")).cdaMetadata(bytes, encoding) : {};
  return { type: "document", path: file.path, content: { format, bytes }, metadata };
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
  // Most files of a FHIR export have rows, and no notes.
  const mayBeEmpty = extension.includes("json");
  if (main === "text") return yield* noteEntries(file.path, records, { ...options, mayBeEmpty });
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
