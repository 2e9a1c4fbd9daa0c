import { html } from "hono/html";
import type { StoredDocument, StoredTree } from "../../exports/storedResults.ts";
import { conditionsIn } from "../../guidelines/logic/formula.ts";
import { wordingOf } from "../../guidelines/outline/wording.ts";
import { listVerdicts, type VerdictListing } from "../../store/read/listings.ts";
import { counted, type Html, type PageRequest } from "../page.ts";

const shortened = (words: string, most: number) =>
  [...words].length > most ? `${[...words].slice(0, most - 1).join("")}…` : words;

/** `assets/segmentReview.js` sends what is chosen here. */
export function reviewForm({ text, language }: StoredDocument, { segments, edges }: StoredTree, index: number): Html {
  const node = segments[index]!;
  const parents = edges.filter(({ child }) => child === index).map(({ parent }) => parent);
  const options = segments.map((other, at) => {
    const isBelow = at === index || (other.formula && conditionsIn(other.formula).includes(index));
    if (other.kind !== "condition" || isBelow) return false;
    return html`<option value="${other.id}" ${at === parents[0] && "selected"}>${shortened(wordingOf(text, other), 90)}${other.page && ` (p. ${other.page})`}</option>`;
  });
  return html`<div class="segment-review" data-node="${node.id}" data-start="${node.start}">
    <p class="controls">
      <button type="button" id="confirm-segment">Confirm</button><button type="button" id="reject-segment">Reject</button>
    </p>
    <p class="controls">
      <label>Under <select id="parent"><option value="">No condition</option>${options}</select></label>
      <button type="button" id="move-segment">Move</button>
    </p>
    <p class="controls">
      <label>Its words <textarea id="words" lang="${language}" rows="2" aria-describedby="words-hint">${text.slice(node.start, node.end)}</textarea></label>
      <button type="button" id="change-span">Change its words</button>
      <small id="words-hint">Select the right words in the text below, or type them as they stand there.</small>
    </p>
  </div>`;
}

function deed({ verdict, changes }: VerdictListing): string {
  if (verdict !== "corrected") return verdict;
  return ["span" in changes && "changed the words of", "parent" in changes && "moved"].filter(Boolean).join(" and ");
}

/** The verdicts on a guideline, the latest in view. A reviewer can undo their own. */
export async function verdictList(
  { db, institution, reviewer }: PageRequest,
  guideline: StoredDocument,
): Promise<Html> {
  const [latest, ...earlier] = (await listVerdicts(db.orm, institution, guideline.documentId)).map(
    (
      review,
    ) => html`${review.reviewer} ${deed(review)} “<span lang="${guideline.language}">${shortened(review.text, 60)}</span>”
      ${review.reviewer === reviewer && html`<button type="button" data-undo="${review.reviewId}">Undo</button>`}`,
  );
  return html`<div class="verdicts">
    <p class="refusal" role="alert"></p>
    ${latest && html`<p id="latest-verdict" tabindex="-1">${latest}</p>`}
    ${earlier.length > 0 && html`<details id="earlier-verdicts"><summary>${counted(earlier.length, "earlier verdict")}</summary>${earlier.map((line) => html`<p>${line}</p>`)}</details>`}
  </div>`;
}
