import { InputError } from "../../errors.ts";
import type { Block, Emphasis } from "../../language/text/layout.ts";
import type { Document } from "../document.ts";
import { checkLength } from "../limits.ts";

export interface Run {
  text: string;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  /** In points, where the format says. */
  size?: number;
  colour?: string;
}

/** A block before it has offsets: what the HTML, DOCX, RTF and PDF readers produce. */
export interface Paragraph {
  kind: Block["kind"];
  level: number;
  runs: Run[];
  /** An item's bullet or number. */
  marker?: string;
  /** In points from the margin, where only that shows how lists nest. */
  indent?: number;
  /** Whether it follows a mere line break, with no space above it. */
  tight?: boolean;
  label?: string;
  page?: number;
}

export const textOf = ({ runs }: { runs: Run[] }) => runs.map((run) => run.text).join("");

export const hasText = ({ runs }: { runs: Run[] }) => runs.some((run) => /\S/.test(run.text));

// biome-ignore lint/suspicious/noControlCharactersInRegex: Postgres and XML cannot hold them
const UNPRINTABLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\ufeff\ufffe\uffff\p{Surrogate}]/gu;

/** Drops what does not print and the space at both ends, and leaves one space between words. */
export function tidy(runs: Run[]): Run[] {
  const tidied: Run[] = [];
  let space = "";
  for (const run of runs) {
    const text = (space + run.text.replace(UNPRINTABLE, "")).replace(/\s{2,}|[^\S \u00a0\u202f]/g, " ");
    const words = tidied.length === 0 ? text.trim() : text.trimEnd();
    space = text.slice(text.trimEnd().length);
    if (words !== "") tidied.push({ ...run, text: words });
  }
  return tidied;
}

export function dropStart(runs: Run[], length: number): Run[] {
  let left = length;
  return runs.flatMap((run) => {
    const text = run.text.slice(Math.max(left, 0));
    left -= run.text.length;
    return text === "" ? [] : [{ ...run, text }];
  });
}

/** Writes paragraphs out as plain text, with a blank line between them and a marker before each item. */
export function assemble(paragraphs: Paragraph[], warnings: string[]): Document {
  const blocks: Block[] = [];
  let text = "";
  for (const paragraph of paragraphs) {
    const { kind, level, label, page } = paragraph;
    const runs = kind === "table" ? paragraph.runs : tidy(paragraph.runs);
    if (runs.length === 0) continue;
    const previous = blocks.at(-1);
    if (previous) text += paragraph.tight || (kind === "item" && previous.kind === "item") ? "\n" : "\n\n";
    if (label && label !== previous?.label) text += `[${label}] `;
    if (kind === "item") text += `${"  ".repeat(level - 1)}${shownMarker(paragraph.marker)} `;

    const start = text.length;
    text += textOf({ runs });
    checkLength(text.length);
    const emphasis = [...emphasisOf(runs, start, "bold"), ...emphasisOf(runs, start, "italic")];
    emphasis.sort((a, b) => a.start - b.start);
    blocks.push({ kind, start, end: text.length, level, emphasis, ...(page && { page }), ...(label && { label }) });
  }
  if (blocks.length === 0) throw new InputError("The document is empty: it holds no text");
  return { text: `${text}\n`, blocks, warnings: [...warnings, ...tableWarnings(blocks, text)] };
}

/** Numbers and tick boxes mean something. Other bullets are only a font's ornament. */
const shownMarker = (marker = "") => (/\d|[a-z][.)]|[☐☑☒□✓✔]/i.test(marker) ? marker : "-");

function emphasisOf(runs: Run[], from: number, style: Emphasis["style"]): Emphasis[] {
  const spans: Emphasis[] = [];
  let end = from;
  let isOpen = false;
  for (const run of runs) {
    end += run.text.length;
    if (run[style] && isOpen) spans.at(-1)!.end = end;
    else if (run[style]) spans.push({ start: end - run.text.trimStart().length, end, style });
    isOpen = run[style] === true;
  }
  return spans;
}

const MAX_NAMED_TABLES = 10;

/** Names the tables by page, or by their line where there are no pages. */
export function tableWarnings(blocks: Block[], text: string): string[] {
  const tables = blocks.filter(({ kind }) => kind === "table");
  if (tables.length === 0) return [];
  const pages = [...new Set(tables.flatMap(({ page }) => page ?? []))];
  const lines = tables.slice(0, MAX_NAMED_TABLES).map(({ start }) => text.slice(0, start).split(/\r\n?|\n/).length);
  const place = `${lines.join(", ")}${tables.length > lines.length ? " and later" : ""} of the text`;
  const numbers =
    tables.length === 1 ? `Table 1, at line ${place},` : `Tables 1 to ${tables.length}, at lines ${place},`;
  const subject =
    pages.length > 0 ? `${tables.length === 1 ? "The table" : "The tables"} on ${namePages(pages)}` : numbers;
  return [
    `${subject} ${tables.length === 1 ? "was" : "were"} not analysed by row and column; the text of the cells is kept`,
  ];
}

export const namePages = (pages: number[]) => `page${pages.length > 1 ? "s" : ""} ${pages.join(", ")}`;
