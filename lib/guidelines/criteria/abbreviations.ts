import { segment } from "../../language/text/segment.ts";
import { findTerms } from "../../terminology/findTerms.ts";
import { type Concept, looksAbbreviated, lookUp } from "../../terminology/terminology.ts";
import { stemsOf } from "../../terminology/termKey.ts";
import type { CriteriaModels } from "./parsing/pieces.ts";

const LONGEST_NAME = 120;

/**
 * The abbreviations that a guideline defines in other than their usual sense, as in "pleural effusion (PE)". One that
 * stands for something unknown has no concepts.
 */
export function abbreviationsIn(text: string, { language, terminology }: CriteriaModels): Map<string, Concept[]> {
  const meanings = new Map<string, Concept[]>();
  const seen = new Set<string>();
  for (const { 1: short = "", index } of text.matchAll(/\((\p{Lu}[\p{L}\d]{1,7})\)/gu)) {
    if (seen.has(short) || !looksAbbreviated(short)) continue;
    seen.add(short);
    const before = segment(text.slice(Math.max(0, index - LONGEST_NAME), index), language.language);
    const { tokens } = before;
    const first = tokens.findIndex(
      ({ lower }, at) => at >= tokens.length - short.length - 1 && lower[0] === short[0]!.toLowerCase(),
    );
    if (first < 0) continue;
    const usual = lookUp(terminology, short);
    const usualStems = usual ? terminology.termsOf(usual.id).flatMap(({ key }) => key.split(" ")) : [];
    if (usualStems.includes(stemsOf(tokens[first]!.text)[0]!)) continue;
    // A term that is only the end of the long form says less than it does.
    const name = findTerms(terminology, before).find((term) => term.first <= first && term.last === tokens.length - 1);
    meanings.set(short, name?.concepts ?? []);
  }
  return meanings;
}
