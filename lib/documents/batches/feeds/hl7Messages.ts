import { InputError } from "../../../errors.ts";
import { decodeStrictly } from "../../formats/decodeText.ts";
import { checkRowCount, inWords, MAX_MESSAGE_BYTES } from "../batchLimits.ts";
import type { Bytes } from "../streams.ts";

/** One line of an HL7 version 2 message. Fields and components are numbered from 1, as in the standard. */
export interface Segment {
  name: string;
  /** A component of the field's first repetition, with its escapes undone. */
  value(field: number, component?: number): string;
  /** The components of each repetition. */
  repetitions(field: number): string[][];
  /** A field of free text: repetitions are lines, and a sign that the sender failed to escape stays in it. */
  text(field: number): string;
}

/** Its lines have a character a byte. */
export interface RawMessage {
  number: number;
  line: number;
  lines: string[];
}

/** What a network capture leaves around each message. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are MLLP's frame
const FRAME = /[\x0b\x1c\x1a]/g;
const ENVELOPE = /^(?:FHS|BHS|BTS|FTS)(?:\W|$)/;
const ESCAPE = String.raw`[FSRETHN]|X(?:[\dA-Fa-f]{2})+|\.[a-z]{2} ?[+-]?\d{0,3}`;
const OPENS_MESSAGE = /^MSH\W{5}/;

/** The messages of a file, one at a time. */
export async function* rawMessages(bytes: Bytes): AsyncGenerator<RawMessage> {
  let message: RawMessage | undefined;
  let [number, size] = [0, 0];
  for await (const line of linesOf(bytes)) {
    number += 1;
    if (OPENS_MESSAGE.test(line)) {
      if (message) yield message;
      [message, size] = [{ number: (message?.number ?? 0) + 1, line: number, lines: [] }, 0];
      checkRowCount(message.number);
    }
    size += line.length + 1;
    checkSize(size);
    if (!ENVELOPE.test(line)) message?.lines.push(line);
  }
  if (!message)
    throw new InputError(size <= 1 ? "The file is empty" : "The file is not HL7 version 2: it has no MSH segment");
  yield message;
}

function checkSize(size: number): void {
  if (size > MAX_MESSAGE_BYTES) {
    throw new InputError(`A message is past the limit of ${inWords(MAX_MESSAGE_BYTES)}, so the rest is not read`);
  }
}

async function* linesOf(bytes: Bytes): AsyncGenerator<string> {
  let open = "";
  let afterReturn = false;
  for await (const chunk of bytes) {
    const text = Buffer.from(chunk).toString("latin1");
    const [first, ...rest] = (afterReturn ? text.replace(/^\n/, "") : text).replace(FRAME, "").split(/\r\n?|\n/);
    afterReturn = text.endsWith("\r");
    open += first;
    checkSize(open.length);
    for (const line of rest) {
      yield open;
      open = line;
    }
  }
  yield open;
}

/** By MSH-18, else by `stated`. */
export function encodingOf({ lines: [header = ""] }: RawMessage, stated = "utf-8"): string {
  const named = header.split(header[3]!)[17] ?? "";
  const part = /8859\W(\d+)/.exec(named)?.[1];
  return part ? `iso-8859-${part}` : /utf-?8/i.test(named) ? "utf-8" : /1252/.test(named) ? "windows-1252" : stated;
}

export function segmentsOf({ lines }: RawMessage, encoding: string): Segment[] {
  const [field = "|", component = "^", repetition = "~", mark = "\\", subcomponent = "&"] = lines[0]!.slice(3, 8);
  const signs: Record<string, string> = { F: field, S: component, R: repetition, E: mark, T: subcomponent };
  const escapes = new RegExp(`\\${mark}(${ESCAPE})\\${mark}`, "g");
  const plain = (raw: string) => {
    const bytes = raw === '""' ? "" : raw.replace(escapes, (_, code: string) => signs[code] ?? unescaped(code));
    return /[\x80-\xff]/.test(bytes) ? decodeStrictly(Buffer.from(bytes, "latin1"), encoding) : bytes;
  };
  const joined: string[] = [];
  for (const line of lines) {
    // ADD continues the segment before it, and so does a line break that the sender left in a text.
    if (line.startsWith(`ADD${field}`)) joined.push(joined.pop() + line.slice(4));
    else if (/^[A-Z][A-Z\d]{2}$/.test(line.slice(0, 3)) && line[3] === field) joined.push(line);
    else joined.push(`${joined.pop()}\n${line}`);
  }
  return joined.map((line) => {
    // MSH-1 is the separator itself.
    const fields = (line.startsWith("MSH") ? `MSH${field}${line.slice(3)}` : line).trimEnd().split(field);
    const split = (number: number) => (fields[number] ?? "").split(repetition);
    const first = (raw = "") => plain(raw.split(subcomponent)[0]!).trim();
    return {
      name: fields[0]!,
      value: (number, part = 1) => first(split(number)[0]!.split(component)[part - 1]),
      repetitions: (number) => split(number).map((one) => one.split(component).map(plain)),
      text: (number) => split(number).map(plain).join("\n"),
    };
  });
}

/** Bytes in hexadecimal, or a command of formatted text. Highlighting and indents are dropped. */
function unescaped(code: string): string {
  if (code.startsWith("X")) return Buffer.from(code.slice(1), "hex").toString("latin1");
  if (code.startsWith(".sp")) return "\n\n";
  return /^\.(?:br|ce)/.test(code) ? "\n" : code.startsWith(".sk") ? " " : "";
}
