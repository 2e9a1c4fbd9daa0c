import type { Document } from "../../document.ts";
import { checkLength } from "../../limits.ts";
import { inferLayout } from "../inferLayout.ts";
import { typedMarker } from "../listMarker.ts";
import { assemble, hasText, type Paragraph, type Run, textOf } from "../paragraphs.ts";
import { type Cell, tableParagraphs } from "../tables.ts";
import { type Break, type Destination, type ParagraphFormat, PLAIN, readPieces } from "./groups.ts";

/** The text of one destination, as far as it has been read. */
interface Story {
  paragraphs: Paragraph[];
  rows: Cell[][];
  row: Cell[];
  cell: Cell;
  runs: Run[];
  tight: boolean;
}

const TWIPS_PER_POINT = 20;
const ORDER: Destination[] = ["header", "body", "footnote", "footer"];

export function readRtf(file: Buffer): Document {
  const source = file.toString("latin1", file.indexOf("{"));
  const stories = new Map(
    ORDER.map((name): [Destination, Story] => [
      name,
      { paragraphs: [], rows: [], row: [], cell: [], runs: [], tight: false },
    ]),
  );
  let marker = "";
  let length = 0;
  for (const piece of readPieces(source)) {
    const story = stories.get(piece.destination);
    length += "run" in piece ? piece.run.text.length : 1;
    checkLength(length);
    if ("ends" in piece) {
      if (story) endParagraph(story, piece.ends, piece.format);
    } else if (story) {
      if (marker.trim() !== "") story.runs.push({ text: typedMarker(marker.trim()) });
      marker = "";
      story.runs.push(piece.run);
    } else marker += piece.run.text;
  }
  const paragraphs = [...stories].flatMap(([name, story]) => {
    endParagraph(story, "par", PLAIN);
    const isRepeated = name === "header" || name === "footer";
    return isRepeated
      ? [...new Map(story.paragraphs.map((paragraph) => [textOf(paragraph), paragraph])).values()]
      : story.paragraphs;
  });
  return assemble(inferLayout(paragraphs), []);
}

function endParagraph(story: Story, ends: Break, format: ParagraphFormat): void {
  const { runs, tight } = story;
  const indent = (format.indent + Math.min(format.firstIndent, 0)) / TWIPS_PER_POINT;
  const paragraph: Paragraph =
    format.outline === undefined
      ? { kind: "paragraph", level: 0, runs, indent, tight }
      : { kind: "heading", level: format.outline + 1, runs };
  story.runs = [];
  story.tight = hasText(paragraph) && (ends === "line" || !format.isSpaced);

  if (format.inTable || ends === "cell" || ends === "row") {
    if (hasText(paragraph)) story.cell.push(paragraph);
    if (ends === "cell" || (ends === "row" && story.cell.length > 0)) story.row.push(story.cell.splice(0));
    if (ends === "row") story.rows.push(story.row.splice(0));
    return;
  }
  if (story.rows.length + story.row.length + story.cell.length > 0) {
    const table = [...story.rows.splice(0), [...story.row.splice(0), story.cell.splice(0)]];
    for (const inTable of tableParagraphs(table)) story.paragraphs.push(inTable);
    paragraph.tight = false;
  }
  if (hasText(paragraph)) story.paragraphs.push(paragraph);
}
