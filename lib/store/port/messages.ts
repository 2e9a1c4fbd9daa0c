import type { Socket } from "node:net";
import { PassThrough } from "node:stream";

// The little of Postgres's wire protocol that is needed to pass it on: a message is a type byte, a length and a body.

const MAX_STARTUP_BYTES = 10_000;
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

export function message(type: string, ...parts: (string | Uint8Array)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => (typeof part === "string" ? Buffer.from(`${part}\0`) : part)));
  return Buffer.concat([Buffer.from(type), int32(body.length + 4), body]);
}

export function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(value);
  return bytes;
}

export const int16 = (value: number) => int32(value).subarray(2);

export const typeOf = (bytes: Buffer) => String.fromCharCode(bytes[0]!);

/** The name of the statement that a Parse message prepares. */
export const statementOf = (parse: Buffer) => parse.toString("utf8", 5, parse.indexOf(0, 5));

/** The SQL in a message, if it has any. */
export function sqlOf(bytes: Buffer): string {
  if (!"QP".includes(typeOf(bytes))) return "";
  return bytes.toString("latin1", typeOf(bytes) === "Q" ? 5 : bytes.indexOf(0, 5) + 1);
}

export function failure(severity: "ERROR" | "FATAL", sqlState: string, text: string): Buffer {
  return message("E", `S${severity}`, `V${severity}`, `C${sqlState}`, `M${text}`, "");
}

/** Idle, in a transaction, or in one that has failed. */
const STATUSES = ["I", "T", "E"] as const;
type Status = (typeof STATUSES)[number];

export const ready = (status: Status) => message("Z", Buffer.from(status));

export const statusOf = (reply: Buffer) => STATUSES.find((status) => reply.subarray(-6).equals(ready(status)));

export function splitMessages(bytes: Buffer): Buffer[] {
  const messages: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += messages.at(-1)!.length) {
    messages.push(bytes.subarray(at, at + 1 + bytes.readInt32BE(at + 1)));
  }
  return messages;
}

/** The values of a DataRow message, with nulls as empty text. */
export function columnsOf(row: Buffer): string[] {
  const columns: string[] = [];
  for (let at = 7; at < row.length; ) {
    const end = at + 4 + Math.max(row.readInt32BE(at), 0);
    columns.push(row.toString("utf8", at + 4, end));
    at = end;
  }
  return columns;
}

export type MessageReader = ReturnType<typeof messageReader>;

/** Reads a socket's messages one by one. Each gives undefined when the socket ends, or sends something else. */
export function messageReader(socket: Socket) {
  // Read ahead, so that a client's leaving is noticed while its query runs.
  const ahead = socket.pipe(new PassThrough({ highWaterMark: 2 ** 20 }));
  socket.once("close", () => ahead.destroy());
  const chunks = ahead[Symbol.asyncIterator]();
  let held: Buffer = Buffer.alloc(0);

  async function fill(length: number): Promise<boolean> {
    const parts = [held];
    for (let size = held.length; size < length; size += parts.at(-1)!.length) {
      const { value } = await chunks.next().catch(() => ({ value: undefined }));
      if (!value) return false;
      parts.push(value);
    }
    if (parts.length > 1) held = Buffer.concat(parts);
    return true;
  }

  async function read(typeBytes: number, minLength: number, maxLength: number): Promise<Buffer | undefined> {
    if (!(await fill(typeBytes + 4))) return undefined;
    const length = held.readInt32BE(typeBytes);
    if (length < minLength || length > maxLength || !(await fill(typeBytes + length))) return undefined;
    const bytes = held.subarray(0, typeBytes + length);
    held = held.subarray(typeBytes + length);
    return bytes;
  }

  return { startup: () => read(0, 8, MAX_STARTUP_BYTES), next: () => read(1, 4, MAX_MESSAGE_BYTES) };
}
