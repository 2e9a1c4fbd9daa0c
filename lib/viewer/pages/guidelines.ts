import { html } from "hono/html";
import type { StoredDocument } from "../../exports/storedResults.ts";
import { storedTrees } from "../../pipeline/export/resultsFromRows.ts";
import { listGuidelines } from "../../store/read/listings.ts";
import { markedText } from "../markedText.ts";
import { counted, href, type Page, type PageRequest, paged, table, warningList } from "../page.ts";
import { drawTree } from "./guidelineTree.ts";

export async function guidelinesPage({ db, institution, query }: PageRequest): Promise<Page> {
  const { rows, pager } = await paged(query, 100, (slice) => listGuidelines(db.orm, institution, slice));
  const list = table(
    ["Guideline", "Batch", "Language", "Recommendations"],
    rows.map(({ documentId, name, batch, language, recommendations }) => [
      html`<a href="${href("/document", { id: documentId })}">${name}</a>`,
      batch,
      language,
      recommendations,
    ]),
  );
  const none = html`<p class="empty">No guidelines yet. Add one with <code>chronoscope ingest --kind guidelines PATH</code>.</p>`;
  return {
    title: "Guidelines",
    tab: "Guidelines",
    body: html`<main><h1>Guidelines</h1>${rows.length > 0 ? list : none}${pager}</main>`,
  };
}

/** The scope tree beside the text. Each node links to its words, and its words link back. */
export async function guidelinePage({ db }: PageRequest, guideline: StoredDocument): Promise<Page> {
  const { name, text, language, warnings, labels } = guideline;
  const tree = (await storedTrees(db.orm, [guideline]))[0]!;
  const marks = tree.segments.map(({ kind, start, end }, segment) => ({
    start,
    end,
    classes: kind,
    id: `text-${segment}`,
    href: `#node-${segment}`,
  }));
  const recommendations = tree.segments.filter(({ kind }) => kind === "recommendation").length;
  return {
    title: name,
    tab: "Guidelines",
    body: html`<div class="split even">
      <main>
        <h1><bdi>${name}</bdi> <small>${counted(recommendations, "recommendation")}${labels && ", corrected"}</small></h1>
        <p class="hint">A recommendation (→) applies when every condition (◆) or group above it holds. Click one to find its words.</p>
        <p class="hint">Matching these recommendations with patients is for audit and for finding patients to review. It is no advice on a patient’s care.</p>
        ${tree.population && html`<p>For: <span lang="${language}">${tree.population.text}</span></p>`}
        ${warningList(warnings)}${drawTree(guideline, tree)}
      </main>
      <aside><div class="source" lang="${language}">${markedText(text, marks)}</div></aside>
    </div>`,
  };
}
