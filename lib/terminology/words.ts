import { LANGUAGES, type Language, PACKS } from "../language/languages.ts";
import { rememberingFor } from "./remembering.ts";
import type { Terminology } from "./terminology.ts";
import { hashOfStems, stemsOf, termKey } from "./termKey.ts";

/** A token, as terms see it. */
export interface Word {
  /** None for a function word or a mark, and several for "insulin-dependent". */
  stems: readonly string[];
  hash: number;
  /** It was read as a typing error. */
  isCorrected: boolean;
}

// A short word has too many neighbours for one of them to be a safe guess.
const CORRECTABLE = /^[a-z]{6,24}$/;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * The word of a term that an unknown word is one slip away from, if no other word is as near. A slip is one letter lost,
 * added, changed or swapped, but not the first: "atraumatic" is no slip for "traumatic".
 */
function corrected(terminology: Terminology, language: Language, stem: string): string {
  if (!CORRECTABLE.test(stem) || terminology.hasWord("known", language, stem)) return stem;
  const candidates = new Set<string>();
  const consider = (word: string) => terminology.hasWord("known", language, word) && candidates.add(word);
  for (let i = 1; i <= stem.length && candidates.size < 2; i++) {
    const [before, from, after] = [stem.slice(0, i), stem.slice(i), stem.slice(i + 1)];
    consider(before + after);
    if (after !== "") consider(before + after[0] + from[0] + after.slice(1));
    for (const letter of LETTERS) {
      consider(before + letter + from);
      consider(before + letter + after);
    }
  }
  const [only] = candidates;
  return candidates.size === 1 && terminology.hasWord("terms", language, only!) ? only! : stem;
}

/** The plural of an abbreviation ("DVTs"), and a result that is typed onto its test ("Hb9.1", "10.4WBC"). */
const TRIMMINGS = /(?<=^[A-Z]{2,6})s$|^\d+\.\d+(?=[A-Za-z]{3})|(?<=^[A-Za-z]{2,12})\d+[./]\d+$/;

function readWord(terminology: Terminology, language: Language, token: string): Word {
  const written = stemsOf(token.replace(TRIMMINGS, ""));
  const stems = written.map((stem) => corrected(terminology, language, stem));
  return { stems, hash: hashOfStems(stems), isCorrected: stems.some((stem, i) => stem !== written[i]) };
}

const readers = new Map(
  LANGUAGES.map((language) => [language, rememberingFor((of: Terminology, token) => readWord(of, language, token))]),
);

/** Reads tokens, each only once. */
export function wordReader(terminology: Terminology, language: Language): (token: string) => Word {
  const read = readers.get(language)!;
  return (token) => read(terminology, token);
}

/** An everyday word in small letters is never an abbreviation: a "pad" is no PAD. */
export function isOrdinaryWord(terminology: Terminology, language: Language, written: string): boolean {
  if (!/^\p{Ll}{3,}$/u.test(written)) return false;
  const stem = termKey(written);
  return terminology.hasWord("everyday", language, stem) || PACKS[language].termWords.ordinaryWords.has(written);
}
