import { InputError } from "../../../errors.ts";
import type { Document, ReadOptions } from "../../document.ts";
import { child, type XmlElement } from "../../xmlTree.ts";
import { inferLayout } from "../inferLayout.ts";
import { typedMarker } from "../listMarker.ts";
import { assemble, hasText, type Paragraph, type Run, textOf } from "../paragraphs.ts";
import { fromSymbolFont, superscript, symbolFont } from "../symbols.ts";
import { type Cell, tableParagraphs } from "../tables.ts";
import { settleControls } from "./controls.ts";
import { attribute, type Parts, property, readParts } from "./parts.ts";
import { type Cascade, isOn, lookUp, readNumbering, readStyles, valueIn } from "./styles.ts";

interface Definitions {
  styles: ReturnType<typeof readStyles>;
  number: ReturnType<typeof readNumbering>;
  imported: Map<string | undefined, Paragraph[]>;
}

/** Tracked deletions, and the second copy of a text box that Word writes for older versions. */
const UNREAD = new Set(["del", "moveFrom", "Fallback"]);
const SIGNS = new Map([
  ["tab", " "],
  ["ptab", " "],
  ["noBreakHyphen", "-"],
]);
const TWIPS_PER_POINT = 20;

export async function readDocx(file: Buffer, options: ReadOptions): Promise<Document> {
  const { xml: parts, imports } = await readParts(file);
  for (const part of [...parts.values()].flat()) settleControls(part);
  const definitions = {
    styles: readStyles(parts.get("styles")?.[0]),
    number: readNumbering(parts.get("numbering")?.[0]),
    imported: await readImports(imports, options),
  };
  const read = (kind: string) => (parts.get(kind) ?? []).flatMap((part) => paragraphsIn(part, definitions));
  // A letter's header often holds its patient and date. It is read once, however many pages repeat it.
  const once = (kind: string) =>
    [...new Map(read(kind).map((paragraph) => [textOf(paragraph), paragraph])).values()].filter((paragraph) =>
      /\p{L}|\d{4}/u.test(textOf(paragraph)),
    );
  const paragraphs = [
    ...once("header"),
    ...read("document"),
    ...read("footnotes"),
    ...read("endnotes"),
    ...once("footer"),
  ];
  return assemble(inferLayout(paragraphs), []);
}

/** Report generators put the body of a note in as HTML, RTF or text, and leave it to Word to convert. */
async function readImports(imports: Parts["imports"], { readEmbedded }: ReadOptions): Promise<Definitions["imported"]> {
  const imported: Definitions["imported"] = new Map();
  for (const [id, { name, bytes }] of imports) {
    const format = /\.mht(?:ml)?$/i.test(name) ? "mhtml" : /\.x?html?$/i.test(name) ? "html" : "text";
    const { text, blocks } = await readEmbedded({ format, bytes }).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      if (/ is empty/.test(error.message)) return { text: "", blocks: [] };
      throw new InputError(`A part that the DOCX file imports cannot be read. ${error.message}`);
    });
    imported.set(
      id,
      blocks.map(({ kind, level, start, end }) => ({ kind, level, runs: [{ text: text.slice(start, end) }] })),
    );
  }
  return imported;
}

/** The outermost elements of these names, through wrappers such as hyperlinks, content controls and insertions. */
function find(parent: XmlElement, ...names: string[]): XmlElement[] {
  return parent.children.flatMap((element) => {
    if (names.includes(element.name)) return [element];
    return UNREAD.has(element.name) ? [] : find(element, ...names);
  });
}

function paragraphsIn(parent: XmlElement, definitions: Definitions): Paragraph[] {
  return find(parent, "p", "tbl", "altChunk").flatMap((element) => {
    if (element.name === "altChunk") return importedAt(element, definitions);
    if (element.name === "p") return readParagraph(element, definitions);
    const cellsOf = (row: XmlElement): Cell[] => find(row, "tc").map((cell) => paragraphsIn(cell, definitions));
    return tableParagraphs(find(element, "tr").map(cellsOf));
  });
}

function importedAt({ attributes }: XmlElement, { imported }: Definitions): Paragraph[] {
  const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
  const paragraphs = imported.get(id);
  if (!paragraphs) throw new InputError("The DOCX file is broken: a part that it imports is missing");
  // Once is enough, and a small file could otherwise repeat a large part without end.
  imported.set(id, []);
  return paragraphs;
}

function readParagraph(element: XmlElement, definitions: Definitions): Paragraph[] {
  const own = child(element, "pPr");
  const styles = definitions.styles.ofParagraph(property(own, "pStyle"));
  const styleName = property(styles[0], "name") ?? "";
  if (/^toc \d/i.test(styleName)) return [];
  const inherited = styles.map((style) => child(style, "pPr"));
  const item = definitions.number([own, ...inherited]);
  const cascade = [own, item?.properties, ...inherited];
  const rank = headingRank(styleName, cascade);
  const lines = readLines(element, styles, definitions);
  const indent = indentOf(cascade) ?? (item?.depth ?? 0) * 18;

  // The marker is written out as if typed, since only indents show how Word's separate lists nest.
  const marker = item?.marker.trim() ?? "";
  if (marker && hasText({ runs: lines[0]! })) lines[0]!.unshift({ text: typedMarker(marker) });

  const paragraphs: Paragraph[] = rank
    ? [{ kind: "heading", level: rank, runs: lines.flatMap((runs) => [...runs, { text: " " }]) }]
    : lines.map((runs, i) => ({
        kind: "paragraph",
        level: 0,
        runs,
        indent: i > 0 && item ? indent + 18 : indent,
        tight: i > 0 && hasText({ runs: lines[i - 1]! }),
      }));
  return [...paragraphs, ...find(element, "txbxContent").flatMap((box) => paragraphsIn(box, definitions))];
}

function headingRank(styleName: string, cascade: Cascade): number | undefined {
  const outline = Number(valueIn(cascade, "outlineLvl") ?? 9) + 1;
  if (outline >= 1 && outline <= 9) return outline;
  return /^title$/i.test(styleName) ? 1 : Number(/^heading ([1-9])$/i.exec(styleName)?.[1]) || undefined;
}

function indentOf(cascade: Cascade): number | undefined {
  const indent = lookUp(cascade, "ind");
  if (!indent) return undefined;
  const twips = (name: string) => Number(attribute(indent, name)) || 0;
  return (twips("left") + twips("start") - twips("hanging")) / TWIPS_PER_POINT;
}

function readLines(paragraph: XmlElement, paragraphStyles: XmlElement[], { styles }: Definitions): Run[][] {
  const lines: Run[][] = [[]];
  for (const run of find(paragraph, "r")) {
    const own = child(run, "rPr");
    const cascade = [
      own,
      ...[...styles.ofRun(property(own, "rStyle")), ...paragraphStyles].map((style) => child(style, "rPr")),
    ];
    if (["vanish", "strike", "dstrike"].some((look) => isOn(cascade, look))) continue;
    const size = (Number(valueIn(cascade, "sz")) || 20) / 2;
    const type = { bold: isOn(cascade, "b"), italic: isOn(cascade, "i"), underline: isOn(cascade, "u"), size };
    for (const element of run.children) {
      if (element.name === "br" || element.name === "cr") lines.push([]);
      else lines.at(-1)!.push({ ...type, text: textIn(element, cascade) });
    }
  }
  return lines;
}

function textIn(element: XmlElement, cascade: Cascade): string {
  if (element.name === "sym") {
    const sign = String.fromCharCode(Number.parseInt(attribute(element, "char") ?? "", 16));
    return fromSymbolFont(attribute(element, "font") ?? "", sign);
  }
  if (element.name === "shown") return element.text;
  if (element.name !== "t") return SIGNS.get(element.name) ?? "";
  const font = symbolFont(attribute(lookUp(cascade, "rFonts"), "ascii") ?? "");
  const text = font ? fromSymbolFont(font, element.text) : element.text;
  return valueIn(cascade, "vertAlign") === "superscript" ? superscript(text) : text;
}
