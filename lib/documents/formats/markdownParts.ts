import { checkLimit, checkListDepth, MAX_INLINE_MARKS, MAX_MARKDOWN_LINES, MAX_PART_LINES } from "../limits.ts";
import { type OpenLists, placeItem } from "./listMarker.ts";

/** Some of a file's top-level blocks, in which what is not meant for readers is blanked. */
interface MarkdownPart {
  start: number;
  source: string;
}

const FRONT_MATTER = /^(---|\+\+\+)\r?\n[\w-]+ ?[:=].*?\n\1[ \t]*(?=\r?\n)/s;
/** A line that only instructs a site generator: a comment, a Hugo or Liquid tag, a list of attributes. */
const DIRECTIVE = /^[ \t]*(?:<!--(?:(?!-->).)*-->|\{\{[%<][^{}\r\n]*\}\}|\{%[^{}\r\n]*\}|\{[.:#][^{}\r\n]*\})[ \t]*$/gm;
const FENCE = /^ {0,3}(`{3,}|~{3,})/;
const CONTAINER = /[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))/y;
const OPENS_BLOCK = /^(?:[-*+]|1[.)]|#{1,6})[ \t]+\S/;
const INLINE_MARK = /[*_[\]]|`+|<(?=[a-zA-Z!/?])/g;
const RULE = /^ {0,3}(?:\*[ *]{2,}|-[ -]{2,}|_[ _]{2,})\r?\n?$/;
const PART_LENGTH = 2000;

const blank = (text: string) => text.replace(/[^\r\n]/g, " ");

/**
 * Cuts Markdown where a top-level block starts. The parser is quadratic in the items of a list, in the depth of lists
 * and in the marks of a paragraph, so it gets short parts, and the last two are limited.
 */
export function markdownParts(markdown: string): MarkdownPart[] {
  const text = markdown.replace(FRONT_MATTER, blank).replace(DIRECTIVE, blank);
  const starts = [0];
  const lists: OpenLists = [];
  let fence: string | undefined;
  let afterBlank = true;
  let inNumberedList = false;
  let marks = 0;
  let lines = 0;
  let allLines = 0;

  for (const { 0: line, index } of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const isNumbered = /^\d{1,9}[.)][ \t]/.test(line);
    const opensBlock = OPENS_BLOCK.test(line) || (isNumbered && inNumberedList) || (afterBlank && /^\S/.test(line));
    if (opensBlock) inNumberedList = isNumbered;
    if (opensBlock && !fence && index - starts.at(-1)! > PART_LENGTH) [starts[starts.length], lines] = [index, 0];
    checkLimit(++allLines, MAX_MARKDOWN_LINES, "lines of Markdown");
    checkLimit(++lines, MAX_PART_LINES, "lines in one Markdown paragraph, table or list item");

    const mark = FENCE.exec(line)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    if (afterBlank || opensBlock || line.startsWith("|") || OPENS_BLOCK.test(line.trimStart())) marks = 0;
    afterBlank = line.trim() === "";
    if (fence || RULE.test(line)) continue;
    marks += line.match(INLINE_MARK)?.length ?? 0;
    const containers = containersOpenedBy(line);
    checkListDepth(containers);
    // Only for its check of the depth.
    if (containers > 0) placeItem(lists, line.search(/\S/), "", 2);
    checkLimit(marks, MAX_INLINE_MARKS, "marks of emphasis, links or code in one Markdown paragraph");
  }
  return starts.map((start, i) => ({ start, source: text.slice(start, starts[i + 1]) }));
}

function containersOpenedBy(line: string): number {
  let count = 0;
  for (CONTAINER.lastIndex = 0; CONTAINER.test(line); ) count++;
  return count;
}
