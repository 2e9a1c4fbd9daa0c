import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import type { Block, Emphasis, Span } from "../../language/text/layout.ts";
import type { Document } from "../document.ts";
import { checkListDepth } from "../limits.ts";
import { promoteBoldLines } from "./boldHeadings.ts";
import { markdownParts } from "./markdownParts.ts";

const OPTIONS = { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] };

/** The layout of Markdown, with offsets into `text` as it is. */
export function markdownBlocks(text: string): Block[] {
  const blocks = markdownParts(text).flatMap(({ source, start }) =>
    blocksOf(fromMarkdown(source, OPTIONS), start, 0, false),
  );
  return promoteBoldLines(text, blocks);
}

const STRUCK = /(?<![~\\])~~(?![\s~])(?:[^~]|~(?!~)){1,2000}(?<![\s~])~~(?!~)|<(del|s|strike)>[^<]{1,2000}<\/\1>/gi;

/** Spaces take the place of what is struck out, so that offsets stay those of the file. */
export function withoutStruckText({ text, blocks, warnings }: Document): Document {
  const blanked = text.replace(STRUCK, (words) => (/\n\s*\n/.test(words) ? words : words.replace(/[^\r\n]/g, " ")));
  return { text: blanked, blocks: blocks.filter(({ start, end }) => blanked.slice(start, end).trim()), warnings };
}

function blocksOf(node: Nodes, offset: number, depth: number, opensItem: boolean): Block[] {
  checkListDepth(depth);
  switch (node.type) {
    case "heading":
      if (node.children.length === 0) return [];
      return [
        { kind: "heading", ...spanOf(node.children, offset), level: node.depth, emphasis: emphasisIn(node, offset) },
      ];
    case "paragraph":
    case "code":
    case "html":
      return [
        {
          kind: opensItem ? "item" : "paragraph",
          ...spanOf([node], offset),
          level: depth,
          emphasis: emphasisIn(node, offset),
        },
      ];
    case "table":
      return [{ kind: "table", ...spanOf([node], offset), level: 0, emphasis: [] }];
    case "listItem":
      return node.children.flatMap((child, i) => blocksOf(child, offset, depth + 1, i === 0));
    default:
      return "children" in node ? node.children.flatMap((child) => blocksOf(child, offset, depth, false)) : [];
  }
}

function spanOf(nodes: Nodes[], offset: number): Span {
  return { start: offset + nodes[0]!.position!.start.offset!, end: offset + nodes.at(-1)!.position!.end.offset! };
}

function emphasisIn(node: Nodes, offset: number): Emphasis[] {
  if (!("children" in node)) return [];
  const inner = node.children.flatMap((child) => emphasisIn(child, offset));
  if (node.type !== "strong" && node.type !== "emphasis") return inner;
  return [{ ...spanOf(node.children, offset), style: node.type === "strong" ? "bold" : "italic" }, ...inner];
}
