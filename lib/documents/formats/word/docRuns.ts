// What word-extractor leaves unread of a .doc file's runs. The structures are those of [MS-DOC], and so are their names.
import { box } from "../boxes.ts";

/** A stretch of the document's text, and where it lies in the file. */
export interface Piece {
  text: string;
  startCp: number;
  startFilePos: number;
  endFilePos: number;
  /** Bytes for each character. */
  bpc: number;
}

interface Streams {
  main: Buffer;
  table: Buffer;
  data: Buffer;
}

/** sprmCFRMarkDel, sprmCFStrike, sprmCFDStrike and sprmCFVanish. */
const UNSEEN = [0x0800, 0x0837, 0x2a53, 0x083c];
const [IS_FIELD_DATA, DATA_OFFSET] = [0x0806, 0x6a03];
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, undefined, 3];

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are a field's start and end
const CHOICE_FIELD = /\x13\s*FORM(?:CHECKBOX|DROPDOWN)[^\x13\x15]*\x15/g;
const PLACEHOLDER = /\ufdd0(\d+)\ufdd1/g;

/**
 * Blanks, in `pieces`, what is deleted, struck out or hidden. Their lengths must not change, so each check box and drop-down
 * becomes a placeholder, and the function returned writes its value there. There is none if one could not be read.
 */
export function settleRuns(pieces: Piece[], streams: Streams): ((text: string) => string) | undefined {
  const units = Buffer.from(pieces.map(({ text }) => text).join(""), "utf16le");
  const dataOffsets = new Map<number, number>();
  for (const { from, to, properties } of runsOf(streams)) {
    const isOn = (sprm: number) => ((properties.get(sprm)?.[0] ?? 0) & 1) === 1;
    if (!isOn(IS_FIELD_DATA) && !UNSEEN.some(isOn)) continue;
    for (const { startCp, startFilePos, endFilePos, bpc } of pieces) {
      const placeOf = (position: number) => startCp + Math.floor((position - startFilePos) / bpc);
      const [start, end] = [placeOf(Math.max(from, startFilePos)), placeOf(Math.min(to, endFilePos))];
      if (start < end && isOn(IS_FIELD_DATA)) dataOffsets.set(start, properties.get(DATA_OFFSET)?.readUInt32LE() ?? -1);
      else for (let at = 2 * start; at < Math.min(2 * end, units.length); at += 2) blank(units, at, isOn(UNSEEN[0]!));
    }
  }

  const values: (string | undefined)[] = [];
  const text = units.toString("utf16le").replace(CHOICE_FIELD, (field, at: number) => {
    const offset = dataOffsets.get(at + field.indexOf("\x01"));
    values.push(offset === undefined ? undefined : shownBy(streams.data.subarray(offset)));
    return `\ufdd0${values.length - 1}\ufdd1`.padEnd(field.length, "\0");
  });
  for (const piece of pieces) piece.text = text.slice(piece.startCp, piece.startCp + piece.text.length);
  if (values.includes(undefined)) return undefined;
  return (read) => read.replace(PLACEHOLDER, (_, index) => values[index] ?? "");
}

/** Only a deletion takes the marks of paragraphs, cells and fields with it. */
function blank(units: Buffer, at: number, isDeleted: boolean): void {
  if (isDeleted || units.readUInt16LE(at) >= 0x20) units.writeUInt16LE(0, at);
}

/** Each run that has formatting of its own, from the pages (ChpxFkp) that PlcBteChpx lists. */
function* runsOf({ main, table }: Streams) {
  const [list, pages] = [main.readUInt32LE(0xfa), Math.floor((main.readUInt32LE(0xfe) - 4) / 8)];
  for (let index = 0; index < pages; index++) {
    const page = main.subarray(512 * table.readUInt32LE(list + 4 * (pages + 1 + index)));
    for (let run = 0, runs = page.readUInt8(511); run < runs; run++) {
      const at = 2 * page.readUInt8(4 * (runs + 1) + run);
      if (at === 0) continue;
      const properties = propertiesIn(page.subarray(at + 1, at + 1 + page.readUInt8(at)));
      yield { from: page.readUInt32LE(4 * run), to: page.readUInt32LE(4 * run + 4), properties };
    }
  }
}

/** The operand of each Sprm. */
function propertiesIn(bytes: Buffer): Map<number, Buffer> {
  const properties = new Map<number, Buffer>();
  for (let at = 0; at + 2 < bytes.length; ) {
    const sprm = bytes.readUInt16LE(at);
    const end = at + 2 + (OPERAND_BYTES[sprm >> 13] ?? bytes[at + 2]! + 1);
    properties.set(sprm, bytes.subarray(at + 2, end));
    at = end;
  }
  return properties;
}

const FIELD_DATA_START = 0x44;
const [CHECK_BOX, DROP_DOWN] = [1, 2];
/** The result of a field that was left at its default. */
const UNSET = 25;

/** What a form field shows, from its FFData. */
function shownBy(bytes: Buffer): string | undefined {
  let at = FIELD_DATA_START;
  if (bytes.length < at + 10 || bytes.readInt32LE(at) !== -1) return undefined;
  const [type, result] = [bytes[at + 4]! & 3, (bytes[at + 4]! >> 2) & 31];
  at += 10;
  function number(): number {
    at += 2;
    return bytes.readUInt16LE(at - 2);
  }
  function string(terminator: 0 | 2): string {
    const length = 2 * number();
    at += length + terminator;
    return bytes.toString("utf16le", at - terminator - length, at - terminator);
  }

  string(2);
  const byDefault = number();
  const chosen = result === UNSET ? byDefault : result;
  if (type !== DROP_DOWN) return type === CHECK_BOX ? box(chosen === 1) : undefined;
  // Its format, two help texts and two macros, then the head of the list.
  for (let skipped = 0; skipped < 5; skipped++) string(2);
  const [, entries] = [number(), number(), number()];
  const entry = Array.from({ length: entries }, () => string(0))[chosen] ?? "";
  return /[\p{L}\d]/u.test(entry) ? ` ${entry}` : box(false);
}
