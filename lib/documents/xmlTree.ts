import { SaxesParser } from "saxes";
import { InputError } from "../errors.ts";
import { checkMarkupDepth } from "./limits.ts";

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
  /** How much of its parent's `text` comes before it. */
  offset: number;
  line: number;
}

/** saxes expands only XML's five entities and opens nothing, so a DOCTYPE reaches nothing outside the file. */
export function parseXml(xml: string): XmlElement {
  const parser = new SaxesParser();
  const top: XmlElement = { name: "", attributes: {}, children: [], text: "", offset: 0, line: 0 };
  const open = [top];
  const addText = (text: string) => {
    open.at(-1)!.text += text;
  };
  parser.on("opentag", ({ name, attributes }) => {
    const place = { offset: open.at(-1)!.text.length, line: parser.line };
    const element = { name: name.slice(name.indexOf(":") + 1), attributes, children: [], text: "", ...place };
    open.at(-1)!.children.push(element);
    checkMarkupDepth(open.push(element) - 1);
  });
  parser.on("closetag", () => open.pop());
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("error", ({ message }) => {
    // The parser's own message can quote the file.
    const cause = message.includes("entity") ? "uses an entity that XML itself does not define" : "is not well formed";
    throw new InputError(`The XML ${cause} at line ${parser.line}, column ${parser.column}`);
  });
  // Nothing may stand before a declaration, but the lines that do still count.
  const declared = xml.trimStart();
  parser.line += xml.slice(0, xml.length - declared.length).split("\n").length - 1;
  parser.write(declared).close();
  return top.children[0]!;
}

export function child(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return element?.children.find((candidate) => candidate.name === name);
}

export function children(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((element) => element.name === name) ?? [];
}

export function childText(element: XmlElement | undefined, name: string): string {
  return child(element, name)?.text.trim() ?? "";
}
