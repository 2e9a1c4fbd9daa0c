import { InputError } from "../errors.ts";
import type { Span } from "../language/text/layout.ts";
import { offsetsOf } from "./codePoints.ts";
import { checkedSpan, requireFit } from "./fit.ts";

/** A brat .ann file, whatever it labels. Offsets are UTF-16 units here, and code points in the file. */
export interface Standoff {
  entities: { id: string; place: string; type: string; pieces: Span[] }[];
  relations: { place: string; type: string; source: string; target: string }[];
  /** By entity id, then by attribute name in lower case. A comment is the attribute `annotatornotes`. */
  attributes: Map<string, Map<string, string>>;
}

// brat's own reader ends a line at any of these.
const BREAKS = "\\n\\r\\v\\f\\x1c-\\x1e\\x85\\u2028\\u2029";
const LINE = new RegExp(`[^${BREAKS}]+`, "g");
const BREAK = new RegExp(`[${BREAKS}]`);
const SPACES = new RegExp(`[\\s${BREAKS}]+`, "g");

export function entityTypes(ann: string): string[] {
  return Array.from(ann.matchAll(/^T\S*[\t ]+(\S+)/gm), (match) => match[1]!);
}

export function readStandoff(ann: string, text: string): Standoff {
  const quoted: (Standoff["entities"][number] & { quote: string })[] = [];
  const relations: Standoff["relations"] = [];
  const attributes: Standoff["attributes"] = new Map();
  // An event line stands for the entity that triggers it.
  const triggers = new Map<string, string>();
  const given: [id: string, name: string, value: string][] = [];
  for (const [index, line] of ann.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const place = `line ${index + 1}`;
    const [id = "", body = "", ...rest] = line.split("\t");
    const [type = "", first = "", second = ""] = body.trim().split(/ +/);
    if (!/^[TRAME#N*]\S*$/.test(id) || !type) {
      throw new InputError(`The label at ${place} is not in brat's format, which has an id, a tab and a type`);
    }
    if (id.startsWith("T")) {
      const pieces = body
        .trim()
        .slice(type.length)
        .split(";")
        .map((piece) => piece.trim().split(/ +/))
        .map(([start, end]) => checkedSpan(start, end, place));
      quoted.push({ id, place, type, pieces, quote: rest.join("\t") });
    } else if (id.startsWith("R")) {
      const [source, target] = (/^arg2:/i.test(first) ? [second, first] : [first, second]).map(afterColon);
      if (!source || !target) throw new InputError(`The link at ${place} needs two arguments`);
      relations.push({ place, type, source, target });
    } else if (id.startsWith("E")) triggers.set(id, afterColon(type));
    else if (/^[AM#]/.test(id)) given.push([first, type, id.startsWith("#") ? rest.join("\t") : second]);
  }
  const entityOf = (id: string) => triggers.get(id) ?? id;
  for (const [id, name, value] of given) {
    attributes.set(entityOf(id), (attributes.get(entityOf(id)) ?? new Map()).set(name.toLowerCase(), value));
  }

  requireFit(text, (candidate) => {
    const { toUnits, codePoints } = offsetsOf(candidate);
    for (const { place, pieces, quote } of quoted) {
      if (pieces.some(({ end }) => end > codePoints)) {
        return `the label at ${place} ends after the text's ${codePoints} characters`;
      }
      if (oneLine(quoteOf(candidate, pieces.map(toUnits))) !== oneLine(quote)) {
        return `the label at ${place} quotes other words than the text has at offset ${pieces[0]!.start}`;
      }
    }
    return undefined;
  });
  const { toUnits } = offsetsOf(text);
  return {
    entities: quoted.map(({ id, place, type, pieces }) => ({
      id,
      place,
      type,
      pieces: joinLines(text, pieces.map(toUnits)),
    })),
    relations: relations.map((link) => ({ ...link, source: entityOf(link.source), target: entityOf(link.target) })),
    attributes,
  };
}

export function entityId(index: number): string {
  return `T${index + 1}`;
}

/** A span that crosses a line end is written as a fragment for each line, as brat requires. */
export function entityLines(text: string, entities: { type: string; pieces: Span[] }[]): string[] {
  const { toCodePoints } = offsetsOf(text);
  return entities.map(({ type, pieces }, index) => {
    const lines = pieces.flatMap(({ start, end }) =>
      Array.from(text.slice(start, end).matchAll(LINE), (line) => ({
        start: start + line.index,
        end: start + line.index + line[0].length,
      })),
    );
    const offsets = (lines.length > 0 ? lines : pieces).map(toCodePoints).map(({ start, end }) => `${start} ${end}`);
    return `${entityId(index)}\t${type} ${offsets.join(";")}\t${quoteOf(text, lines)}\n`;
  });
}

export function relationLine(index: number, type: string, source: number, target: number): string {
  return `R${index + 1}\t${type} Arg1:${entityId(source)} Arg2:${entityId(target)}\n`;
}

export function oneLine(text: string): string {
  return text.replace(SPACES, " ").trim();
}

function afterColon(argument: string): string {
  return argument.slice(argument.indexOf(":") + 1);
}

function quoteOf(text: string, pieces: Span[]): string {
  return pieces.map(({ start, end }) => text.slice(start, end)).join(" ");
}

function joinLines(text: string, fragments: Span[]): Span[] {
  const pieces: Span[] = [];
  for (const { start, end } of fragments.toSorted((a, b) => a.start - b.start)) {
    const last = pieces.at(-1);
    const gap = last ? text.slice(last.end, start) : "";
    if (last && BREAK.test(gap) && !oneLine(gap)) last.end = end;
    else pieces.push({ start, end });
  }
  return pieces;
}
