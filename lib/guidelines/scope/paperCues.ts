import type { Unit } from "../outline/clauses.ts";
import { areOpposed, extendsTerm, haveSisterTerms, repeatedShare } from "../outline/terms.ts";
import { holds, is, TRIGGERS } from "../outline/words.ts";
import { type Cue, flag } from "./cue.ts";
import type { Place } from "./relation.ts";

const wordsBefore = ({ statement, first }: Unit) => statement.words.slice(Math.max(0, first - 3), first);
const opensParagraph = ({ statement, first }: Unit) => first === 0 && statement === statement.part.statements[0];
const isDetached = ({ statement, first, last }: Unit) =>
  first <= 3 && ((first === 0 && last >= statement.coreEnd) || /^[,:]?$/.test(statement.words[last]?.lower ?? ""));
const visualPosition = (unit: Unit) => Number(unit.first === 0) + Number(opensParagraph(unit));

function layoutOf({ statement, start }: Unit): string {
  const { kind, level, emphasis } = statement.part.block;
  return `${kind} ${level} ${emphasis.find((span) => span.start <= start && start < span.end)?.style}`;
}

/** From these places, the target is part of the governor's own statement. */
const OWN_PLACES: Place[] = ["own_clause", "lead_in_above", "list_below", "same_list", "resumed"];

/** Section 3.3 of the paper, in its order. The terms of a recommendation include those of its own conditions. */
export const PAPER_CUES: Cue[] = [
  flag(
    "governor_integrated",
    "this condition is woven into its sentence",
    "this condition is set off at the head of its sentence",
    ({ governor }) => !isDetached(governor),
  ),
  flag(
    "target_integrated",
    "it is woven into its sentence",
    "it is set off at the head of its sentence",
    ({ target }) => !isDetached(target),
  ),
  flag(
    "same_paragraph",
    "both are in one paragraph",
    "they are in different paragraphs",
    ({ governor, target }) => governor.statement.part === target.statement.part,
  ),
  flag(
    "same_visual_position",
    "both stand at the same place in a paragraph or sentence",
    "they stand at different places in a paragraph or sentence",
    ({ governor, target }) => visualPosition(governor) === visualPosition(target),
  ),
  flag(
    "same_layout",
    "both are laid out alike",
    "they are laid out differently",
    ({ governor, target }) => layoutOf(governor) === layoutOf(target),
  ),
  flag(
    "linked_with_title",
    "it repeats the terms of its section's title",
    "it does not repeat its section's title",
    ({ target, titleOf }) => repeatedShare(titleOf(target), target.terms) >= 0.5,
  ),
  flag(
    "after_subordinator",
    "a subordinating word comes just before it",
    "no subordinating word comes just before it",
    ({ target }) => wordsBefore(target).some((word) => word.tag === "SCONJ" || is(word, ...TRIGGERS, "sequence")),
  ),
  flag(
    "after_coordinator",
    'a word such as "but" or "also" brings it in',
    'no word such as "but" or "also" brings it in',
    ({ target }) => holds(wordsBefore(target), "and", "or", "contrast", "additive") || holds(target.words, "additive"),
  ),
  flag(
    "same_trigger",
    "its clause opens with the same word as this condition",
    "its clause does not open like this condition",
    ({ governor, target, own }) =>
      [target, ...own].some(({ trigger }) => trigger !== undefined && trigger === governor.trigger),
  ),
  flag(
    "extends_term",
    "it narrows a term of this condition",
    "it narrows no term of this condition",
    ({ governor, target, own }) => [target, ...own].some(({ terms }) => extendsTerm(governor.terms, terms)),
  ),
  flag(
    "sister_term",
    "it names another kind of something in this condition",
    "it names no other kind of anything in this condition",
    ({ governor, target, own }) => [target, ...own].some(({ terms }) => haveSisterTerms(governor.terms, terms)),
  ),
  flag(
    "antonym",
    "its own condition says the opposite of this one",
    "nothing in its clause opposes this condition",
    ({ governor, own }) => own.some(({ terms }) => areOpposed(governor.terms, terms)),
  ),
  flag(
    "coreferring",
    "it points back to this condition or its advice",
    "it has no word that points back",
    ({ corefers }) => corefers,
  ),
  flag(
    "already_linked",
    "this condition already has a recommendation of its own",
    "this condition has no other recommendation of its own",
    ({ governor, place }) => governor.isLinked && !OWN_PLACES.includes(place),
  ),
];
