import type { Token } from "../analysedText.ts";
import { startsLowerCase } from "./wraps.ts";

/** Longer sentences are cut, so that all that is worked out for a sentence takes bounded time. */
export const LONGEST_SENTENCE = 200;
/** Past this length, a comma or semicolon is taken as the place to cut. */
const LONG_SENTENCE = 150;

const STOP = /^(?:[.!?…]|\.{2,}|(?:\p{L}\.){2,})$/u;
const CLOSER = /^(?:[)\]"'”’».!?]|\*+|_+)$/;

/** The end of the sentence that starts at `first`, in running text that stops at `end`. */
export function sentenceEnd(tokens: Token[], first: number, end: number, abbreviations: Set<string>): number {
  const limit = Math.min(end, first + LONGEST_SENTENCE);
  for (let i = first; i < limit; i++) {
    const { text } = tokens[i]!;
    if (i - first >= LONG_SENTENCE && (text === "," || text === ";")) return i + 1;
    if (!".!?…".includes(text.at(-1)!) || !STOP.test(text)) continue;
    let next = i + 1;
    while (next < limit && closes(tokens[next]!, tokens[next - 1]!)) next++;
    if (next === limit || endsSentence(tokens, first, i, next, abbreviations)) return next;
  }
  return limit;
}

function closes(token: Token, previous: Token): boolean {
  return token.text === "»" || token.text === "\n" || (token.start === previous.end && CLOSER.test(token.text));
}

function endsSentence(tokens: Token[], first: number, stop: number, next: number, abbreviations: Set<string>): boolean {
  if (stop === first) return false;
  const [word, following] = [tokens[stop - 1]!, tokens[next]!];
  const capitalised = /^\p{Lu}/u.test(following.text);
  if (/^[,;:)]/.test(following.text)) return false;
  if (following.start === tokens[next - 1]!.end) return /^\p{Lu}\p{Ll}/u.test(following.text) && word.text.length > 1;
  if (tokens[stop]!.text !== ".")
    return capitalised || (tokens[stop]!.text.length === 1 && !startsLowerCase(following));
  if (isTitle(word)) return false;
  if (stop === first + 1 && /^(?:\d{1,2}|\p{L})$/u.test(word.text)) return false;
  // An initial, as in "E. coli" and "M. Durand", but not a letter that names a kind, as in "hepatitis B. She".
  if (/^\p{Lu}$/u.test(word.text)) return capitalised && word.text !== "M" && !isTitle(tokens[stop - 2]!);
  return capitalised || !abbreviations.has(word.lower);
}

/** In this letter case only: "MS." and "ms." may end a sentence. */
const isTitle = ({ text }: Token) => /^(?:Dr|Pr|Mr|Mrs|Ms|Mme|Prof)\.?$/.test(text);
