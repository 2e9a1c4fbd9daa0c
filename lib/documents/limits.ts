import { InputError } from "../errors.ts";

export const MB = 1024 * 1024;

/** The text of a document once read: about 300,000 words. */
const MAX_CHARACTERS = 2_000_000;

export const MAX_PAGES = 1000;

/** Of one document. A page takes 2 to 9 seconds, and a function has 15 minutes for a chunk. */
export const MAX_SCANNED_PAGES = 30;
export const MAX_SCAN_SECONDS = 600;

/** An A4 page at 600 dots an inch has 35 million. */
export const MAX_PIXELS = 40_000_000;

/** Documents inside a document, such as a CDA's body and the parts that a DOCX file imports. */
export const MAX_EMBEDDED = 200;
export const MAX_EMBEDDING_DEPTH = 2;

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

/** Refuses a document that has more than `limit` of `what` ("pages"). */
export function checkLimit(count: number, limit: number, what: string): void {
  if (count > limit) throw new InputError(`The document is past the limit of ${limit.toLocaleString("en")} ${what}`);
}

export const checkLength = (length: number) => checkLimit(length, MAX_CHARACTERS, "characters");
export const checkListDepth = (depth: number) => checkLimit(depth, MAX_LIST_DEPTH, "levels of nested lists");
export const checkMarkupDepth = (depth: number) => checkLimit(depth, MAX_MARKUP_DEPTH, "levels of nested markup");
export const checkScannedPages = (count: number) => checkLimit(count, MAX_SCANNED_PAGES, "scanned pages");
