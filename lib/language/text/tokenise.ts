import { hashText } from "../../learning/hash.ts";
import type { Token } from "../analysedText.ts";
import type { Language } from "../languages.ts";
import { perLanguage } from "../languages.ts";
import type { TextConventions } from "../packs/textConventions.ts";
import type { Span } from "./layout.ts";

export interface TokenOptions {
  /** Tokens are cut at both edges of each of these, so that every given mention is made of whole tokens. */
  boundaries?: readonly Span[] | undefined;
  /** Leeuwenberg and Moens's tokens: split on spaces, with each punctuation mark and line break a token. */
  paperTokens?: boolean | undefined;
}

// Every repetition is bounded, so that a megabyte without a space becomes many tokens in linear time.
function tokenPattern({ specialTokens, clitic }: TextConventions): RegExp {
  const run = String.raw`(?:(?!${clitic})[\p{L}\p{M}\p{N}]){1,60}`;
  const joint = String.raw`(?<=\d)[/.:,-](?=\d)|(?<=[\p{L}\p{M}])(?!${clitic})[-\u00ad\u2010\u2011](?=\p{L})`;
  const initials = String.raw`(?:\p{L}\.){2,6}`;
  const symbol = String.raw`[^\s\u200b-\u200f\u2060](?:[\p{M}\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic}){0,12}`;
  const marks = String.raw`\.{2,60}|-{2,60}|\*{2,60}|_{2,60}|#{2,60}|={2,60}`;
  // A word that runs into its value, as in "Glucose47". Shorter ones are names: B12, HER2, BRCA1.
  const glued = String.raw`\p{L}{6,30}(?=\d)`;
  return new RegExp(
    `${specialTokens}|${initials}|${glued}|${run}(?:(?:${joint})${run}){0,8}|${marks}|${symbol}`,
    "giu",
  );
}

const patternOf = perLanguage(({ conventions }) => tokenPattern(conventions));
const PAPER_PATTERN = /[^\s,./\\"'=+\-;:()!?<>%&$*[\]{}]+|[\S\n]/g;

/** Tokens in text order. They hold every visible character, and have no sentence, tag or head yet. */
export function tokenise(text: string, language: Language, options: TokenOptions = {}): Token[] {
  const pattern = options.paperTokens ? PAPER_PATTERN : patternOf(language);
  const cuts = Float64Array.from((options.boundaries ?? []).flatMap(({ start, end }) => [start, end])).sort();
  const tokens: Token[] = [];
  let nextCut = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    let start = match.index;
    for (; nextCut < cuts.length && cuts[nextCut]! < pattern.lastIndex; nextCut++) {
      if (cuts[nextCut]! <= start) continue;
      tokens.push(createToken(text.slice(start, cuts[nextCut]), start));
      start = cuts[nextCut]!;
    }
    tokens.push(createToken(start === match.index ? match[0] : text.slice(start, pattern.lastIndex), start));
  }
  return tokens;
}

export function createToken(text: string, start: number): Token {
  const lower = plainLowerCase(text);
  const end = start + text.length;
  return { start, end, text, lower, hash: hashText(lower), sentence: 0, tag: "", form: "", head: -1, relation: "" };
}

function plainLowerCase(text: string): string {
  const lower = text.toLowerCase();
  for (let i = 0; i < lower.length; i++) {
    if (lower.charCodeAt(i) < 128) continue;
    return lower
      .normalize("NFC")
      .replaceAll("’", "'")
      .replaceAll("\u00ad", "")
      .replace(/[\u2010\u2011]/g, "-");
  }
  return lower;
}
