/** A sentence is cut into chunks wherever a segment could start or end. A segment is a run of chunks. */
import type { WordClass } from "../../language/packs/guidelineWords.ts";
import type { Span } from "../../language/text/layout.ts";
import { isFiniteVerb } from "./force.ts";
import type { Statement } from "./outline.ts";
import { holds, is, TRIGGERS, type Word } from "./words.ts";

/** Keeps the number of candidates linear in the length of a sentence. */
const MAX_CHUNKS_IN_SPAN = 48;
const SEPARATOR = /^[,;:()[\].!?–—…]$/;
const OPENERS: WordClass[] = [
  ...(["vague", "concession", "especially", "reason", "anaphor", "purpose"] as const),
  ...TRIGGERS,
];
const LINKS: WordClass[] = ["or", "and", "contrast", "sequence"];

export const isSeparator = (word: Word) =>
  SEPARATOR.test(word.lower) ||
  word.connector === "and" ||
  is(word, "or", "and") ||
  (is(word, "that") && !is(word, "if", "when"));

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
  if (word.connector && word.connector !== "and") return false;
  if (isSeparator(word) || isSeparator(previous) || is(word, ...OPENERS) || is(previous, "contrast", "sequence"))
    return true;
  if (isFiniteVerb(word) && !is(previous, "relative", "negation") && previous.tag !== "PRON") return true;
  if (previous.connector || is(previous, ...TRIGGERS)) return false;
  const ahead = words.slice(at, at + 6);
  if (is(word, "preposition")) return is(word, "for") || holds(ahead, "person", "disease", "action", "setting");
  if (is(word, "qualifier")) return word.tag === "VERB" && is(previous, "person");
  return (previous.tag === "VERB" || previous.tag === "SCONJ") && holds(ahead.slice(0, 4), "person");
}

/** A run of chunks that could be a segment. `from` and `to` count chunks, `first` and `last` words; both are half-open. */
export interface Run extends Span {
  from: number;
  to: number;
  first: number;
  last: number;
}

/** The runs of a sentence, grouped by where they start, shortest first. None starts or ends with a separator. */
export function runsOf({ words }: Statement): Run[][] {
  const cuts = [...words.keys()].filter((at) => at === 0 || startsChunk(words, at)).concat(words.length);
  const byStart = cuts.slice(0, -1).map((first, from) => {
    const runs: Run[] = [];
    let depth = 0;
    for (
      let to = from + 1;
      to < Math.min(cuts.length, from + MAX_CHUNKS_IN_SPAN) && !isSeparator(words[first]!);
      to++
    ) {
      const last = cuts[to]!;
      const word = words[last - 1]!;
      depth += bracketStep(word);
      // "1)" closes nothing.
      if (depth < 0 && words[last - 2]?.tag !== "NUM") break;
      depth = Math.max(0, depth);
      if ((depth > 0 && to < cuts.length - 2) || (isSeparator(word) && bracketStep(word) >= 0)) continue;
      runs.push({ start: words[first]!.start, end: word.end, from, to, first, last });
    }
    return runs;
  });
  return byStart.filter((runs) => runs.length > 0);
}

export const bracketStep = ({ lower }: Word) =>
  Number(lower === "(" || lower === "[") - Number(lower === ")" || lower === "]");
