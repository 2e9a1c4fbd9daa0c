import { checkListDepth } from "../limits.ts";
import { EMPTY, HOLLOW_SIGN, TICKED_SIGN } from "./boxes.ts";

interface ListMarker {
  /** As written, without the space after it: "•", "3.", "(b)". */
  label: string;
  /** The same for all items of one list: the bullet itself, or the shape of the number ("1.", "(a)"). */
  style: string;
  /** With the space after it. */
  length: number;
}

const BULLET =
  /^(?:[•◦▪▫■□●○◆◇♦►▶▸‣⁃·∙➢➤➔✓✔❑❖\uE000-\uF8FF][ \t\u00a0]*|(?:[-–—−‒*+→⇒]|o(?=\t| {2}))[ \t\u00a0]+)(?=\S)/;
const NUMBER =
  /^\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)][ \t\u00a0]+(?=\S)|^(?:\(?[A-Z]\)|\d{1,2}(?:\.\d{1,2}){3})[ \t\u00a0]+(?=\S)/;

/** The bullet or number with which a line starts. */
export function listMarker(line: string): ListMarker | undefined {
  const written = (BULLET.exec(line) ?? NUMBER.exec(line))?.[0];
  if (written === undefined) return undefined;
  const label = written.trimEnd();
  const style =
    label.length === 1
      ? label
      : label
          .replace(/\d+/g, "1")
          .replace(/[a-z]+/, "a")
          .replace(/[A-Z]/, "A");
  return { label, style, length: written.length };
}

/** A word processor's marker as someone would type it, so that one rule nests typed and automatic lists. */
export function typedMarker(marker: string): string {
  if (/^\d+$/.test(marker)) return `${marker}. `;
  if (marker === EMPTY || TICKED_SIGN.test(marker)) return `${marker} `;
  if (HOLLOW_SIGN.test(marker)) return "❑ ";
  return listMarker(`${marker} x`) || /\d|[A-Z]\./.test(marker) ? `${marker} ` : "• ";
}

/** The lists that are open at some point of a document, outermost first. */
export type OpenLists = { indent: number; style: string }[];

/**
 * The depth of the next item, where only indentation and markers show it: an item further right opens a list, as does
 * one with a new kind of marker. Indents closer than `tolerance` are the same.
 */
export function placeItem(open: OpenLists, indent: number, style: string, tolerance: number): number {
  const isAligned = (list: OpenLists[number]) => Math.abs(list.indent - indent) < tolerance;
  while (open.length > 0 && open.at(-1)!.indent >= indent + tolerance) {
    // Lists are often set a little unevenly: the same marker, still right of its parent, is the same list.
    if (open.at(-1)!.style === style && (open.at(-2)?.indent ?? -Infinity) <= indent - tolerance)
      open.at(-1)!.indent = indent;
    else open.pop();
  }
  const sibling = open.findLastIndex((list) => isAligned(list) && list.style === style);
  if (sibling >= 0) open.length = sibling;
  open.push({ indent, style });
  checkListDepth(open.length);
  return open.length;
}

/** The depth of the item that an unmarked paragraph at `indent` continues, or 0. Deeper lists end there. */
export function placeParagraph(open: OpenLists, indent: number, tolerance: number): number {
  while (open.length > 0 && open.at(-1)!.indent > indent - tolerance) open.pop();
  return open.length;
}

/** The depth of a section number: 2 for "3.1 Treatment" and for "II.1. Treatment", 0 for none. */
export function sectionDepth(line: string): number {
  const number =
    /^(?:(?:\d{1,2}|[IVX]{1,5}|[A-Z])(?:\.\d{1,2}){1,6}\.?|(?:\d{1,2}|[IVX]{1,5}|[A-Z])\.)(?=\s+[\p{Lu}«"“])/u.exec(
      line,
    );
  return number ? number[0].split(".").filter(Boolean).length : 0;
}
