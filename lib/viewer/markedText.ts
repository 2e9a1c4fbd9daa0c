import { html, raw } from "hono/html";
import type { Span } from "../language/text/layout.ts";
import type { Html } from "./page.ts";

export interface Mark extends Span {
  classes: string;
  id?: string;
  href?: string;
}

/** The text with its marks, which may nest or cross. Where several are links, the one that starts last is followed. */
export function markedText(text: string, marks: Mark[]): (Html | string)[] {
  const waiting = marks.toSorted((a, b) => b.start - a.start || a.end - b.end);
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  let open: Mark[] = [];
  return cuts.slice(0, -1).map((start, index) => {
    open = open.filter(({ end }) => end > start);
    const anchors: Html[] = [];
    while (waiting.at(-1)?.start === start) {
      const mark = waiting.pop()!;
      open.push(mark);
      if (mark.id) anchors.push(html`<span id="${mark.id}"></span>`);
    }
    const words = keepingReturns(text.slice(start, cuts[index + 1]));
    if (open.length === 0) return words;
    const classes = [...new Set(open.map((mark) => mark.classes))].join(" ");
    const href = open.findLast((mark) => mark.href)?.href;
    return href
      ? html`${anchors}<a class="${classes}" href="${href}">${words}</a>`
      : html`${anchors}<span class="${classes}">${words}</span>`;
  });
}

/** A browser drops a bare carriage return, and the offsets of a selection would then be out. */
function keepingReturns(words: string): Html | string {
  return words.includes("\r") ? raw(String(html`${words}`).replaceAll("\r", "&#13;")) : words;
}
