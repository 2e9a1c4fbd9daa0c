import { commonSize, inferLayout } from "../inferLayout.ts";
import { listMarker, sectionDepth } from "../listMarker.ts";
import { hasText, type Paragraph, textOf } from "../paragraphs.ts";
import { endsClause } from "../prose.ts";
import type { SetParagraph } from "./flow.ts";
import type { JoinLine } from "./hyphens.ts";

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
    for (const [i, paragraph] of column.entries()) {
      const start = startOf(paragraph, body, i === 0);
      if (!start) body.push(paragraph);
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
