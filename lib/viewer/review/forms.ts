import { html } from "hono/html";
import { STATUSES, statusOf } from "../../pipeline/review/index.ts";
import type { Mention } from "../../store/read/cohorts/mentions.ts";
import { DOMAINS } from "../../terminology/domains.ts";
import { options } from "../cohorts/searchForm.ts";
import type { Html } from "../page.ts";

/** The attributes that bind a key to a control. The script presses or focuses whatever has them. */
export const key = (name: string) => html`data-key="${name}" aria-keyshortcuts="${name}"`;
export const keycap = (name: string) => html`<kbd aria-hidden="true">${name}</kbd>`;

/** As it would be typed, and no more exact than it is known. */
function typedDate({ bestDate, datePrecision }: Mention): string | undefined {
  return bestDate?.slice(0, datePrecision === "year" ? 4 : datePrecision === "month" ? 7 : 10);
}

/** A mention's fields as they stand, or for a new one empty. Only what is changed is sent. */
function fields(mention?: Mention): Html {
  const label = (name: string, words: string, letter: string) =>
    html`<label for="${mention ? "" : "missed-"}${name}">${words} ${mention && keycap(letter)}</label>`;
  const named = (name: string, letter: string) =>
    html`id="${mention ? "" : "missed-"}${name}" name="${name}" ${mention && key(letter)}`;
  const asRead = "as the note reads";
  const blank = (words: string) => html`<option value="" selected>${words}</option>`;
  return html`${label("concept", "Concept", "c")}
    <span class="term"><input ${named("concept", "c")} value="${mention?.conceptName}" placeholder="${mention ? "uncoded" : asRead}" data-concept="one" autocomplete="off" spellcheck="false"></span>
    ${label("status", "Status", "s")}
    <select ${named("status", "s")}>${!mention && blank(asRead)}${options(STATUSES, mention && statusOf(mention))}</select>
    ${label("date", "Date", "d")}
    <input ${named("date", "d")} value="${mention && typedDate(mention)}" placeholder="YYYY-MM-DD, or a year" autocomplete="off">
    ${mention?.dateBasis === "document" && html`<small>This is only the date of the note.</small>`}
    ${label("domain", "Type", "t")}
    <select ${named("domain", "t")}>${!mention?.domain && blank(mention ? "no fact" : asRead)}${options(DOMAINS, mention?.domain)}</select>`;
}

export function verdictForm(mention: Mention): Html {
  return html`<form class="verdict" data-event="${mention.eventId}" data-start="${mention.startOffset}" aria-label="Verdict">
    <div class="entries">
      ${mention.amount && html`<span>Amount</span><b>${mention.amount}</b>`}
      ${fields(mention)}
    </div>
    <div class="actions unchanged">
      <button type="button" class="primary" data-verdict="confirmed" ${key("y")}>Confirm ${keycap("y")}</button>
      <button type="button" data-verdict="rejected" ${key("n")}>Reject ${keycap("n")}</button>
    </div>
    <div class="actions changed" hidden>
      <button class="primary">Save ${keycap("Enter")}</button>
      <button type="reset">Cancel ${keycap("Esc")}</button>
    </div>
  </form>`;
}

export function missedForm(documentId: string): Html {
  return html`<form class="missed" data-document="${documentId}" aria-label="Missed fact" hidden>
    <h2>Mark a missed fact</h2>
    <div class="entries">
      <label for="missed-words">Words</label>
      <input id="missed-words" name="words" aria-describedby="missed-match" autocomplete="off" spellcheck="false">
      <small id="missed-match" role="status"></small>
      ${fields()}
    </div>
    <div class="actions">
      <button class="primary">Add the fact ${keycap("Enter")}</button>
      <button type="reset">Cancel ${keycap("Esc")}</button>
    </div>
  </form>`;
}
