import type { AnalysedText } from "../language/analysedText.ts";
import { DEFAULT_LANGUAGE, PACKS } from "../language/languages.ts";
import { unaccented } from "../language/packs/wordLists.ts";
import { lacksSmallLetters } from "../language/text/wordShape.ts";
import { chooseSenses, type Match } from "./chooseSenses.ts";
import { applyDefinitions } from "./definitions.ts";
import { type FoundTerm, looksAbbreviated, type Sense, sensesOf, type Terminology } from "./terminology.ts";
import { keyOfStems, termKey } from "./termKey.ts";
import { isOrdinaryWord, type Word, wordReader } from "./words.ts";

const MOST_TOKENS = 10;
const SHORT_LINE = 3;
const INNER_MARK = /^(?:[-‐‑–/+&]|['’]s?)$/u;
const CAPITALS = /^[A-Z]+$/;
const HAS_LETTER = /\p{L}/u;
const NAMING_TAGS = new Set(["NOUN", "PROPN", "ADJ", "X"]);

/** The longest known terms of a text, in order and without overlaps, each with the meaning that its context gives it. */
export function findTerms(terminology: Terminology, text: AnalysedText): FoundTerm[] {
  const read = wordReader(terminology, text.language);
  const words = text.tokens.map((token) => read(token.text));
  const matches: Match[] = [];
  for (const { firstToken, endToken } of text.sentences) {
    const candidates: Match[] = [];
    for (let first = firstToken; first < endToken; first++)
      candidates.push(...matchesFrom(terminology, text, words, first, Math.min(endToken, first + MOST_TOKENS)));
    matches.push(...longestOf(candidates));
  }
  return chooseSenses(terminology, text, applyDefinitions(text, matches));
}

function matchesFrom(terminology: Terminology, text: AnalysedText, words: Word[], first: number, end: number): Match[] {
  const { tokens } = text;
  const matches: Match[] = [];
  const add = (last: number, stems: string[], senses: readonly Sense[]) => {
    const isCorrected = words.slice(first, last + 1).some((word) => word.isCorrected);
    const fitting = fittingSenses(terminology, text, { first, last }, stems, senses);
    if (fitting.length > 0) matches.push({ first, last, size: stems.length, senses: fitting, isCorrected });
  };
  if (words[first]!.stems.length === 0) {
    // In capitals, a function word may be an abbreviation: "AT", "DU".
    const key = CAPITALS.test(tokens[first]!.text) && termKey(tokens[first]!.text);
    if (key) add(first, [key], sensesOf(terminology, key));
    return matches;
  }
  let hash = 0;
  for (let last = first; last < end; last++) {
    const word = words[last]!;
    if (word.stems.length === 0) {
      if (HAS_LETTER.test(tokens[last]!.text) || isInnerMark(text, last)) continue;
      break;
    }
    hash = (hash + word.hash) | 0;
    if (terminology.termsWithHash(hash).length === 0) continue;
    if (last > first && belongsToNext(text, last)) continue;
    const stems = words.slice(first, last + 1).flatMap(({ stems }) => stems);
    add(last, stems, sensesOf(terminology, keyOfStems(stems), hash));
  }
  return matches;
}

/** No term ends in such a word: "disease of her" is not Hers disease, nor "diabetes non" a "non diabetes". */
function belongsToNext({ tokens, language }: AnalysedText, i: number): boolean {
  const { text, lower, tag } = tokens[i]!;
  const isDeterminer =
    (tag === "DET" || tag === "PRON") && text === lower && HAS_LETTER.test(tokens[i + 1]?.text ?? "");
  return isDeterminer || PACKS[language].termWords.negatingPrefixes.has(unaccented(lower));
}

/** A hyphen or slash inside a term touches the word before it, unlike the dash between the entries of a list. */
function isInnerMark({ tokens, language }: AnalysedText, i: number): boolean {
  const { text, start } = tokens[i]!;
  if (text === "," || text === "(") return PACKS[language].termWords.subtypeWords.has(tokens[i + 1]?.lower ?? "");
  return INNER_MARK.test(text) && (text === "+" || tokens[i - 1]!.end === start);
}

/** The senses that the text's language and the words' capitals allow. */
function fittingSenses(
  terminology: Terminology,
  { text, tokens, sentences, language }: AnalysedText,
  { first, last }: { first: number; last: number },
  stems: string[],
  senses: readonly Sense[],
): Sense[] {
  const written = text.slice(tokens[first]!.start, tokens[last]!.end);
  if (!HAS_LETTER.test(written)) return [];
  const isEveryday = stems.every((stem) => terminology.hasWord("everyday", language, stem));
  const doubted = (some: Sense[], isDoubtful: boolean) =>
    isDoubtful ? some.map((sense) => ({ ...sense, isDoubtful })) : some;
  const clinical = senses.filter(({ source }) => source !== "literature");
  const native = clinical.filter(({ languages }) => languages.includes(language));
  // Notes borrow brands from any language, and other terms from English. But a French "pain" may be bread.
  const isBorrowed = ({ languages, conceptId, isAbbreviation }: Sense) =>
    languages.includes(DEFAULT_LANGUAGE) || (!isAbbreviation && terminology.concept(conceptId)!.group === "drug");
  const spoken = native.length > 0 ? native : doubted(clinical.filter(isBorrowed), isEveryday || written.length < 4);
  const plain = spoken.filter((sense) => !sense.isAbbreviation);
  if (plain.length === spoken.length) return plain;
  const { firstToken, endToken } = sentences[tokens[first]!.sentence]!;
  // In a sentence of capitals, capitals do not tell "ALL" from "all".
  if (
    looksAbbreviated(written) &&
    !(isEveryday && lacksSmallLetters(tokens, firstToken, endToken) && endToken - firstToken > SHORT_LINE)
  )
    return spoken;
  if (plain.length > 0 || isOrdinaryWord(terminology, language, written)) return plain;
  if (isEveryday && !NAMING_TAGS.has(tokens[first]!.tag)) return plain;
  // Hurried notes write "htn" and "sob", but "All" and "ed" are words first.
  const isVouchedFor = spoken.some(({ source }) => source === "lexicon" || source === "own");
  return doubted(spoken, isEveryday || written.length < 3 || !isVouchedFor);
}

/** Of matches that overlap, keeps the one with more words, or else the earlier. */
function longestOf(matches: Match[]): Match[] {
  const kept: Match[] = [];
  for (const match of matches.sort((a, b) => b.size - a.size || a.first - b.first))
    if (kept.every(({ first, last }) => match.last < first || match.first > last)) kept.push(match);
  return kept.sort((a, b) => a.first - b.first);
}
