import { hashText } from "../../learning/hash.ts";
import { DOMAINS } from "../../terminology/domains.ts";
import type { AnalysedNote } from "../assertions/findReaches.ts";
import { REACH } from "../assertions/reach.ts";
import { classesOf } from "../events/knownTerms.ts";
import type { Mention } from "../timeline.ts";

/** What a mention is as a clinical fact, in numbers for features. */
export interface SiteFact {
  /** Its domain's position, from 1, or 0 for a time and for an event that is no fact. */
  domain: number;
  /** Its domain, or else its `kind`. */
  fact: number;
  concept: number;
  classes: readonly number[];
  /** The word before its phrase. */
  opener: number;
  /** A bit each for being said to be planned, past or stopped. */
  circumstance: number;
  isStopped: boolean;
}

export function factOf(
  analysed: AnalysedNote,
  word: Int32Array,
  { mention, first, head, kind }: { mention: Mention; first: number; head: number; kind: number },
  isStopped: boolean,
): SiteFact {
  const { tokens, reaches, terminology } = analysed;
  const event = mention.kind === "event" ? mention : undefined;
  const domain = event?.domain ? 1 + DOMAINS.indexOf(event.domain) : 0;
  let before = first - 1;
  while (before >= 0 && (tokens[before]!.tag === "DET" || tokens[before]!.start >= (event?.phrase ?? mention).start))
    before--;
  const isInside = (token: number) => tokens[token]?.sentence === tokens[first]!.sentence;
  const isSaid = (family: "planned" | "past") => Number(reaches[family].reach[head]! >= REACH.LISTED);
  return {
    domain,
    fact: domain ? -domain : kind,
    concept: event?.concept ? hashText(event.concept.id) : 0,
    classes: classesOf(terminology, event?.concept && terminology.concept(event.concept.id)),
    opener: isInside(before) ? word[before]! : 0,
    circumstance: isSaid("planned") + 2 * isSaid("past") + 4 * Number(isStopped),
    isStopped,
  };
}
