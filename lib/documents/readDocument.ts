import { InputError } from "../errors.ts";
import type { Block } from "../language/text/layout.ts";
import type { Content, Document, Format } from "./document.ts";
import { decodeText } from "./formats/decodeText.ts";
import { tableWarnings } from "./formats/paragraphs.ts";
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

const RTF_SIGNATURE = /^(?:\xef\xbb\xbf)?\s*\{\\rtf/;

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

/** Each reader is loaded when first needed: most notes are plain text, and a cold start should not pay for PDF.js. */
export async function readDocument({ format, bytes }: Content, options: { encoding?: string } = {}): Promise<Document> {
  checkSize(format, bytes.length);
  if (bytes.length === 0) throw new InputError("The file is empty");
  switch (format) {
    case "text":
      return keepingText(decodeText(bytes, options.encoding), plainTextBlocks);
    case "markdown":
      return keepingText(decodeText(bytes, options.encoding), (await import("./formats/markdown.ts")).markdownBlocks);
    case "html":
      return (await import("./formats/html.ts")).readHtml(bytes, options.encoding);
    case "pdf":
      return (await import("./formats/pdf/readPdf.ts")).readPdf(bytes);
    case "docx":
      return (await import("./formats/docx/readDocx.ts")).readDocx(bytes);
    case "rtf": {
      const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
      // Record systems save plain text under this extension too, and word processors open it as such.
      if (!RTF_SIGNATURE.test(source)) return readDocument({ format: "text", bytes }, options);
      return (await import("./formats/rtf/readRtf.ts")).readRtf(source.slice(source.indexOf("{")));
    }
  }
}

function keepingText(text: string, blocksOf: (text: string) => Block[]): Document {
  checkLength(text.length);
  const blocks = blocksOf(text);
  return { text, blocks, warnings: tableWarnings(blocks) };
}
