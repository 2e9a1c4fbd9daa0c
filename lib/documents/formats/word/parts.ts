import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import { InputError } from "../../../errors.ts";
import { checkLimit, MAX_DOCX_ENTRIES, MAX_UNPACKED_BYTES } from "../../limits.ts";
import { child, parseXml, type XmlElement } from "../../xmlTree.ts";
import { decodeText } from "../decodeText.ts";

const PART =
  /^word\/(?:_rels\/(?=document\d*\.xml\.rels$)|(document|styles|numbering|footnotes|endnotes|header|footer)\d*\.xml$)/;

export interface Parts {
  /** The XML that holds text or styles, by kind. */
  xml: Map<string, XmlElement[]>;
  /** The files of other formats that `altChunk` elements import, by their id. */
  imports: Map<string | undefined, { name: string; bytes: Buffer }>;
}

/** Pictures are never unpacked. */
export async function readParts(file: Buffer): Promise<Parts> {
  const parts: Parts = { xml: new Map(), imports: new Map() };
  let unpacked = 0;
  try {
    const zip = await yauzl.fromBufferPromise(file);
    checkLimit(zip.entryCount, MAX_DOCX_ENTRIES, "files inside a DOCX file");
    const entries = new Map<string, yauzl.Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
    const unpack = async (entry: yauzl.Entry) => {
      // yauzl stops an entry that outgrows the size it declares.
      unpacked += entry.uncompressedSize;
      checkLimit(unpacked, MAX_UNPACKED_BYTES, "bytes once unpacked");
      return buffer(await zip.openReadStreamPromise(entry));
    };
    for (const [name, entry] of entries) {
      const match = PART.exec(name);
      const kind = match && (match[1] ?? "relationships");
      if (kind) parts.xml.set(kind, [...(parts.xml.get(kind) ?? []), parsePart(await unpack(entry), name)]);
    }
    for (const { attributes } of parts.xml.get("relationships")?.[0]?.children ?? []) {
      const name = posix.resolve("/word", attributes.Target ?? "").slice(1);
      const entry = /\/aFChunk$/i.test(attributes.Type ?? "") && entries.get(name);
      if (entry) parts.imports.set(attributes.Id, { name, bytes: await unpack(entry) });
    }
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError("The DOCX file is broken: it is not a whole zip archive");
  }
  if (!parts.xml.has("document")) throw new InputError("The DOCX file is broken: it has no word/document.xml");
  return parts;
}

function parsePart(bytes: Uint8Array, name: string): XmlElement {
  try {
    return parseXml(decodeText(bytes));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`The DOCX file is broken in ${name}. ${error.message}`) : error;
  }
}

export const attribute = (element: XmlElement | undefined, name: string) => element?.attributes[`w:${name}`];

/** Most properties are a child element with a `val`. */
export const property = (parent: XmlElement | undefined, name: string) => attribute(child(parent, name), "val");
