import type { Token } from "../../../language/analysedText.ts";
import { indexAt } from "../../times/surroundings.ts";
import { narrow, startOf } from "../bounds.ts";
import { type Dating, propose, type RelatedEvent, startPlacement, wordOf } from "../dating.ts";

const CLAUSE_TOKENS = 6;
const OPENS_CLAUSE = new Set(["SCONJ", "PRON", "VERB"]);

/**
 * Links often reach only one event of a clause, and its undated neighbours share its date: "the CT of May 3 showed an
 * abscess". A word of onset is sure enough to bound what it tells of: "on May 3 she developed fever and chills".
 */
export function estimateFromClause(dating: Dating): void {
  const { mentions, estimates, links } = dating;
  const events = mentions.flatMap((mention, index) => (mention.kind === "event" ? [index] : []));
  const docTimeRel = (index: number) => (mentions[index] as RelatedEvent).docTimeRel;
  const isTimedOtherwise = (index: number) =>
    links[index]!.some(
      ({ source, type, target }) =>
        mentions[source === index ? target : source]!.kind === "time" || (type === "ENDS-ON" && source === index),
    );

  for (const order of [events, events.toReversed()]) {
    const begun = new Set<number>();
    order.forEach((event, position) => {
      const from = order[position - 1];
      if (from === undefined || estimates[event] || isTimedOtherwise(event)) return;
      if (!estimates[from] || estimates[from].basis === "document") return;
      const between = wordsBetween(dating, Math.min(from, event), Math.max(from, event));
      if (!between) return;

      const start = startPlacement(dating, from)!;
      const listed = between.some(({ tag, text }) => tag === "CCONJ" || text === ",");
      if (listed ? from < event && begun.has(from) : isOnsetOf(dating, from, event, between)) {
        begun.add(event);
        narrow(dating.bounds, startOf(event), start);
      } else if (listed || docTimeRel(event) !== docTimeRel(from) || docTimeRel(event) === "BEFORE/OVERLAP") {
        return;
      }
      propose(dating, event, start, "inferred");
    });
  }
}

/** What begins is the object or the subject of the word of onset, and not its reason: "started for diabetes". */
function isOnsetOf(dating: Dating, onset: number, event: number, between: Token[]): boolean {
  const { cues, analysed, mentions } = dating;
  if (!cues.onset.test(wordOf(dating, onset))) return false;
  if (event < onset) return analysed.tokens[indexAt(analysed.tokens, mentions[event]!.start)]?.relation === "nsubj";
  return between.every(({ tag, lower }) => tag !== "ADP" || cues.onsetOf.test(lower));
}

/** The words between two events, but for times, if they leave the two in one clause. */
function wordsBetween(
  { analysed, mentions, sentences, cues }: Dating,
  first: number,
  second: number,
): Token[] | undefined {
  if (sentences[first] !== sentences[second] || second - first > 3) return undefined;
  const words: Token[] = [];
  for (let index = first; index < second; index++) {
    const from = indexAt(analysed.tokens, mentions[index]!.end);
    const to = indexAt(analysed.tokens, mentions[index + 1]!.start);
    if (to - from > CLAUSE_TOKENS) return undefined;
    words.push(...analysed.tokens.slice(from, to));
  }
  return words.some(({ tag, lower }) => OPENS_CLAUSE.has(tag) || cues.otherTime.test(lower)) ? undefined : words;
}
