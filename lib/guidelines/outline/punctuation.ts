import { holds, is, type Word } from "./words.ts";

const SEPARATOR = /^[,;:()[\].!?–—…]$/;

/** No segment starts or ends with one, but for a bracket that it closes. */
export const isSeparator = (word: Word) =>
  SEPARATOR.test(word.lower) ||
  word.connector === "and" ||
  is(word, "or", "and") ||
  (is(word, "that") && !is(word, "if", "when"));

export const bracketStep = ({ lower }: Word) =>
  Number(lower === "(" || lower === "[") - Number(lower === ")" || lower === "]");

/** A bracket that cites or grades, and so belongs to no segment. */
export function isRemark(words: Word[], at: number): boolean {
  if (!words[at] || bracketStep(words[at]!) <= 0) return false;
  const inside = words.slice(at + 1, at + 4);
  return (
    holds(inside, "reference", "grading") || inside.slice(0, 2).every(({ tag }) => tag === "NUM" || tag === "PUNCT")
  );
}

/** Where the words end, without the punctuation, the citations and the grade that follow them. */
export function coreEndOf(words: Word[]): number {
  let end = words.length;
  for (let at = end - 1, depth = 0; at > 0; at--) {
    const word = words[at]!;
    depth -= bracketStep(word);
    const closes = bracketStep(word) < 0;
    if (depth > 0 || closes) continue;
    if (bracketStep(word) > 0 ? !isRemark(words, at) : !isSeparator(word) && word.tag !== "PUNCT") break;
    end = at;
  }
  return end;
}
