import { InputError } from "../errors.ts";
import type { Content, Document, Format } from "./document.ts";
import { decodeText } from "./formats/decodeText.ts";
import { plainTextBlocks } from "./formats/plainText.ts";
import { checkLength, checkSize } from "./limits.ts";

const EXTENSIONS = new Map<string, Format>([
  ["", "text"],
  ["txt", "text"],
  ["text", "text"],
  ["md", "markdown"],
  ["markdown", "markdown"],
  ["html", "html"],
  ["htm", "html"],
  ["xhtml", "html"],
  ["pdf", "pdf"],
  ["docx", "docx"],
  ["rtf", "rtf"],
]);

const MEDIA_TYPES = new Map<string, Format>([
  ["text/plain", "text"],
  ["text/markdown", "markdown"],
  ["text/x-markdown", "markdown"],
  ["text/html", "html"],
  ["application/xhtml+xml", "html"],
  ["application/pdf", "pdf"],
  ["application/vnd.openxmlformats-officedocument.wordprocessingml.document", "docx"],
  ["application/rtf", "rtf"],
  ["text/rtf", "rtf"],
]);

/** A file with no extension is text, as in THYME folders. */
export function formatOf(path: string): Format | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const dot = name.lastIndexOf(".");
  return EXTENSIONS.get(dot <= 0 ? "" : name.slice(dot + 1).toLowerCase());
}

/** Parameters, as in "text/plain; charset=utf-8", are ignored. */
export function formatOfMediaType(type: string): Format | undefined {
  return MEDIA_TYPES.get(type.split(";")[0]!.trim().toLowerCase());
}

export async function readDocument({ format, bytes }: Content, options: { encoding?: string } = {}): Promise<Document> {
  checkSize(format, bytes.length);
  if (format !== "text" && format !== "markdown") throw new InputError(`The ${format} format cannot be read`);
  const text = decodeText(bytes, options.encoding);
  checkLength(text.length);
  const blocks =
    format === "text" ? plainTextBlocks(text) : (await import("./formats/markdown.ts")).markdownBlocks(text);
  return { text, blocks, warnings: [] };
}
