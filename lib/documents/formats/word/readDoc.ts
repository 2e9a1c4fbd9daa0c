import WordExtractor from "word-extractor";
// @ts-expect-error: the package has no types for its inner modules
import AllocationTable from "word-extractor/lib/ole-allocation-table.js";
import { InputError } from "../../../errors.ts";
import type { Document } from "../../document.ts";
import { checkLength } from "../../limits.ts";
import { inferLayout } from "../inferLayout.ts";
import { assemble, type Paragraph } from "../paragraphs.ts";
import { fromSymbolFont } from "../symbols.ts";

// The library follows a chain of sectors that runs in a circle until the process is out of memory.
AllocationTable.prototype.getSecIdChain = function (this: { _table: number[] }, first: number): number[] {
  const chain: number[] = [];
  for (let sector: number | undefined = first; sector !== undefined && sector >= 0; sector = this._table[sector]) {
    if (chain.push(sector) > this._table.length) throw new RangeError("The chain of sectors has no end");
  }
  return chain;
};

/** The library's published types leave out its options. */
type Stories = Record<
  `get${"Headers" | "Body" | "Textboxes" | "Footnotes" | "Endnotes" | "Footers"}`,
  (options: object) => string
>;

const AS_WRITTEN = { filterUnicode: false };
const FORM_FIELD = /FORM(?:CHECKBOX|DROPDOWN)/;

/** Word 97 to 2003. The library gives the text alone, so headings and lists are inferred from it. */
export async function readDoc(file: Buffer): Promise<Document> {
  if (isEncrypted(file)) throw new InputError("The Word file is encrypted: save it without a password");
  // Without their state, the label of every box would count as ticked.
  if (FORM_FIELD.test(file.toString("latin1").replaceAll("\0", ""))) {
    throw new InputError("The .doc file has check boxes or drop-downs, which cannot be read: save it as DOCX or RTF");
  }
  const read: Stories = await new WordExtractor().extract(file).catch(() => {
    throw new InputError("The .doc file is broken, or is not from Word 97 or later: save it as DOCX");
  });
  const once = (text: string) => [...new Set(text.split("\n"))].filter((line) => /\p{L}|\d{4}/u.test(line)).join("\n");
  const text = [
    once(read.getHeaders({ ...AS_WRITTEN, includeFooters: false })),
    read.getBody(AS_WRITTEN),
    read.getTextboxes(AS_WRITTEN),
    read.getFootnotes(AS_WRITTEN),
    read.getEndnotes(AS_WRITTEN),
    once(read.getFooters(AS_WRITTEN)),
  ].join("\n");
  checkLength(text.length);
  const paragraphs = text
    .replaceAll("\x1e", "-")
    .replace(/[\uf020-\uf0ff]/g, (sign) =>
      fromSymbolFont(/[\uf0a8\uf0fd\uf0fe]/.test(sign) ? "Wingdings" : "Symbol", sign),
    )
    .split("\n")
    .map((line): Paragraph => ({ kind: "paragraph", level: 0, runs: [{ text: line }] }));
  return assemble(inferLayout(paragraphs), []);
}

/** Word wraps an encrypted DOCX file in this container too. In its own format, a flag in the header says so. */
function isEncrypted(file: Buffer): boolean {
  for (let at = 512; at + 12 <= file.length; at += 512) {
    if (file.readUInt32LE(at) === 0x00c1a5ec) return (file.readUInt16LE(at + 10) & 0x100) !== 0;
  }
  return file.includes("EncryptedPackage", 0, "utf16le");
}
