import { LANGUAGES, PACKS } from "../language/languages.ts";
import { unaccented } from "../language/packs/wordLists.ts";
import { type Concept, lookUp, sensesOf, type Terminology } from "./terminology.ts";
import { keyOfStems } from "./termKey.ts";
import { wordReader } from "./words.ts";

const MOST_WORDS = 12;

/** Like `lookUp`, but if need be it mends a typing error, and leaves out a side or severity: "severe left knee pain". */
export function conceptNamed(terminology: Terminology, term: string): Concept | undefined {
  const whole = lookUp(terminology, term);
  const written = term.trim().split(/[\s,-]+/);
  if (whole || written.length > MOST_WORDS) return whole;
  for (const language of LANGUAGES) {
    const read = wordReader(terminology, language);
    const isQualifier = (word: string) => PACKS[language].termWords.qualifiers.has(unaccented(word.toLowerCase()));
    for (let words = written; ; words = words.toSpliced(words.findIndex(isQualifier), 1)) {
      const [usual] = sensesOf(terminology, keyOfStems(words.flatMap((word) => read(word).stems)));
      if (usual) return terminology.concept(usual.conceptId);
      if (!words.some(isQualifier)) break;
    }
  }
  return undefined;
}
