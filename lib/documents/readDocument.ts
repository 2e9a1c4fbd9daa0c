import { InputError } from "../errors.ts";
import type { Content, Document } from "./document.ts";
import { FORMATS, trueFormat } from "./formats/formats.ts";
import { checkLimit, MAX_EMBEDDED, MAX_EMBEDDING_DEPTH, MB } from "./limits.ts";

export function readDocument(content: Content, options: { encoding?: string } = {}): Promise<Document> {
  let embedded = 0;
  async function read({ format: stated, bytes }: Content, encoding: string | undefined, depth: number) {
    checkLimit(depth, MAX_EMBEDDING_DEPTH, "levels of embedded documents");
    checkLimit(embedded++, MAX_EMBEDDED, "embedded documents");
    const format = trueFormat(stated, bytes);
    const { maxBytes, read: reader } = FORMATS[format];
    if (bytes.length > maxBytes) {
      throw new InputError(`The file is larger than the limit of ${maxBytes / MB} MB for ${format} documents`);
    }
    if (bytes.length === 0) throw new InputError("The file is empty");
    const readEmbedded = (inner: Content, own?: string): Promise<Document> => read(inner, own ?? encoding, depth + 1);
    return reader(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { encoding, readEmbedded });
  }
  return read(content, options.encoding, 0);
}
