import type { Block, Span } from "../../language/text/layout.ts";
import { listMarker, type OpenLists, placeItem, placeParagraph, sectionDepth } from "./listMarker.ts";
import { breaksMidSentence, endsClause, isCapitals, MIN_WRAPPED_LENGTH, opensField } from "./prose.ts";

interface Line extends Span {
  /** Without the space around it. */
  text: string;
  indent: number;
  afterBlank: boolean;
}

const TAB_WIDTH = 4;
const MAX_HEADING_LENGTH = 100;
const WRAP_WIDTHS = { min: 30, max: 135 };
const RULE = /^(?:={3,}|-{3,}|_{3,}|~{3,}|\*{3,})$/;
const HASHES = /^#{1,6} +(?=\S)/;

/** The layout of plain text, from its numbering, bullets, indentation, underlines, capitals and hard wraps. */
export function plainTextBlocks(text: string): Block[] {
  const lines = splitLines(text);
  const width = wrapWidth(lines);
  const headingStyles: string[] = [];
  const lists: OpenLists = [];
  const blocks: Block[] = [];

  for (let first = 0, last = 0; first < lines.length; first = ++last) {
    const line = lines[first]!;
    if (RULE.test(line.text)) continue;
    while (last + 1 < lines.length && continues(lines[last]!, lines[last + 1]!, width)) last++;
    const span = { start: line.start, end: lines[last]!.end };
    const style = headingStyle(text.slice(span.start, span.end), line, lines[last + 1]);
    const marker = listMarker(line.text);

    if (style) {
      lists.length = 0;
      span.start += HASHES.exec(line.text)?.[0].length ?? 0;
      blocks.push({ kind: "heading", ...span, level: rank(headingStyles, style), emphasis: [] });
    } else if (marker) {
      span.start += marker.length;
      blocks.push({ kind: "item", ...span, level: placeItem(lists, line.indent, marker.style, 1), emphasis: [] });
    } else {
      blocks.push({ kind: "paragraph", ...span, level: placeParagraph(lists, line.indent, 1), emphasis: [] });
    }
  }
  return blocks;
}

function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  let afterBlank = true;
  for (const { 0: raw, index } of text.matchAll(/[^\r\n\f\u2028\u2029]*(?:\r\n|[\r\n\f\u2028\u2029]|$)/g)) {
    const trimmed = raw.trim();
    if (trimmed !== "") {
      const margin = raw.slice(0, raw.length - raw.trimStart().length);
      const start = index + margin.length;
      const indent = margin.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
      lines.push({ start, end: start + trimmed.length, text: trimmed, indent, afterBlank });
    }
    afterBlank = trimmed === "";
  }
  return lines;
}

const lengthOf = (line: Line) => line.indent + line.text.length;

/** Whether the first word of `next` would not have fitted on `line`. */
function isFull(line: Line, next: Line, width: number): boolean {
  const space = next.text.indexOf(" ");
  return lengthOf(line) + 1 + (space < 0 ? next.text.length : space) > width - 2;
}

/** A wrap in text that is all in capitals, where case tells nothing. */
const shoutsOn = (line: Line, next: Line) =>
  isCapitals(line.text) && isCapitals(next.text) && line.text.length > 60 && !endsClause(line.text);

/** The column at which the text was wrapped, if it was: most long lines are then full, and some break mid-sentence. */
function wrapWidth(lines: Line[]): number {
  const lengths = lines
    .filter((line) => line.text.includes(" "))
    .map(lengthOf)
    .sort((a, b) => a - b);
  const width = lengths[Math.floor(lengths.length * 0.97)] ?? 0;
  if (width < WRAP_WIDTHS.min || width > WRAP_WIDTHS.max) return Infinity;
  const full = lines.flatMap((line, i) => {
    const next = lines[i + 1];
    return next && !next.afterBlank && isFull(line, next, width)
      ? [breaksMidSentence(line.text, next.text) || shoutsOn(line, next)]
      : [];
  });
  return full.length > 0 && full.filter(Boolean).length >= full.length / 4 ? width : Infinity;
}

function continues(line: Line, next: Line, width: number): boolean {
  if (next.afterBlank || RULE.test(next.text) || HASHES.test(line.text) || HASHES.test(next.text)) return false;
  const marker = listMarker(next.text);
  if (marker) return isFull(line, next, width) && wrapsBeforeNumber(line, next, marker.label);
  if (isCapitals(line.text) !== isCapitals(next.text) && !isFull(line, next, width)) return false;
  if (breaksMidSentence(line.text, next.text)) {
    return lengthOf(line) >= Math.min(MIN_WRAPPED_LENGTH, 0.6 * width) || next.indent > line.indent;
  }
  return isFull(line, next, width) && !(opensField(next.text) && /[.!?]$/.test(line.text));
}

/** "…was seen on day" then "12. She…": the number ends a sentence and opens no item. */
function wrapsBeforeNumber(line: Line, next: Line, label: string): boolean {
  const isInList = listMarker(line.text) !== undefined || next.indent !== line.indent;
  return /^\d/.test(label) && !label.startsWith("1.") && !isInList && /[\p{Ll},]/u.test(line.text.at(-1)!);
}

/** What marks a block as a heading, such that headings of one rank have the same style. */
function headingStyle(text: string, line: Line, next: Line | undefined): string | undefined {
  const hashes = HASHES.exec(text)?.[0].trim();
  if (hashes && (line.afterBlank || hashes.length > 1) && (next?.afterBlank ?? true)) return hashes;
  if (text.length > MAX_HEADING_LENGTH || !next) return undefined;
  if (RULE.test(next.text) && !next.afterBlank) return `underlined ${next.text[0]}`;
  if (/[.,;]$/.test(text) || /:\s*\S/.test(text)) return undefined;

  const depth = sectionDepth(text);
  const marker = listMarker(text);
  const standsAlone = line.afterBlank && next.afterBlank;
  if (depth > 1) return `section ${depth}`;
  if (depth === 1 && (isCapitals(text) || (standsAlone && listMarker(next.text)?.style !== marker?.style))) {
    return `section ${/^\d/.test(text) ? "1" : "I"}`;
  }
  if (marker) return undefined;
  if (isCapitals(text) && (line.afterBlank || !/\d/.test(text))) return "capitals";
  return standsAlone && /^\p{Lu}/u.test(text) && !/[:!]$/.test(text) ? "alone" : undefined;
}

/** Styles rank in the order in which they open inside each other. `open` holds those of the enclosing headings. */
function rank(open: string[], style: string): number {
  // A bare line is the weakest sign of a heading, so it encloses none that is marked.
  if (open.at(-1) === "alone") open.pop();
  const index = open.indexOf(style);
  if (index >= 0) open.length = index;
  return open.push(style);
}
