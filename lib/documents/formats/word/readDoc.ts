// @ts-expect-error: the package has no types
import BufferReader from "word-extractor/lib/buffer-reader.js";
// @ts-expect-error: as above
import AllocationTable from "word-extractor/lib/ole-allocation-table.js";
// @ts-expect-error: as above
import OleExtractor from "word-extractor/lib/word-ole-extractor.js";
import { InputError } from "../../../errors.ts";
import type { Document } from "../../document.ts";
import { checkLength } from "../../limits.ts";
import { inferLayout } from "../inferLayout.ts";
import { assemble, type Paragraph } from "../paragraphs.ts";
import { fromSymbolFont } from "../symbols.ts";
import { type Piece, settleRuns } from "./docRuns.ts";

// The library follows a chain of sectors that runs in a circle until the process is out of memory.
AllocationTable.prototype.getSecIdChain = function (this: { _table: number[] }, first: number): number[] {
  const chain: number[] = [];
  for (let sector: number | undefined = first; sector !== undefined && sector >= 0; sector = this._table[sector]) {
    if (chain.push(sector) > this._table.length) throw new RangeError("The chain of sectors has no end");
  }
  return chain;
};

type Stories = Record<
  `get${"Headers" | "Body" | "Textboxes" | "Footnotes" | "Endnotes" | "Footers"}`,
  (options: object) => string
>;

const AS_WRITTEN = { filterUnicode: false };

/** The library heeds only deletions, and takes other formatting, such as spaced letters, for one. */
class RunExtractor extends OleExtractor {
  declare _pieces: Piece[];
  declare extract: (reader: object) => Promise<Stories>;
  data: Buffer = Buffer.alloc(0);
  withValues: ReturnType<typeof settleRuns>;

  async extractWordDocument(container: { stream(name: string): object }, main: Buffer): Promise<Stories> {
    this.data = await super.streamBuffer(container.stream("Data"));
    return super.extractWordDocument(container, main);
  }

  writeCharacterProperties(main: Buffer, table: Buffer): void {
    this.withValues = settleRuns(this._pieces, { main, table, data: this.data });
  }
}

/** Word 97 to 2003. The library gives the text alone, so headings and lists are inferred from it. */
export async function readDoc(file: Buffer): Promise<Document> {
  if (isEncrypted(file)) throw new InputError("The Word file is encrypted: save it without a password");
  const extractor = new RunExtractor();
  const read = await extractor.extract(new BufferReader(file)).catch(() => {
    throw new InputError("The .doc file is broken, or is not from Word 97 or later: save it as DOCX");
  });
  // Without their state, the label of every box would count as ticked.
  if (!extractor.withValues) {
    throw new InputError("The .doc file has check boxes or drop-downs that cannot be read: save it as DOCX or RTF");
  }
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
  const paragraphs = extractor
    .withValues(text)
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
