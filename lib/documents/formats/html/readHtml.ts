import { getEncoding } from "encoding-sniffer/sniffer";
import { type DefaultTreeAdapterTypes as Dom, defaultTreeAdapter, parse } from "parse5";
import type { Document } from "../../document.ts";
import { checkLimit, checkListDepth, checkMarkupDepth, MAX_ATTRIBUTES, MAX_ELEMENTS } from "../../limits.ts";
import { decodeText } from "../decodeText.ts";
import { inferLayout } from "../inferLayout.ts";
import { assemble, hasText, type Paragraph, type Run } from "../paragraphs.ts";
import { fromSymbolFont, superscript, symbolFont } from "../symbols.ts";
import { tableParagraphs } from "../tables.ts";
import { attribute } from "./elements.ts";
import { settleForms } from "./forms.ts";

const words = (list: string) => new Set(list.split(" "));

const UNREAD = words(
  "head script style noscript template nav svg canvas iframe object button datalist dialog audio video",
);
const UNREAD_ROLES = words("navigation banner contentinfo search menu menubar dialog doc-toc doc-bibliography");
const UNREAD_NAMES =
  /^(?:nav|navbar|navigation|menu|breadcrumbs?|toc|skip-?link|cookie-?(?:banner|notice|consent)|sr-only|visually-?hidden)$/i;
const FRAMES = words("header footer aside");
const BLOCKS = words(
  "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form " +
    "header hr legend main ol p pre section summary ul",
);

/** What the elements around a node make of its text. */
interface Context {
  type: Omit<Run, "text">;
  depth: number;
  heading?: number;
  isRaised?: boolean;
  keepsLines?: boolean;
  /** A font that holds signs in the place of letters. */
  symbols?: string;
}

export function readHtml(bytes: Uint8Array, encoding?: string): Document {
  const declared = encoding ?? getEncoding(bytes, { defaultEncoding: "utf-8" });
  const page = parseWithinLimits(decodeText(bytes, declared));
  settleForms(page);
  return assemble(inferLayout(paragraphsOf(page, { type: {}, depth: 0 })), []);
}

/** The standard's parsing algorithm is quadratic in the depth of elements and in the attributes of a tag. */
function parseWithinLimits(html: string): Dom.Document {
  for (const [tag] of html.matchAll(/<\/?[a-z][^>]*/gi)) {
    if (tag.length <= MAX_ATTRIBUTES) continue;
    checkLimit(tag.replace(/"[^"]*"|'[^']*'/g, " ").split(/[\s/]+/).length, MAX_ATTRIBUTES, "attributes in a tag");
  }
  let depth = 0;
  let elements = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush: () => checkMarkupDepth(++depth),
    onItemPop: () => void depth--,
    createElement(...details) {
      checkLimit(++elements, MAX_ELEMENTS, "elements");
      return defaultTreeAdapter.createElement(...details);
    },
  };
  return parse(html, { treeAdapter });
}

function childrenNamed(parent: Dom.Element, ...names: string[]): Dom.Element[] {
  return parent.childNodes.filter(
    (node): node is Dom.Element => names.includes(node.nodeName) && isRead(node as Dom.Element),
  );
}

function isRead(element: Dom.Element): boolean {
  if (UNREAD.has(element.tagName) || UNREAD_ROLES.has(attribute(element, "role") ?? "")) return false;
  if (element.tagName === "html" || element.tagName === "body") return true;
  const names = `${attribute(element, "id") ?? ""} ${attribute(element, "class") ?? ""}`.split(" ");
  const isHidden =
    attribute(element, "hidden") !== undefined || /display:\s*none/i.test(attribute(element, "style") ?? "");
  // A letter's header holds its date. A site's holds links.
  const isSiteFrame = FRAMES.has(element.tagName) && countLinks(element) >= 3;
  return !isHidden && !isSiteFrame && !names.some((name) => UNREAD_NAMES.test(name));
}

function countLinks(element: Dom.Element): number {
  const inner = element.childNodes.filter(defaultTreeAdapter.isElementNode);
  return inner.reduce((sum, child) => sum + countLinks(child), Number(element.tagName === "a"));
}

function inside(element: Dom.Element, context: Context): Context {
  const tag = element.tagName;
  const style = attribute(element, "style") ?? "";
  const type = { ...context.type };
  if (tag === "b" || tag === "strong") type.bold = true;
  if (style.includes("font-weight")) type.bold = /font-weight:\s*(?:bold|[6-9]00)/.test(style);
  if (tag === "i" || tag === "em" || /font-style:\s*italic/.test(style)) type.italic = true;
  if (tag === "u" || /text-decoration:\s*underline/.test(style)) type.underline = true;
  const font = /font-family:\s*["']?([^;,"']+)/i.exec(style)?.[1] ?? attribute(element, "face");
  return {
    type,
    symbols: font === undefined ? context.symbols : symbolFont(font),
    depth: context.depth + Number(tag === "li"),
    heading: /^h[1-6]$/.test(tag) ? Number(tag[1]) : context.heading,
    isRaised: context.isRaised || tag === "sup",
    keepsLines: context.keepsLines || tag === "pre" || /white-space:\s*pre/.test(style),
  };
}

function paragraphsOf(root: Dom.ParentNode, outermost: Context): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let runs: Run[] = [];
  let marker: string | undefined;
  let tight = false;

  function endParagraph({ heading, depth }: Context, atLineBreak = false): void {
    const isFilled = hasText({ runs });
    if (isFilled) {
      const kind = heading ? "heading" : marker ? "item" : "paragraph";
      paragraphs.push({ kind, level: heading ?? depth, runs, marker, tight });
      marker = undefined;
    }
    runs = [];
    tight = atLineBreak && isFilled;
  }

  function addText(written: string, context: Context): void {
    const value = context.symbols ? fromSymbolFont(context.symbols, written) : written;
    for (const [i, line] of (context.keepsLines ? value.split("\n") : [value]).entries()) {
      if (i > 0) endParagraph(context, true);
      runs.push({ ...context.type, text: context.isRaised ? superscript(line) : line });
    }
  }

  function addTable(table: Dom.Element, context: Context): void {
    for (const caption of childrenNamed(table, "caption")) visit(caption, context);
    const rows = childrenNamed(table, "thead", "tbody", "tfoot").flatMap((group) => childrenNamed(group, "tr"));
    const cells = rows.map((row) =>
      childrenNamed(row, "td", "th").map((cell) => paragraphsOf(cell, inside(cell, context))),
    );
    for (const paragraph of tableParagraphs(cells)) paragraphs.push(paragraph);
  }

  function visitChildren(parent: Dom.ParentNode, context: Context): void {
    let number =
      parent.nodeName === "ol" ? Number.parseInt(attribute(parent as Dom.Element, "start") ?? "", 10) || 1 : 0;
    const isList = parent.nodeName === "ol" || parent.nodeName === "ul";
    for (const node of parent.childNodes) {
      if (defaultTreeAdapter.isTextNode(node)) addText(node.value, context);
      if (!defaultTreeAdapter.isElementNode(node) || !isRead(node)) continue;
      // Editors often put a nested list beside its item, not inside it.
      const isNested = isList && (node.tagName === "ol" || node.tagName === "ul");
      const itemMarker = node.tagName !== "li" ? undefined : number > 0 ? `${number++}.` : "-";
      visit(node, isNested ? { ...context, depth: context.depth + 1 } : context, itemMarker);
    }
  }

  function visit(element: Dom.Element, context: Context, itemMarker?: string): void {
    const tag = element.tagName;
    const inner = inside(element, context);
    const isBlock = BLOCKS.has(tag) || tag === "table" || tag === "li" || inner.heading !== context.heading;
    checkListDepth(inner.depth);
    if (isBlock) endParagraph(context);
    marker = itemMarker ?? marker;
    if (tag === "br" && context.heading) addText(" ", context);
    else if (tag === "br") endParagraph(context, true);
    else if (tag === "table") addTable(element, inner);
    else visitChildren(element, inner);
    if (isBlock) endParagraph(inner);
    if (itemMarker) marker = undefined;
  }

  visitChildren(root, outermost);
  endParagraph(outermost);
  return paragraphs;
}
