import { html } from "hono/html";
import { groupBy } from "../../collections.ts";
import type { StoredDocument } from "../../exports/storedResults.ts";
import { wordingOf } from "../../guidelines/outline/wording.ts";
import { type Branch, nestScopes } from "../../guidelines/scope/nestScopes.ts";
import { storedTrees } from "../../pipeline/export/resultsFromRows.ts";
import { listGuidelines } from "../../store/read/listings.ts";
import { markedText } from "../markedText.ts";
import { counted, type Html, href, type Page, type PageRequest, paged, table, warningList } from "../page.ts";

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
  const edgesTo = groupBy(tree.edges, (edge) => edge.child);
  const wordsOf = (segment: number) => wordingOf(text, tree.segments[segment]!);
  const drawn = new Set<number>();

  function node(segment: number, word: string): Html {
    const { kind, leadIn, grade, page } = tree.segments[segment]!;
    const reasons = (edgesTo.get(segment) ?? []).map(
      ({ parent, reason, score }) =>
        html`<p>Under “${wordsOf(parent)}”${score !== null && `, score ${score.toFixed(1)}`}<code>${reason}</code></p>`,
    );
    // A condition that is also one of several alternatives is drawn twice.
    const anchor = !drawn.has(segment) && html`<span id="node-${segment}"></span>`;
    drawn.add(segment);
    return html`<div class="node ${kind}">
      ${anchor}<span class="word">${word}</span>
      <div>
        <a href="#text-${segment}" lang="${language}">${kind === "recommendation" && leadIn && html`<i>${leadIn}</i> `}${wordsOf(segment)}</a>
        ${grade && html`<span class="tag">${grade}</span>`} ${page && html`<small>p. ${page}</small>`}
        ${reasons.length > 0 && html`<details><summary>why</summary>${reasons}</details>`}
      </div>
    </div>`;
  }

  function branches(members: Branch["members"]): Html {
    const items = members.map((member) =>
      typeof member === "number"
        ? html`<li>${node(member, "→")}</li>`
        : html`<li>
            ${member.conditions.map((condition, index) => node(condition, index === 0 ? "◆" : "or"))}
            ${member.logic && html`<p class="hint">In full: ${member.logic}</p>`}
            ${branches(member.members)}
          </li>`,
    );
    return html`<ul class="tree">${items}</ul>`;
  }

  const nested = branches(nestScopes(tree));
  const idle = [...tree.segments.keys()].filter((segment) => !drawn.has(segment));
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
        <p class="hint">A recommendation (→) applies when every condition (◆) above it holds. Click one to find its words.</p>
        ${warningList(warnings)}${nested}
        ${idle.length > 0 && html`<h2>Conditions that govern no recommendation</h2>${idle.map((segment) => node(segment, "◆"))}`}
      </main>
      <aside><div class="source" lang="${language}">${markedText(text, marks)}</div></aside>
    </div>`,
  };
}
