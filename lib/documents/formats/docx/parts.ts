import { buffer } from "node:stream/consumers";
import { SaxesParser } from "saxes";
import yauzl from "yauzl";
import { InputError } from "../../../errors.ts";
import { checkLimit, checkMarkupDepth, MAX_DOCX_ENTRIES, MAX_UNPACKED_BYTES } from "../../limits.ts";
import { decodeText } from "../decodeText.ts";

/** Names are without their prefix: "p" for "w:p". */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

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
      const root = parseXml(decodeText(await buffer(await zip.openReadStreamPromise(entry))));
      parts.set(kind, [...(parts.get(kind) ?? []), root]);
    }
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError("The DOCX file is broken: it is not a whole zip archive of well-formed XML");
  }
  if (!parts.has("document")) throw new InputError("The DOCX file is broken: it has no word/document.xml");
  return parts;
}

function parseXml(xml: string): XmlElement {
  const open: XmlElement[] = [{ name: "", attributes: {}, children: [], text: "" }];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    const element = { name: name.slice(name.indexOf(":") + 1), attributes, children: [], text: "" };
    open.at(-1)!.children.push(element);
    checkMarkupDepth(open.push(element));
  });
  parser.on("text", (text) => {
    open.at(-1)!.text += text;
  });
  parser.on("closetag", () => open.pop());
  parser.write(xml).close();
  return open[0]!.children[0]!;
}

export const child = (parent: XmlElement | undefined, name: string) =>
  parent?.children.find((element) => element.name === name);

export const children = (parent: XmlElement | undefined, name: string) =>
  parent?.children.filter((element) => element.name === name) ?? [];

export const attribute = (element: XmlElement | undefined, name: string) => element?.attributes[`w:${name}`];

/** Most properties are a child element with a `val`. */
export const property = (parent: XmlElement | undefined, name: string) => attribute(child(parent, name), "val");
