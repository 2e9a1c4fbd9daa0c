import { html } from "hono/html";
import type { StoredDocument, StoredTree } from "../../exports/storedResults.ts";
import { foldFormula } from "../../guidelines/logic/formula.ts";
import { wordingOf } from "../../guidelines/outline/wording.ts";
import { storedTrees } from "../../pipeline/export/resultsFromRows.ts";
import { storedDocuments } from "../../store/read/storedDocuments.ts";
import { type Html, href, idIn, type PageRequest } from "../page.ts";
import { reviewForm } from "./segmentReview.ts";

export async function nodePanel(request: PageRequest): Promise<Html | undefined> {
  const { db, institution, query } = request;
  const documentId = idIn(query, "id");
  const [guideline] = documentId ? await storedDocuments(db.orm, { institution, documentId, kind: "guidelines" }) : [];
  return guideline && describeNode(request, guideline, (await storedTrees(db.orm, [guideline]))[0]!);
}

/** The node that the query names, with the trail of all that stands above it. */
export function describeNode(
  { query, reviewer }: PageRequest,
  guideline: StoredDocument,
  tree: StoredTree,
): Html | undefined {
  const index = tree.segments.findIndex(({ id }) => id === query.get("node"));
  if (index < 0) return undefined;
  const { kind, formula, section, verdict } = tree.segments[index]!;
  const joined = (word: string) => (parts: Html[]) =>
    html`(${parts.map((part, at) => [at > 0 && html` <b lang="en">${word}</b> `, part])})`;
  const tests = formula ? ("and" in formula ? formula.and : [formula]) : [];
  const trail = tests.map((test) =>
    foldFormula<number, Html>(test, {
      and: joined("and"),
      or: joined("or"),
      not: (part) => html`<b lang="en">not</b> ${part}`,
      condition: (at) =>
        html`<a href="${href("", { node: tree.segments[at]!.id }, query)}">${wordingOf(guideline.text, tree.segments[at]!)}</a>`,
    }),
  );
  return html`<h2>${kind === "condition" ? "Condition" : "Recommendation"} ${verdict && html`<span class="tag done">${verdict}</span>`}
      <small lang="${guideline.language}">${section}</small></h2>
    ${
      trail.length > 0
        ? html`<ol class="trail" aria-label="The conditions above it" lang="${guideline.language}">${trail.map((step) => html`<li>${step}</li>`)}</ol>`
        : html`<p class="hint">No condition stands above it.</p>`
    }
    ${reviewer && reviewForm(guideline, tree, index)}`;
}
