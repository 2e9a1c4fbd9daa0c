import { isUtf8 } from "node:buffer";
import { InputError } from "../../../errors.ts";
import type { Entry } from "../../document.ts";
import { findColumns, pickFields } from "../../metadata/columns.ts";
import { checkLineLength, checkRowCount, inWords, MAX_JSON_BYTES } from "../batchLimits.ts";
import { asUtf8, type Bytes, collect, upTo, withHead } from "../streams.ts";
import type { MainField, TableRecord } from "./rows.ts";

type JsonRow = { number: number; value: unknown } | { number: number; error: string };

const BAD_BYTES = "is not valid utf-8: state the file's `encoding` (such as windows-1252), or save it as UTF-8";

/** The rows of JSON Lines or of an array. A FHIR resource gives its entries ready made. */
export async function* jsonRecords(
  file: { path: string; name: string; bytes: Bytes },
  main: MainField,
  encoding?: string,
): AsyncGenerator<TableRecord | Entry> {
  for await (const row of jsonRows(asUtf8(file.bytes, encoding), /\.json$/i.test(file.name))) {
    const record = { key: `${row.number}`, place: `Row ${row.number}`, fields: {} };
    if ("error" in row) yield { ...record, error: row.error };
    else if (typeof row.value !== "object" || !row.value || Array.isArray(row.value)) {
      yield { ...record, error: "it is not a JSON object" };
    } else if ("resourceType" in row.value) {
      yield* (await import("../feeds/fhir.ts")).fhirEntries(row.value, `${file.path}#${row.number}`);
    } else if (!isExportRecord(row.value)) yield { ...record, ...fieldsOf(row.value, main) };
  }
}

/** The manifest and the log that come with a FHIR bulk export. */
const isExportRecord = (row: object) =>
  ("transactionTime" in row && "output" in row) || ("exportId" in row && "eventId" in row);

/** People give either layout either extension, so the first lines outweigh the name. */
function jsonRows(bytes: Bytes, namedJson: boolean): AsyncIterable<JsonRow> {
  return withHead(bytes, (head, all) => {
    const start = head.toString().trimStart();
    if (start === "") throw new InputError("The file is empty");
    const [firstLine = "", secondLine = ""] = start.split(/[\r\n]+/, 2).map((line) => line.trim());
    const objectALine = firstLine.startsWith("{") && firstLine.endsWith("}") && secondLine.startsWith("{");
    const oneValue = /^\[\s*\{/.test(start) || (firstLine === "{" && secondLine.startsWith('"'));
    return objectALine || !(namedJson || oneValue) ? lineRows(all) : wholeRows(all);
  });
}

async function* wholeRows(bytes: Bytes): AsyncGenerator<JsonRow> {
  const row = parsed(1, await collect(upTo(MAX_JSON_BYTES, "JSON; send one object a line instead", bytes)));
  if (!row) return;
  if ("error" in row) throw new InputError(row.error.replace(/^it/, "The file"));
  if (Array.isArray(row.value) && row.value.length === 0) throw new InputError("The table has no rows");
  for (const [index, value] of (Array.isArray(row.value) ? row.value : [row.value]).entries()) {
    yield { number: index + 1, value };
  }
}

async function* lineRows(bytes: Bytes): AsyncGenerator<JsonRow> {
  let [number, size] = [0, 0];
  let parts: Uint8Array[] = [];
  const add = (part: Uint8Array) => {
    size += part.length;
    checkLineLength(size);
    if (size <= MAX_JSON_BYTES) parts.push(part);
  };
  const endLine = (): JsonRow | undefined => {
    checkRowCount(++number);
    const tooLong = size > MAX_JSON_BYTES && { number, error: `it is past the limit of ${inWords(MAX_JSON_BYTES)}` };
    const row = tooLong || (size > 0 ? parsed(number, Buffer.concat(parts)) : undefined);
    [parts, size] = [[], 0];
    return row;
  };
  for await (const chunk of bytes) {
    let start = 0;
    for (let end = chunk.indexOf(0x0a); end >= 0; end = chunk.indexOf(0x0a, start)) {
      add(chunk.subarray(start, end));
      start = end + 1;
      const row = endLine();
      if (row) yield row;
    }
    add(chunk.subarray(start));
  }
  const row = endLine();
  if (row) yield row;
}

function parsed(number: number, bytes: Buffer): JsonRow | undefined {
  if (!isUtf8(bytes)) return { number, error: `it ${BAD_BYTES}` };
  const json = bytes.toString().trim();
  try {
    return json ? { number, value: JSON.parse(json) } : undefined;
  } catch (error) {
    // The parser's own message quotes the text.
    const position = /at position (\d+)(?: \(line.*\))?$/.exec((error as Error).message)?.[1];
    return { number, error: `it is not valid JSON${position ? ` at character ${Number(position) + 1}` : ""}` };
  }
}

function fieldsOf(object: object, main: MainField): Pick<TableRecord, "fields" | "error"> {
  const columns = findColumns(Object.keys(object));
  const values: unknown[] = Object.values(object);
  const fields = pickFields(columns, values.map(cellOf));
  const column = columns.find(({ field }) => field === main);
  if (!column) return { fields, error: `it has no key named \`${main}\`` };
  const value = values[column.index];
  return typeof value === "string" || value === null ? { fields } : { fields, error: `\`${main}\` is not a string` };
}

export function cellOf(value: unknown): string | undefined {
  // JSON.parse has rounded such a number. The exponent tells the reader of ids that digits are lost.
  if (typeof value === "number") return value > Number.MAX_SAFE_INTEGER ? value.toExponential() : `${value}`;
  return typeof value === "string" ? value : undefined;
}
