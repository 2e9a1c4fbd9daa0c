import { readDocument } from "../../../lib/documents/readDocument.ts";

export const read = (format, content, options) => readDocument({ format, bytes: Buffer.from(content) }, options);

/** A block a line: "H2 Title", "I1 item", "P0 paragraph", "T0 table". */
export const outline = ({ text, blocks }) =>
  blocks.map(({ kind, level, start, end }) => `${kind[0].toUpperCase()}${level} ${text.slice(start, end)}`);

export const emphasised = ({ text, blocks }) =>
  blocks.flatMap(({ emphasis }) => emphasis.map(({ style, start, end }) => `${style} ${text.slice(start, end)}`));

/** The first promise of the Document type that this one breaks, if any. */
export function brokenPromise({ text, blocks }) {
  if (!text.isWellFormed() || text.includes("\0")) return "the text cannot be stored";
  let from = 0;
  for (const { kind, level, start, end, emphasis } of blocks) {
    if (start < from || end <= start || end > text.length) return `a block lies at ${start} to ${end}`;
    if (!Number.isInteger(level) || level < (kind === "heading" || kind === "item" ? 1 : 0))
      return `a ${kind} has level ${level}`;
    if (emphasis.some((span) => span.start < start || span.end > end || span.end <= span.start))
      return `emphasis leaves the block at ${start}`;
    from = end;
  }
}
