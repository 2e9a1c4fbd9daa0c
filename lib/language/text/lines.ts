import type { Token } from "../analysedText.ts";
import type { Block } from "./layout.ts";

/** A line of text that has tokens on it. */
export interface Line {
  firstToken: number;
  /** The first token after any bullet, list number or Markdown heading marker. */
  firstWord: number;
  endToken: number;
  /** In characters. */
  width: number;
  /** True after a blank line, and for the first line. */
  opensParagraph: boolean;
  /** The layout block that starts here, or the table of which this is a row. */
  block: Block | undefined;
}

const BULLET = /^(?:[-*+•·◦▪■●○–—>➢►✓\uf0a7\uf0b7]|#{1,6})$/;
const LIST_NUMBER = /^(?:\d{1,2}|[a-h])$/;

function lineBreaks(text: string, start: number, end: number): number {
  let breaks = 0;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    if (code === 13 ? text.charCodeAt(i + 1) !== 10 : (code >= 10 && code <= 12) || code === 0x2028) breaks++;
    else if (code === 0x2029) breaks += 2;
  }
  return breaks;
}

export function findLines(text: string, tokens: Token[], blocks: readonly Block[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  let previousEnd = 0;
  let block = 0;
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i]!;
    // The paper's line-break tokens stay on the line that they end.
    if (token.text !== "\n" || !line) {
      const breaks = lineBreaks(text, previousEnd, token.start);
      const passed = block;
      while (block < blocks.length && blocks[block]!.end <= token.start) block++;
      if (!line || breaks > 0) {
        line = {
          firstToken: i,
          firstWord: i,
          endToken: i,
          width: 0,
          opensParagraph: !line || breaks > 1,
          block: undefined,
        };
        lines.push(line);
      }
      const current = blocks[block];
      const entersBlock = current && token.end > current.start && (previousEnd <= current.start || block > passed);
      if (entersBlock || (current?.kind === "table" && token.start >= current.start)) line.block ??= current;
      line.width = token.end - tokens[line.firstToken]!.start;
      previousEnd = token.end;
    }
    line.endToken = i + 1;
  }
  for (const each of lines) each.firstWord += markerLength(tokens, each);
  return lines;
}

function markerLength(tokens: Token[], { firstToken, endToken }: Line): number {
  if (endToken - firstToken < 2) return 0;
  const [first, second] = [tokens[firstToken]!, tokens[firstToken + 1]!];
  if (BULLET.test(first.text)) return 1;
  const numbered = endToken - firstToken > 2 && LIST_NUMBER.test(first.text) && second.start === first.end;
  return numbered && (second.text === "." || second.text === ")") ? 2 : 0;
}
