/** A sentence is cut into chunks wherever a segment could start or end. A segment is a run of chunks. */
import type { WordClass } from "../language/guidelineWords.ts";
import { hashText } from "../learning/hash.ts";
import { isFiniteVerb } from "./force.ts";
import type { Statement } from "./outline.ts";
import type { Candidate, Lattice } from "./spanField.ts";
import { holds, is, TRIGGERS, type Word } from "./words.ts";

/** Keeps the number of candidates linear in the length of a sentence. */
const MAX_CHUNKS_IN_SPAN = 32;
const SEPARATOR = /^[,;:()[\].!?–—…]$/;
const OPENERS: WordClass[] = [
  ...(["vague", "concession", "especially", "reason", "anaphor", "purpose"] as const),
  ...TRIGGERS,
];
const LINKS: WordClass[] = ["or", "and", "contrast", "sequence"];

export const isSeparator = (word: Word) =>
  SEPARATOR.test(word.lower) || (is(word, "or", "and") && word.tag === "CCONJ") || word.lower === "that";

/** What a word is to a segment that starts or ends beside it, in terms that hold in any language. */
export function roleOf(word: Word | undefined): string {
  if (!word) return "edge";
  if (SEPARATOR.test(word.lower)) return word.lower;
  const known = [
    ...OPENERS,
    ...LINKS,
    "must",
    "may",
    "recommend",
    "auxiliary",
    "preposition",
    "qualifier",
    "person",
  ] as const;
  return known.find((name) => is(word, name)) ?? word.tag;
}

function startsChunk(words: Word[], at: number): boolean {
  const word = words[at]!;
  const previous = words[at - 1]!;
  if (word.inConnector) return false;
  if (isSeparator(word) || isSeparator(previous) || is(word, ...OPENERS) || is(previous, "contrast", "sequence"))
    return true;
  if (is(word, "must", "may") || (isFiniteVerb(word) && is(word, "auxiliary", "need", "future")))
    return !is(previous, "qualifier");
  if (previous.inConnector || is(previous, ...TRIGGERS)) return false;
  const ahead = words.slice(at, at + 6);
  if (is(word, "preposition"))
    return /^(?:for|in|pour|dans)$/.test(word.lower) || holds(ahead, "person", "disease", "action");
  if (is(word, "qualifier")) return word.tag === "VERB" && is(previous, "person");
  return (previous.tag === "VERB" || previous.tag === "SCONJ") && holds(ahead.slice(0, 4), "person");
}

/** The features of a span, in parts. Positions are half-open and count words. */
export interface SpanFeatures {
  start(first: number): string[];
  end(end: number): string[];
  /** Of each place inside the span at which it could have been cut. */
  across(at: number): string[];
  whole(first: number, end: number): string[];
}

export function latticeOf({ words }: Statement, features: SpanFeatures): Lattice {
  const cuts = [...words.keys()].filter((at) => at === 0 || startsChunk(words, at)).concat(words.length);
  const groups: Int32Array[] = [];
  const group = (names: string[]) => groups.push(Int32Array.from(names, (name) => hashText(name))) - 1;
  const chunks = cuts.length - 1;
  const across = cuts.map((at) => group(at > 0 && at < words.length ? features.across(at) : []));
  const ends = new Map<number, number>();
  const candidates: Candidate[] = [];
  for (let from = 0; from < chunks; from++) {
    const first = cuts[from]!;
    if (isSeparator(words[first]!)) continue;
    const start = group(features.start(first));
    let depth = 0;
    for (let to = from + 1; to <= Math.min(chunks, from + MAX_CHUNKS_IN_SPAN); to++) {
      const end = cuts[to]!;
      const last = words[end - 1]!;
      depth += bracketStep(last);
      if (depth < 0) break;
      if ((depth > 0 && to < chunks - 1) || (isSeparator(last) && bracketStep(last) >= 0)) continue;
      if (!ends.has(end)) ends.set(end, group(features.end(end)));
      const own = [start, ends.get(end)!, group(features.whole(first, end)), ...across.slice(from + 1, to)];
      candidates.push({ start: words[first]!.start, end: last.end, from, to, groups: own });
    }
  }
  return { chunks, groups, candidates };
}

export const bracketStep = ({ lower }: Word) =>
  Number(lower === "(" || lower === "[") - Number(lower === ")" || lower === "]");
