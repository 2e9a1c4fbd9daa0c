import type { Block } from "../../language/text/layout.ts";

const MAX_HEADING_LENGTH = 200;

/**
 * Makes a heading of each short paragraph that is all in bold, ranked under the last true heading. One that stands
 * right above another ranks higher than the rest.
 */
export function promoteBoldLines(text: string, blocks: Block[]): Block[] {
  const isBold = blocks.map((block) => isBoldLine(text, block));
  let enclosing = 0;
  return blocks.map((block, i) => {
    if (block.kind === "heading") enclosing = block.level;
    if (!isBold[i]) return block;
    const bold = block.emphasis.filter(({ style }) => style === "bold");
    const isBare =
      /^[*_]+\s*$/.test(text.slice(bold.at(-1)!.end, block.end)) &&
      /^[*_]+$/.test(text.slice(block.start, bold[0]!.start));
    const span = bold.length === 1 && isBare ? { start: bold[0]!.start, end: bold[0]!.end } : {};
    const heading = { ...block, ...span, kind: "heading" as const, level: enclosing + (isBold[i + 1] ? 1 : 2) };
    return {
      ...heading,
      emphasis: block.emphasis.filter(({ start, end }) => start >= heading.start && end <= heading.end),
    };
  });
}

function isBoldLine(text: string, block: Block): boolean {
  if (block.kind !== "paragraph" || block.level > 0 || block.end - block.start > MAX_HEADING_LENGTH) return false;
  let plain = "";
  let from = block.start;
  for (const { style, start, end } of block.emphasis) {
    if (style !== "bold") continue;
    plain += text.slice(from, start);
    from = Math.max(from, end);
  }
  return from > block.start && !/[\p{L}\p{N}]/u.test(plain + text.slice(from, block.end));
}
