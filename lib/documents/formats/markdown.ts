import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import type { Block, Emphasis, Span } from "../../language/layout.ts";
import { checkListDepth } from "../limits.ts";
import { promoteBoldLines } from "./boldHeadings.ts";

const OPTIONS = { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] };

export function markdownBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  const spanOf = (first: Nodes, last = first): Span => ({
    start: first.position!.start.offset!,
    end: last.position!.end.offset!,
  });

  function emphasisIn(node: Nodes): Emphasis[] {
    if (!("children" in node)) return [];
    const inner = node.children.flatMap(emphasisIn);
    if (node.type !== "strong" && node.type !== "emphasis") return inner;
    return [
      { ...spanOf(node.children[0]!, node.children.at(-1)), style: node.type === "strong" ? "bold" : "italic" },
      ...inner,
    ];
  }

  function visit(node: Nodes, depth: number, opensItem: boolean): void {
    checkListDepth(depth);
    if (node.type === "heading") {
      if (node.children.length === 0) return;
      blocks.push({
        kind: "heading",
        ...spanOf(node.children[0]!, node.children.at(-1)),
        level: node.depth,
        emphasis: emphasisIn(node),
      });
    } else if (node.type === "paragraph" || node.type === "code" || node.type === "html") {
      blocks.push({
        kind: opensItem ? "item" : "paragraph",
        ...spanOf(node),
        level: depth,
        emphasis: emphasisIn(node),
      });
    } else if (node.type === "table") {
      blocks.push({ kind: "table", ...spanOf(node), level: 0, emphasis: [] });
    } else if ("children" in node) {
      const isItem = node.type === "listItem";
      node.children.forEach((child, i) => void visit(child, depth + Number(isItem), isItem && i === 0));
    }
  }

  visit(fromMarkdown(text, OPTIONS), 0, false);
  return promoteBoldLines(text, blocks);
}
