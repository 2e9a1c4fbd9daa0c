import { segment } from "../../language/text/segment.ts";
import { findTerms } from "../../terminology/findTerms.ts";
import { type Concept, looksAbbreviated } from "../../terminology/terminology.ts";
import type { CriteriaModels } from "./parsing/pieces.ts";

const LONGEST_NAME = 120;

/** What a guideline's own abbreviations mean, from "Peyronie's disease (PD)". One for something unknown means nothing. */
export function abbreviationsIn(text: string, { language, terminology }: CriteriaModels): Map<string, Concept[]> {
  const meanings = new Map<string, Concept[]>();
  for (const { 0: bracket, 1: short, index } of text.matchAll(/\((\p{Lu}[\p{L}\d]{1,7})\)/gu)) {
    if (meanings.has(short!) || !looksAbbreviated(short!)) continue;
    const defining = segment(text.slice(Math.max(0, index - LONGEST_NAME), index + bracket.length), language.language);
    const at = defining.tokens.length - 2;
    const terms = findTerms(terminology, defining);
    const [name, own] = [at - 2, at].map((last) => terms.find((term) => term.last === last));
    // A term that is only the end of the long form says less than it does.
    const isCutShort =
      name?.concept === own?.concept &&
      name?.first === name?.last &&
      defining.tokens[at - 2]?.lower[0] !== short![0]!.toLowerCase();
    meanings.set(short!, own && !isCutShort ? own.concepts : []);
  }
  return meanings;
}
