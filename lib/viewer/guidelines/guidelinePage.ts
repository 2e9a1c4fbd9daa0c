import { html } from "hono/html";
import type { StoredDocument } from "../../exports/storedResults.ts";
import { storedTrees } from "../../pipeline/export/resultsFromRows.ts";
import { markedText } from "../markedText.ts";
import { counted, hiddenFields, href, NO_ADVICE, type Page, type PageRequest, warningList } from "../page.ts";
import { REOPEN, split } from "../split.ts";
import { drawTree } from "./drawTree.ts";
import { describeNode } from "./nodePanel.ts";
import { verdictList } from "./segmentReview.ts";

/** The scope tree beside the text. Each node links to its words, and its words link back. */
export async function guidelinePage(request: PageRequest, guideline: StoredDocument): Promise<Page> {
  const { db, query, reviewer } = request;
  const { name, text, language, warnings, labels } = guideline;
  const tree = (await storedTrees(db.orm, [guideline]))[0]!;
  const address = href("", { node: null }, query);
  const marks = tree.segments.map(({ id, kind, start, end }, segment) => ({
    start,
    end,
    classes: `${kind} of-${id}${id === query.get("node") ? " chosen" : ""}`,
    id: `text-${segment}`,
    // A reviewer selects words, which cannot be done in a link.
    href: reviewer ? undefined : `${address}&node=${id}#node-${segment}`,
  }));
  const recommendations = tree.segments.filter(({ kind }) => kind === "recommendation").length;
  const main = html`<h1><bdi>${name}</bdi> <small>${counted(recommendations, "recommendation")}${labels && ", corrected"}</small></h1>
    <p class="hint">A recommendation (→) applies when every condition (◆) or group above it holds. Click one to find its words${reviewer && " and to review it"}. ${NO_ADVICE}</p>
    ${tree.population && html`<p>For: <span lang="${language}">${tree.population.text}</span></p>`}
    ${warningList(warnings)}
    <form class="controls">
      ${hiddenFields(query, "id", "node")}
      <input type="search" name="find" value="${query.get("find")}" placeholder="Find in the tree" aria-label="Find in the tree">
      <button>Find</button>
      ${query.get("find") && html`<a href="${href("", { find: null }, query)}">Reset</a>`}
      <button type="button" data-unfold="true">Unfold all</button><button type="button" data-unfold="false">Fold all</button>
      ${REOPEN}
    </form>
    ${drawTree(guideline, tree, query)}`;
  const content = describeNode(request, guideline, tree);
  const below = html`${reviewer && (await verdictList(request, guideline))}
    <div class="source" lang="${language}" tabindex="0">${markedText(text, marks)}</div>`;
  return {
    title: name,
    tab: "Guidelines",
    assets: ["guideline.css", "guideline.js", ...(reviewer ? ["segmentReview.js"] : [])],
    body: split(main, { chooses: "node", content, below, label: "The guideline’s text", isIdle: !content }, query),
  };
}
