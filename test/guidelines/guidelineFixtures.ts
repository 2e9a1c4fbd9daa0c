import { markdownBlocks } from "../../lib/documents/formats/markdown.ts";
import { extractScopeTree } from "../../lib/guidelines/extractScopeTree.ts";
import { decodeGuidelinesModel } from "../../lib/guidelines/guidelinesModel.ts";
import { wordingOf } from "../../lib/guidelines/outline/wording.ts";
import { analysersFor, shippedModelBytes } from "../../lib/pipeline/registry/shippedModels.ts";

const shipped = new Map();

export function modelsFor(language) {
  if (!shipped.has(language))
    shipped.set(language, decodeGuidelinesModel(shippedModelBytes("guidelines", language), language));
  return { ...analysersFor(language), guidelines: shipped.get(language) };
}

/** Markdown with {conditions} and [recommendations] marked inline. */
export function marked(source, language = "en") {
  const segments = [];
  const open = [];
  let text = "";
  for (const character of source) {
    if ("{[".includes(character)) {
      open.push({ kind: character === "{" ? "condition" : "recommendation", start: text.length });
      segments.push(open.at(-1));
    } else if ("}]".includes(character)) open.pop().end = text.length;
    else text += character;
  }
  return { guideline: { text, language, blocks: markdownBlocks(text) }, segments };
}

/** The recommendations of a marked text, each with its words. Unless `given`, the marks are only removed. */
export function recommendationsOf(source, { language = "en", given = false } = {}) {
  const { guideline, segments } = marked(source, language);
  const tree = extractScopeTree(guideline, modelsFor(language), given ? { given: segments } : {});
  return tree.segments
    .filter(({ kind }) => kind === "recommendation")
    .map((node) => ({ ...node, words: wordingOf(guideline.text, node) }));
}
