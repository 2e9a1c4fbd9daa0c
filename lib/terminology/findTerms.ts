import type { AnalysedText } from "../language/analysedText.ts";
import { PACKS } from "../language/languages.ts";
import { unaccented } from "../language/packs/wordLists.ts";
import { chooseSenses, type Match } from "./chooseSenses.ts";
import { applyDefinitions } from "./definitions.ts";
import { type Concept, looksAbbreviated, type Sense, sensesOf, type Terminology } from "./terminology.ts";
import { keyOfStems, termKey } from "./termKey.ts";
import { type Word, wordReader } from "./words.ts";

export interface FoundTerm {
  /** Indexes of its first and last tokens. */
  first: number;
  last: number;
  /** The likeliest meaning here. */
  concept: Concept;
  /** Every meaning that it may have here, likeliest first. */
  concepts: Concept[];
  /** False where the words may well mean nothing clinical: "cold", a section's heading, a corrected spelling. */
  isSure: boolean;
}

const MOST_TOKENS = 10;
const INNER_MARK = /^(?:[-‐‑–/+&]|['’]s?)$/u;
const HAS_LETTER = /\p{L}/u;
const CLOSED_TAGS = new Set(["ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"]);

/** The longest known terms of a text, in order and without overlaps, each with the meaning that its context gives it. */
export function findTerms(terminology: Terminology, text: AnalysedText): FoundTerm[] {
  const read = wordReader(terminology, text.language);
  const words = text.tokens.map(({ lower }) => read(lower));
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
  const { tokens, language } = text;
  const matches: Match[] = [];
  const add = (last: number, stems: string[], senses: readonly Sense[]) => {
    const isCorrected = words.slice(first, last + 1).some((word) => word.isCorrected);
    const fitting = fittingSenses(terminology, text, { first, last }, stems, senses);
    if (fitting.length > 0) matches.push({ first, last, size: stems.length, senses: fitting, isCorrected });
  };
  if (words[first]!.stems.length === 0) {
    // In capitals, a function word may be an abbreviation: "AT", "DU".
    const key = looksAbbreviated(tokens[first]!.text) && termKey(tokens[first]!.text);
    if (key) add(first, [key], sensesOf(terminology, key));
    return matches;
  }
  const { negatingPrefixes } = PACKS[language].termWords;
  let hash = 0;
  for (let last = first; last < end; last++) {
    const word = words[last]!;
    if (word.stems.length === 0) {
      if (HAS_LETTER.test(tokens[last]!.text) || isInnerMark(text, last)) continue;
      break;
    }
    hash = (hash + word.hash) | 0;
    if (terminology.termsWithHash(hash).length === 0) continue;
    // "Diabetes non" must not be read as "non diabetes".
    if (last > first && negatingPrefixes.has(unaccented(tokens[last]!.lower))) continue;
    const stems = words.slice(first, last + 1).flatMap(({ stems }) => stems);
    add(last, stems, sensesOf(terminology, keyOfStems(stems), hash));
  }
  return matches;
}

/** A hyphen or slash inside a term touches the word before it, unlike the dash between the entries of a list. */
function isInnerMark({ tokens }: AnalysedText, i: number): boolean {
  const { text, start } = tokens[i]!;
  return INNER_MARK.test(text) && (text === "+" || tokens[i - 1]!.end === start);
}

/** The senses that the text's language and the words' capitals allow. */
function fittingSenses(
  terminology: Terminology,
  { text, tokens, language }: AnalysedText,
  { first, last }: { first: number; last: number },
  stems: string[],
  senses: readonly Sense[],
): Sense[] {
  const written = text.slice(tokens[first]!.start, tokens[last]!.end);
  if (!HAS_LETTER.test(written)) return [];
  const isEveryday = stems.every((stem) => terminology.hasWord("everyday", language, stem));
  const clinical = senses.filter(({ source }) => source !== "literature");
  const native = clinical.filter(({ languages }) => languages.includes(language));
  // French notes borrow English terms, but their "pain" is bread.
  const spoken = native.length > 0 || isEveryday ? native : clinical.filter((sense) => !sense.isAbbreviation);
  if (looksAbbreviated(written) || written === written.toUpperCase()) return spoken;
  const plain = spoken.filter((sense) => !sense.isAbbreviation);
  if (plain.length > 0 || CLOSED_TAGS.has(tokens[first]!.tag)) return plain;
  // Hurried notes write "htn" and "sob", but "all" and "cap" are words first.
  const mayBeWord = isEveryday || written.length < 3;
  return spoken.map((sense) => (mayBeWord ? { ...sense, isDoubtful: true } : sense));
}

/** Of matches that overlap, keeps the one with more words, or else the earlier. */
function longestOf(matches: Match[]): Match[] {
  const kept: Match[] = [];
  for (const match of matches.sort((a, b) => b.size - a.size || a.first - b.first))
    if (kept.every(({ first, last }) => match.last < first || match.first > last)) kept.push(match);
  return kept.sort((a, b) => a.first - b.first);
}
