import { LANGUAGES } from "../language/languages.ts";
import { type Concept, lookUp, sensesOf, type Terminology } from "./terminology.ts";
import { keyOfStems } from "./termKey.ts";
import { wordReader } from "./words.ts";

/** The concept that a term names with no context, through one typing error if need be. */
export function conceptNamed(terminology: Terminology, term: string): Concept | undefined {
  const [usual] = LANGUAGES.flatMap((language) =>
    sensesOf(terminology, keyOfStems(wordReader(terminology, language)(term.toLowerCase()).stems)),
  );
  return lookUp(terminology, term) ?? (usual && terminology.concept(usual.conceptId));
}
