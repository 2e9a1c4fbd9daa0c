/** What the decision tree may ask about a condition (the governor) and a segment that it might govern (the target). */
import type { Attribute } from "../../learning/c45Tree.ts";
import { isCondition, STANCES, SUBJECTS, type Unit } from "../outline/clauses.ts";
import { areOpposed, extendsTerm, haveSisterTerms, repeatedShare } from "../outline/terms.ts";
import { holds, is, TRIGGERS } from "../outline/words.ts";
import type { Pair } from "./pairs.ts";
import { JOINS, joinOf, PLACES, type Place } from "./relation.ts";

export interface Cue extends Attribute {
  meaning: string;
  of(pair: Pair): number;
}

const flag = (name: string, meaning: string, test: (pair: Pair) => boolean): Cue => ({
  name,
  meaning,
  values: ["no", "yes"],
  of: (pair) => Number(test(pair)),
});

const choice = <Value extends string>(
  name: string,
  meaning: string,
  values: readonly Value[],
  pick: (pair: Pair) => Value,
): Cue => ({
  name,
  meaning,
  values,
  of: (pair) => values.indexOf(pick(pair)),
});

/** Capped, so that a value fits in a byte and thresholds stay where the training data is. */
const count = (name: string, meaning: string, cap: number, measure: (pair: Pair) => number): Cue => ({
  name,
  meaning: `${meaning} (0 to ${cap})`,
  of: (pair) => Math.max(0, Math.min(cap, Math.round(measure(pair)))),
});

const wordsBefore = ({ statement, first }: Unit) => statement.words.slice(Math.max(0, first - 3), first);
const opensParagraph = ({ statement, first }: Unit) => first === 0 && statement === statement.part.statements[0];
const isDetached = ({ statement, first, last }: Unit) =>
  first <= 3 && /^[,:]?$/.test(statement.words[last]?.lower ?? "");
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
    "the governor is not set off at the head of its sentence",
    ({ governor }) => !isDetached(governor),
  ),
  flag(
    "target_integrated",
    "the target is not set off at the head of its sentence",
    ({ target }) => !isDetached(target),
  ),
  flag(
    "same_paragraph",
    "both are in one paragraph, item or heading",
    ({ governor, target }) => governor.statement.part === target.statement.part,
  ),
  flag(
    "same_visual_position",
    "both open a paragraph, or both a sentence, or neither does",
    ({ governor, target }) => visualPosition(governor) === visualPosition(target),
  ),
  flag(
    "same_layout",
    "their blocks are of one kind and level, and their emphasis is the same",
    ({ governor, target }) => layoutOf(governor) === layoutOf(target),
  ),
  flag(
    "linked_with_title",
    "the target repeats half the terms of its section's title",
    ({ target, titleOf }) => repeatedShare(titleOf(target), target.terms) >= 0.5,
  ),
  flag("after_subordinator", "a subordinating connector comes just before the target", ({ target }) =>
    wordsBefore(target).some((word) => word.tag === "SCONJ" || is(word, ...TRIGGERS, "sequence")),
  ),
  flag(
    "after_coordinator",
    'a coordinating connector ("but", "also") brings in the target',
    ({ target }) => holds(wordsBefore(target), "and", "or", "contrast", "additive") || holds(target.words, "additive"),
  ),
  flag(
    "same_trigger",
    "the target or a condition of its own opens with the governor's word",
    ({ governor, target, own }) =>
      [target, ...own].some(({ trigger }) => trigger !== undefined && trigger === governor.trigger),
  ),
  flag(
    "extends_term",
    'the target expands a term of the governor ("pain", "chronic pain")',
    ({ governor, target, own }) => [target, ...own].some(({ terms }) => extendsTerm(governor.terms, terms)),
  ),
  flag(
    "sister_term",
    'both extend one term in different ways ("colonic mucosa", "ileal mucosa")',
    ({ governor, target, own }) => [target, ...own].some(({ terms }) => haveSisterTerms(governor.terms, terms)),
  ),
  flag("antonym", "the target holds the opposite or the denial of a term of the governor", ({ governor, own }) =>
    own.some(({ terms }) => areOpposed(governor.terms, terms)),
  ),
  flag(
    "coreferring",
    'the target points back to the governor or its advice ("in this case", "this dose")',
    ({ corefers }) => corefers,
  ),
  flag(
    "already_linked",
    "the first pass gave the governor another recommendation",
    ({ governor, place }) => governor.isLinked && !OWN_PLACES.includes(place),
  ),
];

export const CUES: Cue[] = [
  ...PAPER_CUES,
  flag(
    "in_frame",
    "the first pass, which reads layout and discourse by rule, puts the target in the governor's scope",
    ({ inFrame }) => inFrame,
  ),
  choice("place", "where the governor is, seen from the target", PLACES, ({ place }) => place),
  choice(
    "stance",
    "where the governor stands towards its own recommendation",
    STANCES,
    ({ governor }) => governor.stance,
  ),
  choice("subject", "what the governor is about", SUBJECTS, ({ governor }) => governor.subject),
  choice("joined_by", "the word that joins two conditions", JOINS, ({ governor, target }) => joinOf(governor, target)),
  flag("target_is_condition", "the target is a condition", ({ target }) => isCondition(target)),
  flag(
    "target_has_condition",
    "the target's clause has a condition other than the governor",
    ({ own }) => own.length > 0,
  ),
  flag(
    "governor_opens_paragraph",
    "the governor's sentence is the first of its paragraph",
    ({ governor }) => governor.statement === governor.statement.part.statements[0],
  ),
  flag(
    "governor_echoes_title",
    "the governor repeats half the terms of its section's title",
    ({ governor, titleOf }) => repeatedShare(titleOf(governor), governor.terms) >= 0.5,
  ),
  count(
    "rival_in_target",
    "how much a condition of the target's clause competes with the governor",
    3,
    ({ rivalInTarget }) => rivalInTarget,
  ),
  count(
    "rival_between",
    "how much a condition between them competes with the governor",
    3,
    ({ rivalBetween }) => rivalBetween,
  ),
  count(
    "sentences_between",
    "how many sentences on the target is",
    8,
    ({ governor, target }) => target.statement.index - governor.statement.index,
  ),
  count(
    "paragraphs_between",
    "how many blocks on the target is",
    8,
    ({ governor, target }) => target.statement.part.index - governor.statement.part.index,
  ),
  count(
    "repeats_advice",
    "how much of the target the governor's recommendation had said, in quarters",
    4,
    ({ governor, target }) => {
      const [own, other] = [governor.clause.recommendation, target.clause.recommendation];
      return own && other ? Math.ceil(4 * repeatedShare(other.terms, own.terms)) : 0;
    },
  ),
];
