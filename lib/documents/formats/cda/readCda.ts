import { inflateRawSync, unzipSync } from "node:zlib";
import { escapeText } from "entities/escape";
import { InputError } from "../../../errors.ts";
import type { Document, ReadOptions } from "../../document.ts";
import { checkLimit, MAX_UNPACKED_BYTES } from "../../limits.ts";
import { child, children, childText, type XmlElement } from "../../xmlTree.ts";
import { fromBase64 } from "../decodeText.ts";
import { readHtml } from "../html/readHtml.ts";
import { parseCda } from "./parseCda.ts";

/** CDA's narrative block is HTML under other names. Any other element is a `span`. */
const TAGS = new Map([
  ["paragraph", "p"],
  ["list", "ul"],
  ["item", "li"],
  ...["table", "thead", "tbody", "tfoot", "tr", "th", "td", "sub", "sup", "caption"].map(
    (name) => [name, name] as const,
  ),
]);

/** What a clinician reads: the title and narrative of each section, or the embedded body. Coded entries repeat it. */
export async function readCda(file: Buffer, options: ReadOptions): Promise<Document> {
  const root = parseCda(file, options.encoding);
  const body = child(root, "component");
  const embedded = child(child(body, "nonXMLBody"), "text");
  if (embedded) return readBody(embedded, options);
  const sections = sectionsIn(child(body, "structuredBody"), 1);
  if (sections === "") throw new InputError("The CDA document has no narrative: no section of it holds text");
  return readHtml(Buffer.from(sections), "utf-8");
}

function sectionsIn(parent: XmlElement | undefined, level: number): string {
  const sections = children(parent, "component").flatMap((component) => children(component, "section"));
  return sections
    .map((section) => {
      const narrative = children(section, "text").map(asHtml).join("");
      const inner = sectionsIn(section, Math.min(level + 1, 6));
      const title = childText(section, "title") || (child(section, "code")?.attributes.displayName ?? "");
      if (!inner && !/>\s*[^<\s]/.test(narrative)) return "";
      return `<h${level}>${escapeText(title)}</h${level}><div>${narrative}</div>${inner}`;
    })
    .join("");
}

function asHtml({ name, attributes, children: inner, text }: XmlElement): string {
  if (attributes.revised === "delete") return "";
  if (name === "br") return "<br>";
  const content =
    inner
      .map((element, i) => escapeText(text.slice(inner[i - 1]?.offset ?? 0, element.offset)) + asHtml(element))
      .join("") + escapeText(text.slice(inner.at(-1)?.offset ?? 0));
  const tag = name === "list" && attributes.listType === "ordered" ? "ol" : (TAGS.get(name) ?? "span");
  // HTML knows a caption only in a table, and would run any other into the words after it.
  const spaced = name === "caption" || name === "footnote" ? ` ${content} ` : content;
  return `<${tag}${/\bBold\b/.test(attributes.styleCode ?? "") ? ' style="font-weight:bold"' : ""}>${spaced}</${tag}>`;
}

/** The body's own first bytes say what it is, unless it is text or HTML. */
function readBody({ attributes, text }: XmlElement, { readEmbedded }: ReadOptions): Promise<Document> {
  const { mediaType = "text/plain", representation, compression, charset } = attributes;
  if (text.trim() === "") {
    throw new InputError(
      "The CDA document only refers to its body, which is never fetched: send it with the body inside",
    );
  }
  const format = /html/i.test(mediaType) ? "html" : /pdf/i.test(mediaType) ? "pdf" : "text";
  if (representation !== "B64") return readEmbedded({ format, bytes: Buffer.from(text) }, "utf-8");
  const bytes = fromBase64(text, "The CDA document's body");
  return readEmbedded({ format, bytes: compression ? inflated(bytes, compression) : bytes }, charset);
}

function inflated(bytes: Buffer, compression: string): Buffer {
  try {
    return (compression === "DF" ? inflateRawSync : unzipSync)(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
  } catch (error) {
    if (error instanceof RangeError) checkLimit(Infinity, MAX_UNPACKED_BYTES, "bytes once unpacked");
    throw new InputError("The CDA document's body is broken: it is not compressed as it says");
  }
}
