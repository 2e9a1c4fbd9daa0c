import { firstWhere } from "../../collections.ts";
import { CUE } from "../../language/packs/assertionCues.ts";
import type { Span } from "../../language/text/layout.ts";
import { mix } from "../../learning/hash.ts";
import { type CuedNote, hasCue } from "./cuedNote.ts";

/** An event's tokens, both ends included, and the one among them that the classifiers look at. */
export interface EventTokens {
  first: number;
  last: number;
  head: number;
}

/** An event whose property is being decided, and the value that the event before it got. */
export interface EventInTurn {
  head: number;
  previous: { head: number; value: number } | undefined;
}

const LONGEST_JOINT = 12;

/** What joins two events, but for the words of their phrases: all the entries of a list have one joint. */
export function jointOf({ tokens }: CuedNote, first: number, second: number): number {
  if (tokens[first]!.sentence !== tokens[second]!.sentence) return 1;
  if (second - first > LONGEST_JOINT) return 2;
  let joint = 0;
  for (let i = first + 1; i < second; i++) {
    const { tag, hash, form } = tokens[i]!;
    if (form) joint = mix(joint, 1);
    else if (!/^(?:NOUN|PROPN|ADJ|NUM|ADV|SYM)$/.test(tag)) joint = mix(joint, hash);
  }
  return joint;
}

/** The event that a token heads: the token alone, or a compound such as "follow up". */
export function eventAt(note: CuedNote, head: number): EventTokens {
  return { first: head, head, last: hasCue(note, head, CUE.compound) ? note.cues.ends[head]! - 1 : head };
}

/** The tokens of a labelled event, within the sentence where it starts. The note must have a token. */
export function tokensOfLabel(note: CuedNote, { start, end }: Span): EventTokens {
  const { tokens, sentences } = note;
  const first = Math.min(
    firstWhere(tokens, (token) => token.end > start),
    tokens.length - 1,
  );
  const { endToken } = sentences[tokens[first]!.sentence]!;
  let last = first;
  while (last + 1 < endToken && tokens[last + 1]!.start < end) last++;
  let head = first;
  if (!hasCue(note, first, CUE.compound)) {
    while (tokens[head]!.head >= first && tokens[head]!.head <= last) head = tokens[head]!.head;
  }
  return { first, last, head };
}
