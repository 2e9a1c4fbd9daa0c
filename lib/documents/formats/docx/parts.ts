import { buffer } from "node:stream/consumers";

import yauzl from "yauzl";
import { InputError } from "../../../errors.ts";
import { checkLimit, MAX_DOCX_ENTRIES, MAX_UNPACKED_BYTES } from "../../limits.ts";
import { child, parseXml, type XmlElement } from "../../xmlTree.ts";
import { decodeText } from "../decodeText.ts";

const PART = /^word\/(document|styles|numbering|footnotes|endnotes|header|footer)\d*\.xml$/;
/** Word wraps an encrypted document in the container of its older format. */
const COMPOUND_FILE = Buffer.from("d0cf11e0", "hex");

/** The XML parts of a DOCX file that hold text or styles, by kind. Pictures are never unpacked. */
export async function readParts(bytes: Uint8Array): Promise<Map<string, XmlElement[]>> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.subarray(0, 4).equals(COMPOUND_FILE)) {
    const isEncrypted = file.includes("EncryptedPackage", 0, "utf16le");
    throw new InputError(
      isEncrypted
        ? "The DOCX file is encrypted: save it without a password"
        : "The file is in Word's older .doc format: save it as DOCX",
    );
  }
  const parts = new Map<string, XmlElement[]>();
  let unpacked = 0;
  try {
    const zip = await yauzl.fromBufferPromise(file);
    checkLimit(zip.entryCount, MAX_DOCX_ENTRIES, "files inside a DOCX file");
    for await (const entry of zip.eachEntry()) {
      const kind = PART.exec(entry.fileName)?.[1];
      if (!kind) continue;
      // yauzl stops an entry that outgrows the size it declares.
      unpacked += entry.uncompressedSize;
      checkLimit(unpacked, MAX_UNPACKED_BYTES, "bytes once unpacked");
      const root = parsePart(await buffer(await zip.openReadStreamPromise(entry)), entry.fileName);
      parts.set(kind, [...(parts.get(kind) ?? []), root]);
    }
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError("The DOCX file is broken: it is not a whole zip archive");
  }
  if (!parts.has("document")) throw new InputError("The DOCX file is broken: it has no word/document.xml");
  return parts;
}

function parsePart(bytes: Uint8Array, name: string): XmlElement {
  try {
    return parseXml(decodeText(bytes));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`The DOCX file is broken in ${name}. ${error.message}`) : error;
  }
}

export const children = (parent: XmlElement | undefined, name: string) =>
  parent?.children.filter((element) => element.name === name) ?? [];

export const attribute = (element: XmlElement | undefined, name: string) => element?.attributes[`w:${name}`];

/** Most properties are a child element with a `val`. */
export const property = (parent: XmlElement | undefined, name: string) => attribute(child(parent, name), "val");
