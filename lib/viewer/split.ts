import { html } from "hono/html";
import { type Html, href } from "./page.ts";

export interface Panel {
  /** The parameter of the address that names what is chosen. The route of that name gives its `content`. */
  chooses: "event" | "node";
  content: Html | false | undefined;
  /** What stays below it, whatever is chosen. */
  below?: Html;
  label: string;
  /** Nothing is chosen, so a narrow screen keeps its room for the page. */
  isIdle?: boolean;
}

/** A page with a panel beside it, or under it on a narrow screen. */
export function split(main: Html, { chooses, content, below, label, isIdle }: Panel, query: URLSearchParams): Html {
  return html`<div class="split ${chooses === "node" && "even"}">
    <main>${main}</main>
    <aside class="panel ${isIdle && "idle"}" aria-label="${label}" data-chooses="${chooses}" tabindex="-1" ${!content && !below && "hidden"}>
      <a class="close" href="${href("", { [chooses]: null }, query)}">Close</a>
      <div class="choice">${content}</div>${below}
    </aside>
  </div>`;
}

/** Brings back a panel that holds the document's text. It shows only while the panel does not. */
export const REOPEN = html`<button type="button" class="reopen">Show the text</button>`;
