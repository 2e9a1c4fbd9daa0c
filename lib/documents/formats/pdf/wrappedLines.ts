import { UNFINISHED } from "../layoutWords.ts";
import { listMarker, sectionDepth } from "../listMarker.ts";
import type { Paragraph } from "../paragraphs.ts";
import { breaksMidSentence, endsClause, opensField } from "../prose.ts";
import type { JoinLine } from "./hyphens.ts";
import { type Line, quantile } from "./page.ts";

/** What holds for the whole document. */
export interface Setting {
  /** The usual distance between the lines of a paragraph, as a share of the size of the type. */
  leading: number;
  joinLine: JoinLine;
}

/** A paragraph that knows whether the end of its column cut it short. */
export interface SetParagraph extends Paragraph {
  endsFull?: boolean;
}

const MIN_FULL_LENGTH = 20;

export function leadingOf(pages: Line[][]): number {
  const steps = pages.flatMap((lines) =>
    lines.flatMap((line, i) => {
      const next = lines[i + 1];
      const step = next && breaksMidSentence(line.text, next.text) ? (next.baseline - line.baseline) / line.size : 0;
      return step > 0.8 && step < 2.6 ? [step] : [];
    }),
  );
  return quantile(steps, 0.5) || 1.3;
}

/** Where lines are seen to wrap, if any are. */
export function wrapEdge(lines: Line[]): number {
  const wrapped = lines.filter(
    (line, i) =>
      line.text.length >= MIN_FULL_LENGTH &&
      (breaksMidSentence(line.text, lines[i + 1]?.text ?? "") || (line.text.length > 60 && !endsClause(line.text))),
  );
  return wrapped.length > 0
    ? quantile(
        wrapped.map(({ right }) => right),
        0.8,
      )
    : Infinity;
}

export function proseParagraphs(lines: Line[], columnEdge: number, setting: Setting): SetParagraph[] {
  return stanzas(lines, setting).flatMap((stanza) => {
    // A box or a quotation wraps short of its column.
    const ownEdge = stanza.length > 3 ? wrapEdge(stanza) : Infinity;
    const isWide = stanza.some(({ text }) => text.length > 2 * MIN_FULL_LENGTH);
    const edge = isWide && ownEdge < Infinity ? ownEdge : columnEdge;
    const groups: Line[][] = [];
    for (const line of stanza) {
      if (groups.length > 0 && continues(groups.at(-1)!, line, edge)) groups.at(-1)!.push(line);
      else groups.push([line]);
    }
    return groups.map((group): SetParagraph => {
      const [first, ...rest] = group as [Line, ...Line[]];
      const runs = [...first.runs];
      for (const line of rest) setting.joinLine(runs, line.runs);
      const indent = listMarker(first.text) ? first.left : Math.min(first.left, rest[0]?.left ?? Infinity);
      const last = group.at(-1)!;
      return {
        kind: "paragraph",
        level: 0,
        runs,
        indent,
        tight: isTight(group, groups),
        endsFull: last.right > edge - 5 * last.size,
      };
    });
  });
}

/** The lines of an address or a form stay together, as they would in plain text. */
const isTight = (group: Line[], groups: Line[][]) =>
  group !== groups[0] && group.length === 1 && groups[0]!.length === 1;

/** Cuts lines where there is more than the usual space between them, or where the size of the type changes. */
function stanzas(lines: Line[], { leading }: Setting): Line[][] {
  const found: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    const above = lines[i - 1];
    const step = above ? (line.baseline - above.baseline) / line.size : Infinity;
    const isWrap = above && breaksMidSentence(above.text, line.text);
    const isSameSize =
      above &&
      (Math.abs(line.size - above.size) < (isWrap ? 1.6 : 0.6) || above.runs.at(-1)!.size === line.runs[0]!.size);
    if (isSameSize && step < Math.max(leading, 1.15) * (isWrap ? 1.5 : 1.2)) found.at(-1)!.push(line);
    else found.push([line]);
  }
  return found;
}

const isTitle = (line: Line) => line.runs.every((run) => run.bold || !/\p{L}/u.test(run.text));

/** Whether the first word of `next` would not have fitted on `line`. */
function isFull(line: Line, next: Line, edge: number): boolean {
  const word = /^\S*(?:\s[:;?!%»])?/.exec(next.text)![0];
  const width = ((word.length + 1) * (next.right - next.left)) / next.text.length;
  return line.text.length >= MIN_FULL_LENGTH && line.right + 1.2 * width + line.size > edge;
}

function continues(group: Line[], next: Line, edge: number): boolean {
  const [first, line] = [group[0]!, group.at(-1)!];
  const full = isFull(line, next, edge);
  const shift = (next.left - line.left) / next.size;
  const opened = listMarker(first.text);
  if (listMarker(next.text) || sectionDepth(next.text) > 1)
    return full && Math.abs(shift) < 0.2 && isMarkerByChance(group, next);
  if (/^\p{Ll}/u.test(next.text) && full) return true;
  if (breaksMidSentence(line.text, next.text)) {
    return edge === Infinity || line.right - line.left > 0.6 * (edge - line.left);
  }
  if (isTitle(line) && isTitle(next))
    return !endsClause(line.text) && sectionDepth(next.text) === 0 && (full || wrapsEarly(line, next, edge));
  if (isTitle(first) && !(full && next.runs[0]!.bold)) return false;
  if (isTitle(next) && (endsClause(line.text) || !full)) return false;
  if (!full) return line.text.length > 1.5 * MIN_FULL_LENGTH && UNFINISHED.test(line.text.slice(-8));
  if (opensField(next.text)) return false;
  if (!endsClause(line.text)) return !(opened && group.length > 1 && shift < -0.5);
  if (group.length > 1) return Math.abs(shift) < 0.5;
  return opened || sectionDepth(first.text) > 0 ? shift > 0.3 : shift < 0.5;
}

/** A title is broken where its sense allows, or is centred. */
function wrapsEarly(line: Line, next: Line, edge: number): boolean {
  const isCentred =
    Math.abs(line.left + line.right - next.left - next.right) < next.size &&
    Math.abs(line.left - next.left) > next.size / 2;
  const hangs = sectionDepth(line.text) > 0 && next.left > line.left + next.size / 2;
  return isCentred || hangs || line.right + (next.right - next.left) / 3 > edge;
}

/** A dash or a number can fall at the start of a line in mid-sentence, as can one of "(a) this; (b) that". */
function isMarkerByChance(group: Line[], next: Line): boolean {
  const [opened, marker, line] = [listMarker(group[0]!.text), listMarker(next.text), group.at(-1)!];
  if (
    !/^[-–—+(\w]/.test(next.text) ||
    isTitle(line) ||
    isTitle(next) ||
    (opened && (group.length === 1 || opened.style === marker?.style))
  )
    return false;
  const isEnumerating =
    marker?.label.endsWith(")") &&
    [...group.slice(-6), next].some(({ text }) => /[,;:] (?:\p{L}+ )?\(?\w{1,3}\) /u.test(text));
  return isEnumerating || !endsClause(line.text);
}
