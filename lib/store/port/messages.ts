import type { Socket } from "node:net";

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

export const typeOf = (bytes: Buffer) => String.fromCharCode(bytes[0]!);

/** The name of the statement that a Parse message prepares. */
export const statementOf = (parse: Buffer) => parse.toString("utf8", 5, parse.indexOf(0, 5));

export function fatal(sqlState: string, text: string): Buffer {
  return message("E", "SFATAL", "VFATAL", `C${sqlState}`, `M${text}`, "");
}

/** Reads a socket's messages one by one. Each gives undefined when the socket ends, or sends something else. */
export function messageReader(socket: Socket) {
  const chunks = socket[Symbol.asyncIterator]();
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
