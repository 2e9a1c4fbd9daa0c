/** The first pass beyond the sentence: a condition opens a frame, which stays open until layout or a rival closes it. */
import { isCondition, type Unit } from "./clauses.ts";
import type { Reading } from "./pairs.ts";
import { readAsAlternatives } from "./relation.ts";
import { holds, is } from "./words.ts";

const hasAnaphor = ({ statement, last }: Unit) => holds(statement.words.slice(0, last), "anaphor");

/** The subject is a pronoun or a demonstrative: "it", "this dose". */
function hasPronounSubject({ clause, statement }: Unit): boolean {
  const subject = clause.recommendation ?? { first: 0 };
  return statement.words.slice(subject.first, subject.first + 2).some((word) => is(word, "pronoun"));
}

/** The target points back, and the governor belongs to the last sentence before it that has a condition. */
export function corefers({ governor, target, between }: Reading): boolean {
  const distance = target.statement.index - governor.statement.index;
  if (distance < 1 || between.some((unit) => isCondition(unit) && unit.statement !== governor.statement)) return false;
  return hasAnaphor(target) || (distance === 1 && hasPronounSubject(target));
}

export function isInFrame(reading: Reading): boolean {
  const { governor, target, place, own, rivalInTarget, rivalBetween } = reading;
  const rival = Math.max(rivalInTarget, rivalBetween);
  const opensFrame = governor.stance !== "inside" && governor.stance !== "trailing";
  switch (place) {
    case "own_clause":
    case "same_list":
      return !isCondition(target) || !readAsAlternatives(governor, target);
    case "heading_above":
    case "lead_in_above":
    case "list_below":
      return true;
    case "earlier_in_sentence":
      return opensFrame ? rival < 3 : own.length === 0 && rivalBetween === 0;
    case "earlier_in_paragraph":
      return (opensFrame || corefers(reading)) && rival < 2;
    case "earlier_in_section":
      return (corefers(reading) || governor.stance === "alone") && rival < 2;
    default:
      return false;
  }
}
