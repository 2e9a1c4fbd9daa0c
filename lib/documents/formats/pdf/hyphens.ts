import { OPENS_WITH_CONJUNCTION } from "../layoutWords.ts";
import type { Run } from "../paragraphs.ts";

const WORD = /\p{L}+(?:-\p{L}+)*/gu;
const HYPHEN = /[-\u2010\u00ad]$/;

/** Appends a line's runs to those of its paragraph. */
export type JoinLine = (runs: Run[], next: Run[]) => void;

/**
 * A hyphen at the end of a line either splits a word or belongs to it. The document's own spelling elsewhere decides,
 * and failing that, whether it splits words at all.
 */
export function lineJoiner(lines: string[]): JoinLine {
  const words = spellings(lines);
  const splits = lines.map((line, i) => splitWord(line, lines[i + 1] ?? "")).filter((split) => split !== undefined);
  const splitsWords = splits.filter(([head, tail]) => words.has(head + tail)).length > splits.length / 5;

  function isOneWord([head, tail]: [string, string]): boolean {
    if (words.has(head + tail)) return true;
    if (words.has(`${head}-${tail}`)) return false;
    const areWords = head.length > 2 && words.has(head) && words.has(tail);
    const isPrefix = head.length > 3 && words.has(`${head}-`);
    if (tail.length > 3 && (areWords || isPrefix)) return false;
    // Medical compounds mostly hinge on an "o": gastro-intestinal.
    return splitsWords || !(words.has(head) || words.has(tail) || head.endsWith("o"));
  }

  return (runs, next) => {
    const end = runs
      .slice(-3)
      .map(({ text }) => text)
      .join("")
      .slice(-60);
    const split = splitWord(end, next[0]!.text);
    const last = runs.at(-1)!;
    if (split && isOneWord(split)) runs[runs.length - 1] = { ...last, text: last.text.slice(0, -1) };
    else if (!/\S[-\u2010\u00ad/–—]$/.test(end) || OPENS_WITH_CONJUNCTION.test(next[0]!.text))
      runs.push({ ...last, text: " " });
    for (const run of next) runs.push(run);
  };
}

/** The words that no line end cuts. "low-dose" gives "low", "dose", "low-" and "low-dose". */
function spellings(lines: string[]): Set<string> {
  const words = new Set<string>();
  for (const [i, line] of lines.entries()) {
    const found = line.toLowerCase().match(WORD) ?? [];
    for (const word of found.slice(HYPHEN.test(lines[i - 1] ?? "") ? 1 : 0, HYPHEN.test(line) ? -1 : undefined)) {
      const parts = word.split("-");
      for (const [j, part] of parts.entries()) {
        words.add(part);
        if (j + 1 < parts.length) words.add(`${part}-`).add(`${part}-${parts[j + 1]}`);
      }
    }
  }
  return words;
}

function splitWord(line: string, next: string): [string, string] | undefined {
  if (!HYPHEN.test(line)) return undefined;
  const head = /\p{L}+$/u.exec(line.slice(-40, -1))?.[0];
  const tail = /^\p{L}+/u.exec(next)?.[0];
  const isSameCase =
    head && tail && (/^\p{Ll}/u.test(tail) ? /\p{Ll}$/u.test(head) : head.length > 3 && !/\p{Ll}/u.test(head + tail));
  return isSameCase ? [head.toLowerCase(), tail.toLowerCase()] : undefined;
}
