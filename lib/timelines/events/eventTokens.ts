import { firstWhere } from "../../collections.ts";
import { CUE } from "../../language/packs/assertionCues.ts";
import type { Span } from "../../language/text/layout.ts";
import { hasCue, type Reading } from "./reading.ts";

/** An event's tokens, both ends included, and the one among them that the classifiers look at. */
export interface EventTokens {
  first: number;
  last: number;
  head: number;
}

/** The event that a token heads: the token alone, or a compound such as "follow up". */
export function eventAt(reading: Reading, head: number): EventTokens {
  return { first: head, head, last: hasCue(reading, head, CUE.compound) ? reading.cues.ends[head]! - 1 : head };
}

/** The tokens of a labelled event, within the sentence where it starts. The note must have a token. */
export function tokensOfLabel(reading: Reading, { start, end }: Span): EventTokens {
  const { tokens, sentences } = reading;
  const first = Math.min(
    firstWhere(tokens, (token) => token.end > start),
    tokens.length - 1,
  );
  const { endToken } = sentences[tokens[first]!.sentence]!;
  let last = first;
  while (last + 1 < endToken && tokens[last + 1]!.start < end) last++;
  let head = first;
  if (!hasCue(reading, first, CUE.compound)) {
    while (tokens[head]!.head >= first && tokens[head]!.head <= last) head = tokens[head]!.head;
  }
  return { first, last, head };
}
