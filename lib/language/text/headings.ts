import type { Token } from "../analysedText.ts";
import { type Language, PACKS, perLanguage } from "../languages.ts";
import { phraseList, unaccented } from "../packs/wordLists.ts";
import type { Span } from "./layout.ts";
import type { Line } from "./lines.ts";

export interface Heading extends Span {
  /** The end of the heading's tokens, with its colon and markers. */
  endToken: number;
  topic: string;
  /** Its rank, from 1, where the layout gives one. */
  level: number | undefined;
  /** True when text follows on the same line: "Plan: rest". */
  inline: boolean;
}

const MOST_TOKENS = 10;
const DECORATION = /^(?:[:*_#=\n]+|-+)$/;

const topicsOf = perLanguage(
  ({ conventions }) =>
    new Map(
      Object.entries(conventions.headings).flatMap(([topic, list]) =>
        phraseList(list).map((heading) => [heading, topic]),
      ),
    ),
);

/** The tokens from `first` to `end`, less the markers and colon around them. */
function wordsOf(tokens: Token[], first: number, end: number): Token[] {
  const all = tokens.slice(first, end);
  const isWord = (token: Token) => !DECORATION.test(token.text);
  return all.slice(all.findIndex(isWord), all.findLastIndex(isWord) + 1);
}

function topicOf(words: Token[], language: Language): string | undefined {
  const name = unaccented(words.map(({ lower }) => lower).join(" ")).replace(/[^a-z\d]+/g, " ");
  const { headingQualifiers } = PACKS[language].conventions;
  const core = name.split(" ").filter((word) => word && !headingQualifiers.has(word));
  return topicsOf(language).get(name.trim()) ?? topicsOf(language).get(core.join(" "));
}

/** The heading that fills a line, if one does. `underHeading` says that the line before was one. */
export function lineHeading(
  tokens: Token[],
  line: Line,
  language: Language,
  underHeading: boolean,
): Heading | undefined {
  const { firstToken, firstWord, endToken, block } = line;
  const opener = tokens[firstToken]!.text;
  const hashes =
    opener.startsWith("#") && tokens[firstWord]!.start > tokens[firstToken]!.end ? opener.length : undefined;
  const level = block?.kind === "heading" ? block.level : hashes;
  if (level === undefined && endToken - firstWord > MOST_TOKENS) return undefined;
  const words = wordsOf(tokens, firstWord, endToken);
  if (words.length === 0) return undefined;
  const topic = topicOf(words, language);
  if (level === undefined) {
    const closer = tokens[endToken - 1]!.text;
    const isBulleted = firstWord === firstToken + 1;
    if (isBulleted || words.at(-1)!.text === ".") return undefined;
    // A word in capitals right under a heading is more often a list's first entry ("COPD") than another heading.
    const standsOut = (opener === "**" && closer === "**") || (isCapitals(words) && !underHeading);
    const isNamed = topic !== undefined && (line.opensParagraph || closer === ":" || /^\p{Lu}/u.test(words[0]!.text));
    if (!isNamed && !(standsOut && line.opensParagraph)) return undefined;
  }
  return { start: words[0]!.start, end: words.at(-1)!.end, endToken, topic: topic ?? "other", level, inline: false };
}

/** A label in capitals that the pack does not know, such as "LAST TETANUS SHOT:". */
export function opensWithCapitalLabel(tokens: Token[], { firstToken, endToken }: Line): boolean {
  const opening = tokens.slice(firstToken, Math.min(endToken, firstToken + MOST_TOKENS));
  const colon = opening.findIndex(({ text }) => text === ":");
  return colon > 0 && isCapitals(opening.slice(0, colon));
}

function isCapitals(words: Token[]): boolean {
  const text = words.map((word) => word.text).join("");
  return /^\p{Lu}[\p{Lu}\p{M}'’/&,()-]{4,}$/u.test(text);
}

/**
 * A known heading and its colon, at the start of a sentence, or with a dash at the start of a line. Other labels
 * ("Nausea: none") are not headings.
 */
export function inlineHeading(
  tokens: Token[],
  first: number,
  end: number,
  language: Language,
  opensLine: boolean,
): Heading | undefined {
  for (let colon = first + 1; colon < Math.min(end, first + MOST_TOKENS); colon++) {
    const { text, end: after } = tokens[colon]!;
    const isDash = opensLine && colon <= first + 2 && /^[-–;]$/.test(text) && tokens[colon + 1]?.start !== after;
    if (text !== ":" && !(isDash && topicOf(wordsOf(tokens, first, colon), language))) continue;
    const words = wordsOf(tokens, first, colon);
    const topic = topicOf(words, language);
    if (topic === undefined || /^[^\p{L}*_]/u.test(tokens[first]!.text)) return undefined;
    const endToken = colon + 1 < end && tokens[colon + 1]!.text === "**" ? colon + 2 : colon + 1;
    return { start: words[0]!.start, end: words.at(-1)!.end, endToken, topic, level: undefined, inline: true };
  }
  return undefined;
}
