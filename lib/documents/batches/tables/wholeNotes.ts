import type { FileHandle } from "node:fs/promises";
import { groupBy } from "../../../collections.ts";
import { inAnyLanguage } from "../../../language/languages.ts";
import type { Entry } from "../../document.ts";
import type { Fields } from "../../metadata/columns.ts";
import { plainId } from "../../metadata/idSpellings.ts";
import { revisionOf } from "../../metadata/metadata.ts";
import { inWords, MAX_CSV_ROW_BYTES } from "../batchLimits.ts";
import { readAt, withScratchFile } from "../scratchFile.ts";
import { markupOf } from "./cell.ts";
import type { TableRecord } from "./rows.ts";

type Item = TableRecord | Entry;

const WRITE_BYTES = 1 << 20;
/** For one note with all its revisions. */
const MAX_NOTE_BYTES = 4 * MAX_CSV_ROW_BYTES;

const mayBePart = (item: Item): item is TableRecord =>
  !("type" in item) && item.fields.noteId !== undefined && ("line" in item.fields || "revision" in item.fields);

/**
 * Makes one record of the rows that number a note's lines or revisions. They can be anywhere in the table, so they wait
 * in a temporary file until its end. A table that breaks off gives none of them: half a note can say its opposite.
 */
export async function* wholeNotes(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  const iterator = items[Symbol.asyncIterator]();
  const rest = { [Symbol.asyncIterator]: () => iterator };
  for await (const item of rest) {
    if (mayBePart(item)) return yield* withScratchFile((file) => gathered(item, rest, file));
    yield item;
  }
}

async function* gathered(first: TableRecord, rest: AsyncIterable<Item>, file: FileHandle): AsyncGenerator<Item> {
  /** Each note's rows, as pairs of a start and a length in the file. */
  const places = new Map<string, number[]>();
  let [size, written, isSplit] = [0, 0, false];
  const unwritten: Buffer[] = [];
  const flush = async () => {
    await file.writeFile(Buffer.concat(unwritten.splice(0)));
    written = size;
  };
  const keep = (record: TableRecord) => {
    const bytes = Buffer.from(JSON.stringify(record));
    const id = plainId(record.fields.noteId!);
    if (places.has(id)) isSplit = true;
    else places.set(id, []);
    places.get(id)!.push(size, bytes.length);
    unwritten.push(bytes);
    size += bytes.length;
  };

  keep(first);
  for await (const item of rest) {
    if (mayBePart(item)) keep(item);
    else yield item;
    if (size - written > WRITE_BYTES) await flush();
  }
  await flush();

  for (const place of places.values()) {
    const rows: TableRecord[] = [];
    let bytes = 0;
    for (let index = 0; index < place.length && bytes <= MAX_NOTE_BYTES; index += 2) {
      rows.push(JSON.parse((await readAt(file, place[index]!, place[index + 1]!)).toString()));
      bytes += place[index + 1]!;
    }
    if (bytes > MAX_NOTE_BYTES)
      yield { ...rows[0]!, error: `its note's rows are past the limit of ${inWords(MAX_NOTE_BYTES)}` };
    else yield* notesAmong(rows, isSplit);
  }
}

/** Rows that nothing puts in order stay apart, and are reported as any repeated note_id is. */
function notesAmong(rows: TableRecord[], isSplit: boolean): TableRecord[] {
  const stated = rows.find(({ fields }) => fields.patientId)?.fields.patientId ?? "";
  return [...groupBy(rows, ({ fields }) => plainId(fields.patientId ?? stated)).values()].flatMap((own) => {
    const parts = newest(own);
    const numbered = parts.filter((part) => Number.isInteger(lineOf(part)));
    if (!isSplit || numbered.length === 0) return parts;
    const stray = parts.find((part) => !Number.isInteger(lineOf(part)));
    return stray
      ? { ...stray, error: "its `line` is not a whole number, so its note cannot be put in order" }
      : joined(parts);
  });
}

const lineOf = ({ fields }: TableRecord) => Number(fields.line?.normalize("NFKC").replace(",", "."));

function newest(rows: TableRecord[]): TableRecord[] {
  const revisions = rows.map(({ fields }) => (fields.revision ? revisionOf(fields.revision, undefined) : -1));
  if (revisions.includes(undefined)) return rows;
  const highest = revisions.reduce((a, b) => Math.max(a!, b!));
  return rows.filter((_, index) => revisions[index] === highest);
}

function joined(rows: TableRecord[]): TableRecord {
  const byLine = [...groupBy(rows, lineOf)].sort(([a], [b]) => a - b);
  const parts = byLine.map(([, same]) => same[0]!);
  const fields: Fields = Object.assign({}, ...parts.map((part) => part.fields).reverse());
  const record = { ...parts[0]!, fields, warning: rows.find((row) => row.warning)?.warning };
  const failed = rows.find((row) => row.error);
  if (failed) return { ...failed, fields };
  const clash = byLine.find(([, same]) => same.some((row) => row.fields.text !== same[0]!.fields.text));
  if (clash) return { ...clash[1][1]!, fields, error: `its note has line ${clash[0]} twice, with other text` };

  fields.text = joinedText(parts.map((part) => part.fields.text ?? ""));
  const [first, last] = [byLine[0]![0], byLine.at(-1)![0]];
  const lacksLines = first > 1 || last - first >= byLine.length;
  return lacksLines ? { ...record, warning: "Its line numbers have gaps, so a part of it may be missing" } : record;
}

const UNFINISHED = new RegExp(
  String.raw`(?:[,(/-]|(?<!\p{L})${inAnyLanguage(({ documents }) => documents.unfinished)})$`,
  "u",
);

/** No line of a page is this long, so such a part was cut where a column was full. */
const LONG_PART = 200;

/** A row may be a line of the note, or as many words or characters as its column holds. */
function joinedText(parts: string[]): string {
  const width = parts[0]!.length;
  const isRound = width % 250 === 0 || width % 256 === 0 || width === 255;
  const isCutAnywhere =
    width >= LONG_PART && (isRound || parts.length > 2) && parts.slice(1, -1).every((part) => part.length === width);
  if (isCutAnywhere || markupOf(parts[0]!) === "rtf") return parts.join("");
  const gapAfter = (part: string, next: string) => {
    if (/[\r\n]$/.test(part.slice(-1)) || /^[\r\n]/.test(next)) return "";
    const goesOn = part.length >= LONG_PART || /^\s*\p{Ll}/u.test(next) || UNFINISHED.test(part.trimEnd());
    if (!part || !next || !goesOn) return "\n";
    return part.endsWith(" ") || next.startsWith(" ") ? "" : " ";
  };
  return parts
    .map((part, index) => (index === 0 ? part : gapAfter(parts[index - 1]!, part) + part))
    .join("")
    .trimEnd();
}
