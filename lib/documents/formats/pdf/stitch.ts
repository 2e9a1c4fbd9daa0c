import { commonSize, inferLayout } from "../inferLayout.ts";
import { listMarker, sectionDepth } from "../listMarker.ts";
import { dropStart, hasText, type Paragraph, textOf } from "../paragraphs.ts";
import { endsClause } from "../prose.ts";
import type { JoinLine } from "./hyphens.ts";
import type { SetParagraph } from "./wrappedLines.ts";

export interface SetPage {
  columns: SetParagraph[][];
  /** Footnotes and the like, which are no part of the running text. */
  asides: Paragraph[];
}

/** How many captions, tables and boxes may stand between the two parts of a paragraph. */
const MAX_INTERRUPTIONS = 12;

/** Joins the paragraphs that a column, a page or a figure cuts, and moves asides to the end of their section. */
export function stitch(pages: SetPage[], joinLine: JoinLine): Paragraph[] {
  const body: SetParagraph[] = [];
  for (const column of pages.flatMap(({ columns }) => columns)) {
    for (const [i, written] of column.entries()) {
      const paragraph =
        i === 0 && repeatsBullet(written, body.at(-1)) ? { ...written, runs: dropStart(written.runs, 2) } : written;
      const start = startOf(paragraph, body, i === 0);
      const last = body.at(-1);
      if (paragraph.kind === "table" && last?.kind === "table" && last.page === paragraph.page)
        last.runs.push({ text: "\n" }, ...paragraph.runs);
      else if (!start) body.push(paragraph);
      else {
        joinLine(start.runs, paragraph.runs);
        start.endsFull = paragraph.endsFull;
      }
    }
  }

  const asides = pages.flatMap((page) => page.asides).filter(hasText);
  let placed = 0;
  const paragraphs = inferLayout(body).flatMap((paragraph) => {
    const from = placed;
    while (paragraph.kind === "heading" && placed < asides.length && asides[placed]!.page! < paragraph.page!) placed++;
    return [...asides.slice(from, placed), paragraph];
  });
  return [...paragraphs, ...asides.slice(placed)];
}

/** Some writers draw an item's bullet again where a page break cuts it. A new item would start with a capital too. */
function repeatsBullet(paragraph: SetParagraph, last: SetParagraph | undefined): boolean {
  if (!last?.endsFull || Math.abs(last.indent! - paragraph.indent!) > 1) return false;
  return /^• \p{Ll}/u.test(textOf(paragraph)) && /^• \p{Lu}\p{Ll}/u.test(textOf(last)) && !endsClause(textOf(last));
}

/** The earlier paragraph that this one carries on, if any. */
function startOf(paragraph: SetParagraph, earlier: SetParagraph[], opensColumn: boolean): SetParagraph | undefined {
  const text = textOf(paragraph);
  const isMidSentence = /^\p{Ll}/u.test(text);
  if (paragraph.kind === "table" || listMarker(text) || sectionDepth(text) > 0 || !(isMidSentence || opensColumn))
    return undefined;
  const opening = paragraph.runs[0]!;
  const size = commonSize(paragraph.runs);
  const isAlike = ({ kind, runs }: Paragraph) =>
    kind !== "table" && Math.abs(commonSize(runs.slice(-6)) - size) < 0.6 && runs.at(-1)!.bold === opening.bold;
  const start = earlier.slice(isMidSentence ? -MAX_INTERRUPTIONS : -1).findLast(isAlike);
  return start?.endsFull && !endsClause(textOf({ runs: start.runs.slice(-3) })) ? start : undefined;
}
