import type { AnalysedText } from "../language/analysedText.ts";
import { unaccented } from "../language/packs/wordLists.ts";
import type { Match } from "./chooseSenses.ts";
import { looksAbbreviated, type Sense } from "./terminology.ts";

const MOST_WORDS = 8;

/**
 * Where the words that end before `end` begin, if they spell out an abbreviation: its letters are among theirs in
 * order, and its first opens a word (Schwartz and Hearst, 2003).
 */
function startOfLongForm({ tokens }: AnalysedText, abbreviation: string, end: number): number | undefined {
  const letters = unaccented(abbreviation).replace(/[^a-z]/g, "");
  if (letters.length < 2) return undefined;
  const pattern = new RegExp(
    `^${[...letters].map((letter, i) => (i === 0 ? letter : `[^${letter}]*${letter}`)).join("")}`,
  );
  let words = "";
  for (let first = end - 1; first >= end - MOST_WORDS && tokens[first]?.sentence === tokens[end]!.sentence; first--) {
    words = `${unaccented(tokens[first]!.lower)} ${words}`;
    if (pattern.test(words)) return first;
  }
  return undefined;
}

/**
 * After "pleural effusion (PE)", every "PE" of the text means that. An abbreviation that is defined as something
 * unknown means nothing known.
 */
export function applyDefinitions(text: AnalysedText, matches: Match[]): Match[] {
  const { tokens } = text;
  const endingAt = new Map(matches.map((match) => [match.last, match]));
  const defined = new Map<string, Sense[]>();
  for (let i = 2; i + 1 < tokens.length; i++) {
    const { text: written, lower } = tokens[i]!;
    if (tokens[i - 1]!.text !== "(" || tokens[i + 1]!.text !== ")" || !looksAbbreviated(written)) continue;
    const first = startOfLongForm(text, lower, i - 1);
    if (first === undefined || defined.has(written)) continue;
    const term = endingAt.get(i - 2);
    // Where the term is only the end of the long form, a listed sense may well say more: "ductal carcinoma (DCIS)".
    if (term && term.first > first && endingAt.has(i)) continue;
    defined.set(written, term?.senses.map((sense) => ({ ...sense, isAbbreviation: false, isDoubtful: false })) ?? []);
  }
  if (defined.size === 0) return matches;

  const kept = matches.filter(({ first, last }) => first < last || !defined.has(tokens[first]!.text));
  const isTaken = new Uint8Array(tokens.length);
  for (const { first, last } of kept) isTaken.fill(1, first, last + 1);
  for (const [i, token] of tokens.entries()) {
    const senses = defined.get(token.text);
    if (senses?.length && !isTaken[i]) kept.push({ first: i, last: i, size: 1, senses, isCorrected: false });
  }
  return kept.sort((a, b) => a.first - b.first);
}
