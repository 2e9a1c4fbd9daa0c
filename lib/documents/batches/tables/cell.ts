import { decodeHTMLStrict } from "entities/decode";
import type { Content, Format, Kind } from "../../document.ts";

const OPENS_HTML = /^\s*<(?:!doctype html|(?:html|body|div|p|span|table|h[1-6]|ul|ol|font|pre)(?=[\s>]))/i;

/** HTML's, HL7's and Excel's ways to write a line break, with any real one that follows. */
const WRITTEN_BREAK =
  /(?:<br ?\/?>|<\/(?:p|div)>|\\\.br\\|(?:_x000D_)?_x000A_|_x000D_|\\X0D(?:\\\\X)?0A\\|\\X0[AD]\\)(?:\r?\n)?/gi;
const INLINE_TAG = /<(?:\/?(?:b|i|u|em|strong|span)|p|div)>/gi;

/** A Windows path, which stays as it is, or a line break or tab as databases and programs escape them. */
const BACKSLASHED = /(\b[A-Z]:\\(?![nrt][\p{Lu}\d\\-])[^\s]*)|\\{1,2}(r\\{1,2}n|[nrt])/gu;

/** Record systems export notes as they store them, which is often RTF or HTML. */
export function markupOf(text: string): Format | undefined {
  if (text.startsWith("{\\rtf")) return "rtf";
  return OPENS_HTML.test(text) ? "html" : undefined;
}

export function cellContent(cell: string, kind: Kind): Content {
  const markup = markupOf(cell);
  // Markdown with its own lines means its tags and entities.
  const isAsMeant = markup || (formatOfText(cell, kind) === "markdown" && cell.includes("\n"));
  const text = isAsMeant ? cell : unescaped(cell);
  return { format: markup ?? formatOfText(text, kind), bytes: Buffer.from(text) };
}

/** For text that comes with no file name. */
export function formatOfText(text: string, kind: Kind): Format {
  return kind === "guidelines" && /^#{1,6} /m.test(text) ? "markdown" : "text";
}

function unescaped(cell: string): string {
  if (!/[<\\&]|_x00/i.test(cell)) return cell;
  const broken = cell
    .replace(WRITTEN_BREAK, "\n")
    .replace(/_x0009_/g, "\t")
    .replace(INLINE_TAG, "");
  // An export that escapes line breaks leaves no real one, and escapes tabs only if it does. "w\tachycardia" is no tab.
  const isEscaped = !/[\r\n]/.test(cell.trim()) && /\\[nr]/.test(broken);
  const lined = isEscaped
    ? broken.replace(BACKSLASHED, (_, path, code) => path ?? (code === "t" ? "\t" : "\n"))
    : broken;
  return lined.replace(/&#?\w{2,8};/g, (entity) => decodeHTMLStrict(entity).replace("\u00a0", " "));
}
