import type { Content, Format, Kind } from "../../document.ts";

/** Record systems export notes as they store them, which is often RTF or HTML. */
export function cellContent(text: string, kind: Kind): Content {
  if (text.startsWith("{\\rtf")) return { format: "rtf", bytes: Buffer.from(text) };
  if (/^\s*<(!doctype html|html)\b/i.test(text)) return { format: "html", bytes: Buffer.from(text) };
  return { format: formatOfText(text, kind), bytes: Buffer.from(text) };
}

/** For text that comes with no file name. */
export function formatOfText(text: string, kind: Kind): Format {
  return kind === "guidelines" && /^#{1,6} /m.test(text) ? "markdown" : "text";
}
