import type { ListWords } from "../../language/packs/guidelineWords.ts";
import type { Span } from "../../language/text/layout.ts";
import { above, leadsIn, overlap, type Statement } from "../outline/outline.ts";
import { wordingOf } from "../outline/wording.ts";
import { is, TRIGGERS, type Word } from "../outline/words.ts";
import type { Denial } from "./formulaOf.ts";

const LONGEST_TAIL = 16;
const CONTENT_TAGS = new Set(["NOUN", "PROPN", "ADJ", "VERB"]);

export interface ListDenial extends Denial, Span {
  lead: Statement;
}

/** Gives the denials of the lists that a condition's sentence is in, outermost first. */
export function denialFinder(text: string, listWords: ListWords): (statement: Statement) => ListDenial[] {
  const known = new Map<Statement, ListDenial | undefined>();
  function denialOf(lead: Statement): ListDenial | undefined {
    if (!known.has(lead)) known.set(lead, denialIn(text, lead, listWords));
    return known.get(lead);
  }
  return ({ part }) => {
    const leads = above(part, "opener").flatMap(({ statements }) => statements.slice(-1).filter(leadsIn));
    return leads.reverse().flatMap((lead) => denialOf(lead) ?? []);
  };
}

/** Whether a condition is nothing but the words that deny a list, which `not` then stands for. */
export const isOnlyDenial = (condition: Span, denial: Span) =>
  overlap(condition, denial) > 0 && condition.start >= denial.start;

/** A denying word reverses the list if nothing after it names anything else that it could deny. */
function denialIn(text: string, lead: Statement, { denying, framing }: ListWords): ListDenial | undefined {
  const tail = lead.words.slice(-LONGEST_TAIL).filter(({ lower }) => lower !== ":");
  const denies = (word: Word) => is(word, "negation") || denying.has(word.lower);
  const opens = (word: Word) => is(word, ...TRIGGERS, "qualifier", "relative") || word.connector !== undefined;
  const isFrame = (word: Word) =>
    !CONTENT_TAGS.has(word.tag) ||
    opens(word) ||
    denies(word) ||
    framing.has(word.lower) ||
    is(word, "person", "cases");

  for (const [at, word] of tail.entries()) {
    if (!is(word, "unless") && !denies(word)) continue;
    const rest = tail.slice(at + 1);
    if (
      rest.some((other) => is(other, "must", "may", "advised", "recommend") && !framing.has(other.lower)) ||
      rest.some(({ lower }) => lower === ",")
    )
      continue;
    const opener = tail.findLastIndex(
      (other, n) => n <= at && n >= at - 6 && is(other, ...TRIGGERS, "qualifier", "relative"),
    );
    // With no "if" or "who" before it, a bare "not" denies the advice: "Aspirin is not for people with:".
    if (opener < 0 && !denying.has(word.lower)) continue;
    // What follows "one of these" or "the following" only names the list.
    const pointer =
      is(word, "unless") || denying.has(word.lower) ? rest.findIndex((other) => is(other, "following", "cases")) : -1;
    // "Unless the dose was raised for:" needs its list, whatever it names.
    const isUnfinished = is(word, "except") && rest.at(-1)?.tag === "ADP";
    if (!isUnfinished && !(pointer < 0 ? rest : rest.slice(0, pointer)).every(isFrame)) continue;
    // "unless there is no:" asks for the items.
    if (is(word, "unless") && rest.some((other) => denies(other) && !is(other, "expletive"))) return undefined;
    const span = { start: tail[opener < 0 ? at : opener]!.start, end: tail.at(-1)!.end };
    return { ...span, lead, words: wordingOf(text, span), deniesEach: !is(word, "unless") };
  }
  return undefined;
}
