import { html } from "hono/html";
import { offsetsOf } from "../../annotations/codePoints.ts";
import type { Span } from "../../language/text/layout.ts";
import type { Mention } from "../../store/read/cohorts/mentions.ts";
import type { Html } from "../page.ts";

/** A mention's offsets are those of its head word. This widens them to its phrase, where that is written in one piece. */
export function phraseAround(text: string, head: Span, phrase: string): Span {
  const from = Math.max(0, head.end - phrase.length);
  const found = text
    .slice(from, head.start + phrase.length)
    .replace(/\s/g, " ")
    .indexOf(phrase);
  return found < 0 ? head : { start: from + found, end: from + found + phrase.length };
}

/** A mention's sentence with its phrase marked, cut to about `reach` characters on each side. */
export function sentenceOf({ sentence, sentenceOffset, startOffset, endOffset, phrase }: Mention, reach: number): Html {
  const head = offsetsOf(sentence).toUnits({ start: startOffset - sentenceOffset, end: endOffset - sentenceOffset });
  const { start, end } = phraseAround(sentence, head, phrase);
  const before = start > reach ? sentence.slice(start - reach, start).replace(/^\S*/, "…") : sentence.slice(0, start);
  const after =
    sentence.length - end > reach ? sentence.slice(end, end + reach).replace(/\S*$/, "…") : sentence.slice(end);
  return html`${before}<mark>${sentence.slice(start, end)}</mark>${after}`;
}
