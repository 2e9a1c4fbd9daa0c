import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { InputError } from "../../errors.ts";

const HOW_TO_STATE = "state its `encoding` (such as windows-1252 or utf-16le), or save it as UTF-8";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what text files do not hold
const CONTROL_CHARACTERS = /[\x01-\x08\x0e-\x19]/g;

/** Decodes by the byte order mark, else by `encoding`, else as UTF-8. The mark is dropped and line ends are kept. */
export function decodeText(bytes: Uint8Array, encoding = "utf-8"): string {
  const text = decodeStrictly(bytes, getBOMEncoding(bytes) ?? encoding);
  if (isBinary(text)) throw binaryFile();
  if (text.trim() === "") throw new InputError("The file is empty");
  return text;
}

export function decodeStrictly(bytes: Uint8Array, encoding: string): string {
  const decoder = strictDecoder(encoding);
  try {
    return decoder.decode(bytes);
  } catch {
    if (bytes.includes(0)) throw binaryFile();
    throw new InputError(`The file is not valid ${decoder.encoding}: ${HOW_TO_STATE}`);
  }
}

/** Node 20's own TextDecoder takes windows-1252 for Latin-1, and so loses ’, œ and €. */
function strictDecoder(encoding: string) {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`The \`encoding\` "${encoding.slice(0, 40)}" is not known: use a name such as windows-1252`);
  }
}

/** Exports from old systems hold a stray control character now and then; only a file full of them is binary. */
function isBinary(text: string): boolean {
  return (
    text.includes("\0") ||
    (text.slice(0, 4096).match(CONTROL_CHARACTERS)?.length ?? 0) > Math.min(text.length, 4096) / 20
  );
}

const binaryFile = () =>
  new InputError(`The file is binary: it holds NUL or other control characters. If it is text, ${HOW_TO_STATE}`);

/** Buffer alone would skip what it cannot decode, and stop at the padding of the first of several pieces. */
export function fromBase64(data: string, what: string): Buffer {
  if (/[^\w+/=\s-]/.test(data)) throw new InputError(`${what} is not base64`);
  return Buffer.concat(data.split(/=+/).map((piece) => Buffer.from(piece, "base64")));
}
