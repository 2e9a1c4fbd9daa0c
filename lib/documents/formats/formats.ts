import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import type { Block } from "../../language/text/layout.ts";
import type { Document, Format, ReadOptions } from "../document.ts";
import { checkLength, MB } from "../limits.ts";
import { decodeText } from "./decodeText.ts";
import { tableWarnings } from "./paragraphs.ts";
import { plainTextBlocks } from "./plainText.ts";

interface FormatRow {
  /** As messages name it. */
  name: string;
  /** Apart by spaces, like `mediaTypes`. */
  extensions: string;
  mediaTypes: string;
  /** Formats that embed pictures get room for them. */
  maxBytes: number;
  /** How such a file starts, whatever it is named. */
  signature?: RegExp;
  /** The format of a file that is named so, and has no signature at all. */
  unsigned?: Format;
  /** Loads its reader when first needed: most notes are plain text, and a cold start should not pay for PDF.js. */
  read(file: Buffer, options: ReadOptions): Promise<Document>;
}

/** What may stand before the first element. */
const PROLOGUE = String.raw`(?:\s|<\?[^>]*>|<!--(?:(?!-->)[^])*-->)*`;

/** Plainest first: of one document in several formats, the first is read. */
export const FORMATS: Record<Format, FormatRow> = {
  text: {
    name: "text",
    extensions: "txt text",
    mediaTypes: "text/plain",
    maxBytes: 8 * MB,
    read: async (file, { encoding }) => keepingText(decodeText(file, encoding), plainTextBlocks),
  },
  markdown: {
    name: "Markdown",
    extensions: "md markdown",
    mediaTypes: "text/markdown text/x-markdown",
    maxBytes: 4 * MB,
    read: async (file, { encoding }) => {
      const { markdownBlocks, withoutStruckText } = await import("./markdown.ts");
      return withoutStruckText(keepingText(decodeText(file, encoding), markdownBlocks));
    },
  },
  html: {
    name: "HTML",
    extensions: "html htm xhtml",
    mediaTypes: "text/html application/xhtml+xml application/xhtml",
    maxBytes: 8 * MB,
    signature: new RegExp(String.raw`^${PROLOGUE}<(?:!doctype html|html|head|meta|body|div|p|table|h[1-6])[\s>]`, "i"),
    read: async (file, { encoding }) => (await import("./html/readHtml.ts")).readHtml(file, encoding),
  },
  mhtml: {
    name: "MHTML",
    extensions: "mht mhtml",
    mediaTypes: "multipart/related message/rfc822",
    maxBytes: 32 * MB,
    signature: /^MIME-Version:[\s\S]{1,500}multipart\/related/i,
    read: async (file, options) => (await import("./html/readMhtml.ts")).readMhtml(file, options),
  },
  cda: {
    name: "CDA",
    extensions: "cda ccd ccda",
    mediaTypes: "application/cda+xml application/hl7-cda+xml application/hl7-sda+xml application/xml text/xml",
    maxBytes: 32 * MB,
    // Other XML comes here too, to be refused: as text, its tags would become events.
    signature: new RegExp(String.raw`^\s*<\?xml\s|^${PROLOGUE}<(?:\w+:)?ClinicalDocument[\s>]`),
    read: async (file, options) => (await import("./cda/readCda.ts")).readCda(file, options),
  },
  docx: {
    name: "DOCX",
    extensions: "docx docm",
    mediaTypes: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    maxBytes: 64 * MB,
    signature: /^PK[\s\S]{28,}(?:word\/|\[Content_Types\]\.xml)/,
    read: async (file, options) => (await import("./word/readDocx.ts")).readDocx(file, options),
  },
  rtf: {
    name: "RTF",
    extensions: "rtf",
    mediaTypes: "application/rtf text/rtf application/x-rtf text/richtext",
    maxBytes: 32 * MB,
    signature: /^\s*\{\\rtf/,
    // Record systems save plain text under a word processor's extension, and it opens as such.
    unsigned: "text",
    read: async (file) => (await import("./rtf/readRtf.ts")).readRtf(file),
  },
  doc: {
    name: "DOC",
    extensions: "doc",
    mediaTypes: "application/msword",
    maxBytes: 32 * MB,
    signature: /^\xd0\xcf.\xe0/,
    unsigned: "text",
    read: async (file) => (await import("./word/readDoc.ts")).readDoc(file),
  },
  pdf: {
    name: "PDF",
    extensions: "pdf",
    mediaTypes: "application/pdf",
    maxBytes: 64 * MB,
    signature: /^%PDF-\d/,
    read: async (file) => (await import("./pdf/readPdf.ts")).readPdf(file),
  },
  image: {
    name: "picture",
    extensions: "png jpg jpeg tif tiff gif webp bmp",
    mediaTypes: "image/png image/jpeg image/jpg image/tiff image/gif image/webp image/bmp",
    maxBytes: 64 * MB,
    signature: /^(?:\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF[\s\S]{4}WEBP|BM[\s\S]{4}\0{4})/,
    read: async (file) => (await import("./scans/readImage.ts")).readImage(file),
  },
};

export const FORMAT_IDS = Object.keys(FORMATS) as Format[];
export const FORMAT_NAMES = FORMAT_IDS.map((format) => FORMATS[format].name).join(", ");

const listing = (column: "extensions" | "mediaTypes", value: string) =>
  FORMAT_IDS.find((format) => FORMATS[format][column].split(" ").includes(value.trim().toLowerCase()));

/** A file with no extension is text, as in THYME folders. */
export function formatOf(path: string): Format | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const extension = name.lastIndexOf(".") > 0 && name.slice(name.lastIndexOf(".") + 1);
  return extension ? listing("extensions", extension) : "text";
}

/** Parameters, as in "text/plain; charset=utf-8", are ignored. */
export const formatOfMediaType = (type: string) => listing("mediaTypes", type.split(";")[0]!);

/** The start of a file, a character a byte unless it has a byte order mark. */
export function headOf(bytes: Uint8Array): string {
  const head = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, 32_768));
  const marked = getBOMEncoding(head);
  return marked ? new TextDecoder(marked).decode(head) : head.toString("latin1");
}

export function formatOfBytes(bytes: Uint8Array): Format | undefined {
  const head = headOf(bytes);
  return FORMAT_IDS.find((format) => FORMATS[format].signature?.test(head));
}

/** What a file is outweighs what it is called. Markdown and HTML may start with any markup. */
export function trueFormat(stated: Format, bytes: Uint8Array): Format {
  if (stated === "markdown" || stated === "html") return stated;
  return formatOfBytes(bytes) ?? FORMATS[stated].unsigned ?? stated;
}

function keepingText(text: string, blocksOf: (text: string) => Block[]): Document {
  checkLength(text.length);
  const blocks = blocksOf(text);
  return { text, blocks, warnings: tableWarnings(blocks, text) };
}
