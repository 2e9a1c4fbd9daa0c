import type { Token } from "../analysedText.ts";
import type { Line } from "./lines.ts";

/** Text is rarely wrapped narrower than this, and lists are rarely wider. */
const NARROWEST_WRAP = 38;
/** The same, for text whose letter case shows no wrap. */
const NARROWEST_UNPROVEN_WRAP = 58;
const WIDEST_WRAP = 160;
const LONGEST_LABEL = 4;

export const startsLowerCase = ({ text }: Token) => /^\p{Ll}(?!\p{Lu})/u.test(text);

/** For each line, whether it only goes on with the line before, as in hard-wrapped text, and is not a new entry. */
export function findWraps(tokens: Token[], lines: Line[], danglingWords: Set<string>): boolean[] {
  const margin = rightMargin(tokens, lines);
  const wraps = lines.map(() => false);
  // Going backwards, because prose shows itself by the full stop that ends it, and lists often have none.
  let stopAhead = false;
  for (let i = lines.length - 1; i > 0; i--) {
    const [before, line] = [lines[i - 1]!, lines[i]!];
    stopAhead ||= hasFullStop(tokens, line);
    if (line.opensParagraph || line.block) {
      stopAhead = false;
      continue;
    }
    const first = tokens[line.firstToken]!;
    const dangles = danglingWords.has(tokens[before.endToken - 1]!.lower);
    const isFull = before.width + 1 + firstChunkWidth(tokens, line) > margin * 0.9 && before.width < WIDEST_WRAP;
    if (line.firstWord > line.firstToken) wraps[i] = dangles && isFull && /^\d/.test(first.text);
    else if (dangles) wraps[i] = true;
    else if (startsWithLabel(tokens, line)) wraps[i] = isFull && startsLowerCase(first);
    else if (startsLowerCase(first)) wraps[i] = before.width >= NARROWEST_WRAP || (stopAhead && isEven(before, line));
    else if (/^\p{L}/u.test(first.text)) wraps[i] = isFull && stopAhead;
    else wraps[i] = stopAhead && (isFull || (isEven(before, line) && !startsWithDate(first)));
    if (!wraps[i]) stopAhead = false;
  }
  return wraps;
}

/** The width at which the text seems to be wrapped. */
function rightMargin(tokens: Token[], lines: Line[]): number {
  let [proven, widest] = [0, 0];
  for (const [i, { width }] of lines.entries()) {
    const next = lines[i + 1];
    widest = Math.max(widest, width);
    const goesOn = next && !next.opensParagraph && startsLowerCase(tokens[next.firstToken]!);
    if (goesOn && width < WIDEST_WRAP) proven = Math.max(proven, width);
  }
  return proven >= NARROWEST_WRAP * 0.8 ? proven : Math.max(widest, NARROWEST_UNPROVEN_WRAP);
}

const isEven = (before: Line, line: Line) => before.width * 2 >= Math.min(line.width, NARROWEST_WRAP);
const startsWithDate = ({ text }: Token) => /^\d+[/-]\d/.test(text);

function hasFullStop(tokens: Token[], { firstWord, endToken }: Line): boolean {
  for (let i = firstWord; i < endToken; i++) if (".?!".includes(tokens[i]!.text)) return true;
  return false;
}

function firstChunkWidth(tokens: Token[], { firstToken, endToken }: Line): number {
  let last = firstToken;
  while (last + 1 < endToken && tokens[last + 1]!.start === tokens[last]!.end) last++;
  return tokens[last]!.end - tokens[firstToken]!.start;
}

/** As in a form: "Heart rate: 72". */
function startsWithLabel(tokens: Token[], { firstToken, endToken }: Line): boolean {
  for (let i = firstToken; i < Math.min(endToken, firstToken + LONGEST_LABEL + 1); i++) {
    if (tokens[i]!.text === ":" || tokens[i]!.text === "|") return true;
    if (tokens[i]!.text === "." || tokens[i]!.text === ",") return false;
  }
  return false;
}
