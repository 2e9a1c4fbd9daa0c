import { LANGUAGES, type Language } from "../language/languages.ts";
import type { Terminology } from "./terminology.ts";
import { hashOfStems, stemsOf } from "./termKey.ts";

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
const MOST_REMEMBERED = 50_000;

/** One letter lost, added, changed or swapped. The first is kept, since "atraumatic" is no slip for "traumatic". */
function* slipsOf(stem: string): Generator<string> {
  for (let i = 1; i <= stem.length; i++) {
    const [before, after] = [stem.slice(0, i), stem.slice(i)];
    yield before + after.slice(1);
    if (after.length > 1) yield before + after[1] + after[0] + after.slice(2);
    for (const letter of LETTERS) {
      yield before + letter + after;
      yield before + letter + after.slice(1);
    }
  }
}

/** The word of a term that an unknown word is one slip away from, if no other word is as near. */
function corrected(terminology: Terminology, language: Language, stem: string): string {
  if (!CORRECTABLE.test(stem) || terminology.hasWord("known", language, stem)) return stem;
  const candidates = new Set<string>();
  for (const slip of slipsOf(stem)) if (terminology.hasWord("known", language, slip)) candidates.add(slip);
  const [only] = candidates;
  return candidates.size === 1 && terminology.hasWord("terms", language, only!) ? only! : stem;
}

const remembered = new WeakMap<Terminology, Map<Language, Map<string, Word>>>();

/** Reads tokens in lower case, each only once. */
export function wordReader(terminology: Terminology, language: Language): (lower: string) => Word {
  if (!remembered.has(terminology)) remembered.set(terminology, new Map(LANGUAGES.map((each) => [each, new Map()])));
  const words = remembered.get(terminology)!.get(language)!;
  return (lower) => {
    const known = words.get(lower);
    if (known) return known;
    const written = stemsOf(lower);
    const stems = written.map((stem) => corrected(terminology, language, stem));
    const word = { stems, hash: hashOfStems(stems), isCorrected: stems.some((stem, i) => stem !== written[i]) };
    if (words.size >= MOST_REMEMBERED) words.clear();
    words.set(lower, word);
    return word;
  };
}
