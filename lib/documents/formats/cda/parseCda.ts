import { isUtf8 } from "node:buffer";
import { InputError } from "../../../errors.ts";
import { parseXml, type XmlElement } from "../../xmlTree.ts";
import { decodeText } from "../decodeText.ts";

/** The root of an HL7 Clinical Document Architecture file. The encoding that it declares outweighs `encoding`. */
export function parseCda(file: Buffer, encoding?: string): XmlElement {
  const declared = /^\s*<\?xml[^>]*encoding=["'](?!utf-?(?:8|16))([\w.:-]+)/i.exec(
    file.toString("latin1", 0, 200),
  )?.[1];
  // A feed or a table that carries the document has often turned it into UTF-8, whatever it declares.
  const root = parseXml(decodeText(file, isUtf8(file) ? "utf-8" : (declared ?? encoding)));
  if (root.name !== "ClinicalDocument") {
    throw new InputError("XML is supported only as a CDA document, or as Anafora or XMI labels");
  }
  return root;
}
