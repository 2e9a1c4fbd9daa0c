import { InputError } from "../errors.ts";
import type { Format } from "./document.ts";

export const MB = 1024 * 1024;

/** The largest file of each format. PDF, DOCX and RTF get room for the pictures that they embed. */
export const MAX_BYTES: Record<Format, number> = {
  text: 8 * MB,
  markdown: 4 * MB,
  html: 8 * MB,
  rtf: 32 * MB,
  docx: 64 * MB,
  pdf: 64 * MB,
};

/** The text of a document once read: about 300,000 words. */
const MAX_CHARACTERS = 2_000_000;

export const MAX_PAGES = 1000;

/** On one PDF page. A dense page has 10,000 characters in 1,000 separately placed pieces. */
export const MAX_GLYPHS = 200_000;
export const MAX_PIECES = 20_000;

/** Lists or quotations inside each other. */
const MAX_LIST_DEPTH = 32;

/** HTML or XML elements, or RTF groups, inside each other. */
export const MAX_MARKUP_DEPTH = 256;

export const MAX_MARKDOWN_LINES = 50_000;

/** Of one Markdown block. */
export const MAX_INLINE_MARKS = 1000;
export const MAX_PART_LINES = 5000;

/** Of an HTML page. */
export const MAX_ELEMENTS = 200_000;
export const MAX_ATTRIBUTES = 2000;

export const MAX_DOCX_ENTRIES = 10_000;

/** The XML of a DOCX file, or one stream of a PDF file. Pictures are never unpacked, and do not count. */
export const MAX_UNPACKED_BYTES = 32_000_000;

export function checkSize(format: Format, byteLength: number): void {
  if (byteLength > MAX_BYTES[format]) {
    throw new InputError(`The file is larger than the limit of ${MAX_BYTES[format] / MB} MB for ${format} documents`);
  }
}

/** Refuses a document that has more than `limit` of `what` ("pages"). */
export function checkLimit(count: number, limit: number, what: string): void {
  if (count > limit) throw new InputError(`The document is past the limit of ${limit.toLocaleString("en")} ${what}`);
}

export const checkLength = (length: number) => checkLimit(length, MAX_CHARACTERS, "characters");
export const checkListDepth = (depth: number) => checkLimit(depth, MAX_LIST_DEPTH, "levels of nested lists");
export const checkMarkupDepth = (depth: number) => checkLimit(depth, MAX_MARKUP_DEPTH, "levels of nested markup");
