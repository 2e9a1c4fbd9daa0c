import { settleBoxes } from "./boxes.ts";
import { CAPTION } from "./layoutWords.ts";
import { listMarker, type OpenLists, placeItem, placeParagraph, sectionDepth } from "./listMarker.ts";
import { dropStart, hasText, type Paragraph, type Run, textOf, tidy } from "./paragraphs.ts";
import { breaksMidSentence, isCapitals, MIN_WRAPPED_LENGTH } from "./prose.ts";

/** How a heading looks. Headings that look the same have the same rank. */
interface Look {
  size: number;
  weight: number;
  /** Of its section number, or 0. */
  depth: number;
  marker: string;
}

interface Body {
  size: number;
  bold: boolean;
  colour?: string;
}

const MAX_HEADING_LENGTH = 200;
const MAX_TITLE_LENGTH = 80;

const INDENT_TOLERANCE = 4;

/** Finds the headings and lists that an author made by hand, with large or bold type, typed bullets and indents. */
export function inferLayout(written: Paragraph[]): Paragraph[] {
  const paragraphs = joinWrapped(
    settleBoxes(written.filter(hasText)).map((p) => (p.kind === "table" ? p : { ...p, runs: tidy(p.runs) })),
  );
  const body = bodyType(paragraphs.flatMap(({ kind, runs }) => (kind === "table" ? [] : runs)));
  const looks = paragraphs.map((paragraph, i) => headingLook(paragraph, paragraphs[i + 1], body));
  const headings: Look[] = [];
  const lists: OpenLists = [];
  let styledRank = 0;

  return paragraphs.map((paragraph, i): Paragraph => {
    const look = looks[i];
    if (paragraph.kind === "heading") [styledRank, headings.length] = [paragraph.level, 0];
    const leavesBox = paragraphs[i - 1]?.label !== undefined && paragraph.label === undefined;
    if (look || paragraph.kind === "heading" || leavesBox) lists.length = 0;
    if (look) {
      // Of two like headings in a row, the first heads the second.
      const stands =
        looks[i + 1] && look.depth === 0 && isSame(look, looks[i + 1]!)
          ? { ...look, weight: look.weight + 0.25 }
          : look;
      const bullet = look.marker.length === 1 ? listMarker(textOf(paragraph))!.length : 0;
      return {
        ...paragraph,
        kind: "heading",
        level: styledRank + rank(headings, stands),
        runs: dropStart(paragraph.runs, bullet),
      };
    }
    if (paragraph.kind !== "paragraph" || paragraph.level > 0) return paragraph;
    const indent = paragraph.indent ?? 0;
    const marker = listMarker(textOf(paragraph));
    if (!marker) return { ...paragraph, level: placeParagraph(lists, indent, INDENT_TOLERANCE) };
    const level = placeItem(lists, indent, marker.style, INDENT_TOLERANCE);
    return { ...paragraph, kind: "item", level, marker: marker.label, runs: dropStart(paragraph.runs, marker.length) };
  });
}

/** Text pasted from older systems ends a paragraph at each line. */
function joinWrapped(paragraphs: Paragraph[]): Paragraph[] {
  const joined: Paragraph[] = [];
  let line = "";
  for (const paragraph of paragraphs) {
    const previous = joined.at(-1);
    const text = textOf(paragraph);
    const isProse = paragraph.kind === "paragraph" && (previous?.kind === "paragraph" || previous?.kind === "item");
    if (isProse && paragraph.tight && line.length >= MIN_WRAPPED_LENGTH && breaksMidSentence(line, text)) {
      previous.runs.push({ text: " " });
      for (const run of paragraph.runs) previous.runs.push(run);
    } else joined.push(paragraph);
    line = text;
  }
  return joined;
}

/** The value that most of the text has. */
function commonest<Key extends "size" | "colour">(runs: Run[], key: Key): Run[Key] {
  const lengths = new Map<Run[Key], number>();
  for (const run of runs) lengths.set(run[key], (lengths.get(run[key]) ?? 0) + run.text.length);
  return [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export const commonSize = (runs: Run[]) => commonest(runs, "size") ?? 0;

function bodyType(runs: Run[]): Body {
  const excess = runs.reduce((sum, { bold, text }) => sum + (bold ? text.length : -2 * text.length), 0);
  return { size: commonSize(runs), bold: excess > 0, colour: commonest(runs, "colour") };
}

function headingLook(paragraph: Paragraph, next: Paragraph | undefined, body: Body): Look | undefined {
  const text = textOf(paragraph);
  if (paragraph.kind !== "paragraph" || paragraph.level > 0 || paragraph.label || !next || !couldBeHeading(text))
    return undefined;
  const marker = listMarker(text);
  const words = dropStart(paragraph.runs, marker?.length ?? 0).filter((run) => /\p{L}/u.test(run.text));
  const [bold, italic, underline] = (["bold", "italic", "underline"] as const).map((style) =>
    words.every((run) => run[style]),
  );
  const coloured = words.every(({ colour }) => colour !== body.colour && colour !== "#000000");
  const capitals = isCapitals(text);
  // Small capitals have two sizes, of which the larger is the font's.
  const size = capitals ? Math.max(...words.map((run) => run.size ?? 0)) : commonSize(words);
  const depth = sectionDepth(text);
  const bullet = depth === 0 ? marker?.style : undefined;
  // An item that opens a list of its own is its lead-in, however it is set.
  if (marker && depth < 2 && text.endsWith(":") && listMarker(textOf(next))) return undefined;
  const isInList = marker !== undefined && listMarker(textOf(next))?.style === marker.style;
  if (size < body.size * (bold ? 0.75 : 0.85) || (bullet && (isInList || text.endsWith(".")))) return undefined;

  // Size and bold make a heading of almost any line. The weaker signs need one that also reads like a title.
  const isStrong = (bold && !body.bold) || (size > body.size * 1.15 && !bullet);
  const isTitle = text.length <= MAX_TITLE_LENGTH && !isInList && !/\.$|:\s*\S/.test(text);
  const opensProse = textOf(next).length > MAX_TITLE_LENGTH;
  const isSetOff = underline || coloured || (italic && opensProse);
  const isWrittenSo =
    (capitals && !/\d{2}/.test(text)) || (!text.endsWith(":") && (depth > 1 || size > body.size * 1.06));
  if (!isStrong && !(isTitle && (isSetOff || (isWrittenSo && !bullet)))) return undefined;
  const weight = 2 * Number(bold) + Number(capitals) + Number(underline) + (Number(coloured) - Number(italic)) / 2;
  return { size, weight, depth, marker: bullet ?? "" };
}

function couldBeHeading(text: string): boolean {
  if (text.length > (text.endsWith(".") ? MAX_TITLE_LENGTH : MAX_HEADING_LENGTH) || CAPTION.test(text)) return false;
  const words = text.slice(listMarker(text)?.length);
  return /\p{L}/u.test(words) && !/^\p{Ll}{2}|^\(.*\)$|[,;]$|www\.|https?:|@|[☐☒]/u.test(words);
}

const sizeOver = (a: Look, b: Look) => (Math.abs(a.size - b.size) > 0.4 ? a.size - b.size : 0);

function isSame(a: Look, b: Look): boolean {
  return sizeOver(a, b) === 0 && a.depth === b.depth && a.marker === b.marker && (a.weight === b.weight || a.depth > 1);
}

function encloses(outer: Look, inner: Look): boolean {
  if (outer.depth > 0 && inner.depth > 1) return outer.depth < inner.depth;
  const lead = sizeOver(outer, inner) || outer.weight - inner.weight;
  return lead > 0 || (lead === 0 && !(outer.depth > inner.depth && inner.depth > 0));
}

/** `open` holds the enclosing headings, outermost first. */
function rank(open: Look[], look: Look): number {
  const sibling = open.findIndex((other) => isSame(other, look));
  if (sibling >= 0) open.length = sibling;
  while (open.length > 0 && !encloses(open.at(-1)!, look)) open.pop();
  return open.push(look);
}
