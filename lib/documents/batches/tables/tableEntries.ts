import { posix } from "node:path";
import { InputError } from "../../../errors.ts";
import type { Entry, FailedEntry, Kind, ManifestEntry, Metadata } from "../../document.ts";
import { FORMATS } from "../../formats/formats.ts";
import { type DateContext, identityOf, toMetadata } from "../../metadata/metadata.ts";
import { orderShownBy } from "../../metadata/metadataDate.ts";
import { inWords, MAX_FILES, MAX_PATH_LENGTH } from "../batchLimits.ts";
import { lookAhead } from "../streams.ts";
import { cellContent } from "./cell.ts";
import type { TableRecord } from "./rows.ts";
import { wholeNotes } from "./wholeNotes.ts";

/** How far a table is read ahead for a date that shows its order: this many rows, or characters. */
const LOOK_AHEAD = { rows: 1000, characters: 16_000_000 };

const METADATA = [
  "noteId",
  "patientId",
  "createdAt",
  "language",
  "dateOrder",
  "timeZone",
  "encoding",
  "sex",
  "birthDate",
];

export function noteEntries(
  path: string,
  records: AsyncIterable<TableRecord | Entry>,
  options: DateContext & { kind: Kind; mayBeEmpty?: boolean },
): AsyncIterable<Entry> {
  const weigh = (item: TableRecord | Entry) =>
    "type" in item ? 1 : 1 / LOOK_AHEAD.rows + (item.fields.text?.length ?? 0) / LOOK_AHEAD.characters;
  return lookAhead(wholeNotes(records), weigh, async function* (first, all) {
    if (first.length === 0 && !options.mayBeEmpty) throw new InputError("The table has no rows");
    const context = dateContext(first.filter(isRecord), options);
    for await (const item of all) {
      if (!isRecord(item)) yield item;
      else if (!isOtherFact(item)) yield noteEntry(path, item, context, options.kind);
    }
  });
}

export async function* manifestEntries(
  path: string,
  items: AsyncIterable<TableRecord | Entry>,
  options: DateContext,
): AsyncGenerator<Entry> {
  const records: TableRecord[] = [];
  for await (const item of items) {
    if (isRecord(item) && records.push(item) > MAX_FILES) {
      throw new InputError(`The manifest is past the limit of ${MAX_FILES.toLocaleString("en")} rows: split it`);
    }
  }
  if (
    records.length > 0 &&
    records.every(({ fields, error }) => !error && !METADATA.some((field) => field in fields))
  ) {
    throw new InputError(
      "The manifest has no column that is known besides `file`, such as `patient_id` or `created_at`",
    );
  }
  const context = dateContext(records, options);
  const rows = new Map<string, ManifestEntry["rows"][number]>();
  const failures: FailedEntry[] = [];
  for (const record of records) {
    const file = record.fields.file?.replaceAll("\\", "/").normalize();
    if (!file || file.length > MAX_PATH_LENGTH || /^([a-z]:)?\/|[\0\p{Cs}]/iu.test(file)) {
      const problem = file
        ? `\`file\` must be a path from the manifest's own folder, of at most ${MAX_PATH_LENGTH} characters`
        : "`file` is empty";
      failures.push(failure(path, record, record.error ?? problem, {}));
      continue;
    }
    const filePath = posix.join(posix.dirname(path), file);
    const { metadata, problem } = readMetadata(record, context);
    const earlier = rows.get(filePath);
    const differs = earlier && JSON.stringify(earlier.metadata) !== JSON.stringify(metadata);
    const cause = problem ?? (differs ? "an earlier row gives the same file other values" : undefined);
    const error = earlier?.error ?? (cause && `${record.place} of ${path}: ${cause}`);
    rows.set(filePath, { path: filePath, metadata, ...(error && { error }) });
  }
  yield { type: "manifest", path, rows: [...rows.values()] };
  yield* failures;
}

function isRecord(item: TableRecord | Entry): item is TableRecord {
  return !("type" in item);
}

/** i2b2 keeps notes, whose type is B, in one table with codes and results. */
function isOtherFact({ fields, error }: TableRecord): boolean {
  return !error && "valueType" in fields && fields.valueType !== "B" && !fields.text;
}

/** A column with 25/03/2019 in it is day first throughout, also in a British hospital whose language says otherwise. */
function dateContext(records: TableRecord[], { dateOrder, language }: DateContext): DateContext {
  const unstated = records.filter(({ fields }) => !fields.dateOrder);
  const shownBy = (field: "createdAt" | "birthDate") =>
    new Set(unstated.flatMap(({ fields }) => orderShownBy(fields[field] ?? "") ?? []));
  const shown = shownBy("createdAt").size > 0 ? shownBy("createdAt") : shownBy("birthDate");
  return { language, dateOrder: dateOrder ?? (shown.size === 1 ? [...shown][0] : undefined) };
}

function noteEntry(path: string, record: TableRecord, context: DateContext, kind: Kind): Entry {
  const { text, isError } = record.fields;
  // The text has been decoded with its table, whatever it was once stored as.
  const { metadata, problem } = readMetadata({ ...record, fields: { ...record.fields, encoding: "utf-8" } }, context);
  if (problem) return failure(path, record, problem, metadata);
  if (Number(isError) === 1)
    return failure(path, record, "`iserror` marks the note as an error", {
      ...metadata,
      ...(metadata.noteId && { replaces: [metadata.noteId] }),
    });
  if (!text) return failure(path, record, "the text is empty", metadata);
  const content = cellContent(text, kind);
  const limit = FORMATS[content.format].maxBytes;
  if (content.bytes.length > limit) {
    return failure(path, record, `the text is larger than the limit of ${inWords(limit)}`, metadata);
  }
  if (record.warning) metadata.warnings = [record.warning, ...(metadata.warnings ?? [])];
  return { type: "document", path: `${path}#${record.key}`, content, metadata };
}

/** A row that fails keeps its ids where they are sound, so that it shows under its note and is erased with its patient. */
function readMetadata({ fields, error }: TableRecord, context: DateContext): { metadata: Metadata; problem?: string } {
  let metadata: Metadata = {};
  try {
    metadata = identityOf(fields);
    return error ? { metadata, problem: error } : { metadata: toMetadata(fields, context) };
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    return { metadata, problem: error ?? thrown.message };
  }
}

function failure(path: string, { key, place }: TableRecord, problem: string, metadata: Metadata): FailedEntry {
  return { type: "failure", path: `${path}#${key}`, error: `${place}: ${problem}`, metadata };
}
