import { posix } from "node:path";
import { SaxesParser } from "saxes";
import { InputError } from "../../../errors.ts";
import { MAX_MARKUP_DEPTH } from "../../limits.ts";
import { excelDay } from "../../metadata/metadataDate.ts";
import type { Member } from "../archives/member.ts";
import { withZip } from "../archives/zip.ts";
import { checkTally, MAX_WORKBOOK_PART_BYTES, type Tally } from "../batchLimits.ts";
import { type Bytes, blamingData, upTo, withHead } from "../streams.ts";
import { NoHeader } from "./header.ts";
import type { MainField, Row, TableRecord } from "./rows.ts";
import { tableRecords } from "./table.ts";

// Spreadsheet libraries hand over a cell's number without its format, and so turn the id 0007 into 7.

/** An element that has ended, with the text directly inside it. */
interface Element {
  name: string;
  parent: string | undefined;
  attributes: Record<string, string>;
  text: string;
}

interface Sheet {
  name: string;
  rows: AsyncIterable<Row>;
}

interface Workbook {
  strings: string[];
  /** The number format of each cell style. */
  formats: string[];
  /** Workbooks from old Macs count days from 1904. */
  dayOffset: number;
}

const DAMAGED = "The workbook is damaged, or is not an XLSX file";
const OLE_SIGNATURE = "d0cf11e0";
const BUILT_IN_DATE_FORMATS = ["14", "15", "16", "17", "22"];
/** No field of ours lies this far right, and a stray cell in column XFD would make every row huge. */
const MAX_COLUMNS = 1024;

/** Reads every sheet that has a header. Rows of later sheets are keyed as Excel would: `Sheet2!12`. */
export function xlsxRecords(bytes: Bytes, main: MainField, tally: Tally): AsyncIterable<TableRecord> {
  return recordsOf(xlsxSheets(bytes, tally), main, tally);
}

/** Each sheet's rows must be read before the next sheet is asked for. */
export function xlsxSheets(bytes: Bytes, tally: Tally): AsyncIterable<Sheet> {
  return withHead(bytes, (head, all) => {
    if (head.toString("hex", 0, 4) === OLE_SIGNATURE) {
      throw new InputError("The workbook has a password or is in the old XLS format: save it as plain XLSX or CSV");
    }
    if (head.toString("latin1", 0, 2) !== "PK") throw new InputError(DAMAGED);
    return withZip(all, tally, readSheets);
  });
}

async function* readSheets(members: Member[]): AsyncGenerator<Sheet> {
  const parts = new Map(members.map(({ name, bytes }) => [name.replaceAll("\\", "/"), bytes]));
  const part = (path: string) => blamingData(elementsOf(parts.get(path)), DAMAGED);
  const targets = new Map<string | undefined, string>();
  for await (const { attributes } of part("xl/_rels/workbook.xml.rels")) {
    targets.set(attributes.Id, posix.resolve("/xl", attributes.Target ?? "").slice(1));
  }
  const workbook = {
    strings: await readStrings(part("xl/sharedStrings.xml")),
    formats: await readFormats(part("xl/styles.xml")),
    dayOffset: 0,
  };
  const sheets: { name: string; path: string }[] = [];
  for await (const { name, attributes } of part("xl/workbook.xml")) {
    if (name === "sheet") sheets.push({ name: attributes.name ?? "", path: targets.get(attributes["r:id"]) ?? "" });
    if (name === "workbookPr" && /^(1|true)$/.test(attributes.date1904 ?? "")) workbook.dayOffset = 1462;
  }
  if (sheets.length === 0 || sheets.some(({ path }) => !parts.has(path))) throw new InputError(DAMAGED);
  for (const { name, path } of sheets) yield { name, rows: readRows(part(path), workbook) };
}

async function* recordsOf(sheets: AsyncIterable<Sheet>, main: MainField, tally: Tally): AsyncGenerator<TableRecord> {
  let tables = 0;
  const headless: { name: string; error: NoHeader }[] = [];
  for await (const { name, rows } of sheets) {
    try {
      for await (const record of tableRecords(rows, main)) {
        // Rows can share one string, so a small workbook can hold any amount of text.
        tally.bytes += record.fields.text?.length ?? 0;
        checkTally(tally);
        yield tables === 0 ? record : { ...record, key: `${name}!${record.key}`, place: `${record.place} of ${name}` };
      }
      tables += 1;
    } catch (error) {
      if (!(error instanceof NoHeader)) throw error;
      if (!error.isCover) headless.push({ name, error });
    }
  }
  if (tables === 0) throw headless[0]?.error ?? new NoHeader(main, []);
  for (const { name, error } of main === "text" ? headless : []) {
    yield { key: `${name}!1`, place: `Sheet ${name}`, fields: {}, error: error.message };
  }
}

async function* elementsOf(bytes: Bytes | undefined): AsyncGenerator<Element> {
  if (!bytes) return;
  const parser = new SaxesParser();
  const open: Element[] = [];
  const ended: Element[] = [];
  const addText = (text: string) => {
    if (open.length > 0) open.at(-1)!.text += text;
  };
  parser.on("opentag", ({ name, attributes }) => {
    if (open.length > MAX_MARKUP_DEPTH) throw new InputError(DAMAGED);
    open.push({ name: name.slice(name.indexOf(":") + 1), parent: open.at(-1)?.name, attributes, text: "" });
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => ended.push(open.pop()!));
  const decoder = new TextDecoder();
  for await (const chunk of upTo(MAX_WORKBOOK_PART_BYTES, "a workbook's unpacked sheet; save it as CSV", bytes)) {
    parser.write(decoder.decode(chunk, { stream: true }));
    yield* ended.splice(0);
  }
  parser.close();
}

/** A run of a cell's text, as opposed to its phonetic guide. */
function isText({ name, parent }: Element): boolean {
  return name === "t" && parent !== "rPh";
}

/** Excel writes a carriage return as _x000D_. */
function unescaped(text: string): string {
  return text.replace(/_x([0-9A-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

async function readStrings(elements: AsyncIterable<Element>): Promise<string[]> {
  const strings: string[] = [];
  let text = "";
  for await (const element of elements) {
    if (isText(element)) text += element.text;
    if (element.name !== "si") continue;
    strings.push(unescaped(text));
    text = "";
  }
  return strings;
}

async function readFormats(elements: AsyncIterable<Element>): Promise<string[]> {
  const codes = new Map<string | undefined, string | undefined>(BUILT_IN_DATE_FORMATS.map((id) => [id, "d"]));
  const formats: string[] = [];
  for await (const { name, parent, attributes } of elements) {
    if (parent === "numFmts") codes.set(attributes.numFmtId, attributes.formatCode?.slice(0, 255));
    if (name === "xf" && parent === "cellXfs") formats.push(codes.get(attributes.numFmtId) ?? "");
  }
  return formats;
}

async function* readRows(elements: AsyncIterable<Element>, workbook: Workbook): AsyncGenerator<Row> {
  let [number, value] = [0, ""];
  let cells: string[] = [];
  for await (const element of elements) {
    const { name, attributes } = element;
    if (name === "v" || isText(element)) value += element.text;
    if (name === "c") {
      const column = attributes.r ? columnIndex(attributes.r) : cells.length;
      if (column < MAX_COLUMNS) cells[column] = cellText(value, attributes, workbook);
      value = "";
    }
    if (name !== "row") continue;
    number = Math.max(number + 1, Number(attributes.r) || 0);
    const filled = Array.from(cells, (cell) => cell ?? "");
    if (filled.some((cell) => cell.trim() !== "")) yield { number, cells: filled, aligned: true };
    cells = [];
  }
}

function columnIndex(reference: string): number {
  return [...reference.replace(/\d+$/, "")].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function cellText(value: string, { t: type = "n", s: style }: Element["attributes"], workbook: Workbook): string {
  if (type === "s") return workbook.strings[Number(value)] ?? "";
  if (type === "e") return "";
  if (type !== "n" || value === "") return unescaped(value);
  const number = Number(value);
  const format = (workbook.formats[Number(style)] ?? "").replace(/"[^"]*"|\[[^\]]*\]|\\./g, "");
  if (/[dy]/i.test(format) && number > 0 && number < 1e6) return excelDay(number + workbook.dayOffset);
  // Excel keeps 15 digits. The exponent tells the reader of ids that some are lost.
  if (number >= 1e15) return number.toExponential();
  return /^0+$/.test(format) ? `${number}`.padStart(format.length, "0") : `${number}`;
}
