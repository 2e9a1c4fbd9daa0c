import { existsSync, readFileSync } from "node:fs";
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import { packagePath } from "../packagePath.ts";
import type { ModelKind } from "../pipeline/registry/shippedModels.ts";

const PAGES: Record<ModelKind, string> = { notes: "docs/accuracy.md", guidelines: "docs/guidelines.md" };

const textOf = (node: Nodes): string =>
  "value" in node ? node.value : "children" in node ? node.children.map(textOf).join("") : "";

/** The first table of scores in the manual, where each figure stands once, and the paragraph that introduces it. */
export function shippedFigures(kind: ModelKind) {
  const page = PAGES[kind];
  // Container images are often stripped of their packages' docs.
  if (!existsSync(packagePath(page))) return { page, caption: `${page} is not installed.`, headings: [], rows: [] };
  const { children } = fromMarkdown(readFileSync(packagePath(page)), {
    extensions: [gfmTable()],
    mdastExtensions: [gfmTableFromMarkdown()],
  });
  const cellsOf = (node: Nodes) => (node.type === "table" ? node.children.map((row) => row.children.map(textOf)) : []);
  const at = children.findIndex((node) => cellsOf(node).some((row) => row.some((cell) => /^0?\.\d\d/.test(cell))));
  const [headings = [], ...rows] = children.slice(at, at + 1).flatMap(cellsOf);
  const caption = children.slice(0, Math.max(at, 0)).findLast((node) => node.type === "paragraph");
  return { page, caption: caption && textOf(caption), headings, rows };
}
