/** Facts of layout and discourse that keep a condition's scope open beyond its sentence, or close it. */
import { isCondition, type Unit } from "../outline/clauses.ts";
import { holds, is } from "../outline/words.ts";
import { type Placement, readAsAlternatives } from "./relation.ts";

const hasAnaphor = ({ statement, clause, last }: Unit) =>
  holds(statement.words.slice(0, clause.recommendation?.last ?? last), "anaphor");

/** The subject is a pronoun or a demonstrative: "it", "this dose". */
function hasPronounSubject({ clause, statement }: Unit): boolean {
  const first = clause.recommendation?.first ?? 0;
  return statement.words.slice(first, first + 2).some((word) => is(word, "pronoun"));
}

export const isLatest = ({ governor, between }: Placement) =>
  !between.some((unit) => isCondition(unit) && unit.statement !== governor.statement);

/** "In these cases", straight after a list, points back to every item of it. */
function followsResumedList({ governor, target }: Placement): boolean {
  const { opener } = governor.statement.part;
  const { part } = target.statement;
  return (
    opener?.isListResumed === true &&
    target.statement === part.statements[0] &&
    part.index === opener.items.at(-1)!.index + 1
  );
}

/** The target points back, and the governor belongs to the last sentence or list before it that has a condition. */
export function corefers(placement: Placement): boolean {
  const { governor, target } = placement;
  const distance = target.statement.index - governor.statement.index;
  if (governor.stance === "item" && !governor.isLinked && followsResumedList(placement)) return true;
  return (
    distance > 0 &&
    isLatest(placement) &&
    ((distance <= 4 && hasAnaphor(target)) || (distance === 1 && hasPronounSubject(target)))
  );
}

/** "In this case" is no segment: what follows it hangs under the condition that it points to. */
export const resumes = (placement: Placement) =>
  ["before_list", "earlier_in_paragraph", "earlier_in_section"].includes(placement.place) &&
  hasAnaphor(placement.target) &&
  corefers(placement) &&
  placement.rivalInTarget < 3;

/** "Also" and "in every case" go back out of the inner one of two frames. */
export function leavesInnerFrame({ governor, target, between }: Placement): boolean {
  const isInner =
    governor.clause.conditions[0] !== governor || governor.statement !== governor.statement.part.statements[0];
  const advice = [...between, target.clause.recommendation ?? target].filter(
    ({ statement }) => statement !== governor.statement,
  );
  return (
    isInner &&
    advice.some(
      ({ statement, last }) => holds(statement.words.slice(0, last), "additive") || is(statement.words[0], "everyCase"),
    )
  );
}

export const isSetOff = ({ governor }: Placement) => governor.stance !== "inside" && governor.stance !== "trailing";

export const areAlternatives = ({ governor, target }: Placement) =>
  isCondition(target) && readAsAlternatives(governor, target);

export const precedesOrder = ({ target }: Placement) =>
  target.statement.forces.slice(target.last).some((force) => force === "imperative" || force === "must");

export const narrowsPopulation = (placement: Placement) =>
  placement.governor.subject === "population" &&
  isLatest(placement) &&
  placement.own.length > 0 &&
  placement.own.every(({ subject }) => subject === "circumstance");

/** A condition with no advice of its own that opens a section, or whose list leaves a sentence unfinished. */
export function setsScene({ governor, target }: Placement): boolean {
  const { part, words, coreEnd } = governor.statement;
  // "Severe depression: most symptoms..." only defines a term.
  if (governor.isLinked || (words[governor.last]?.lower === ":" && governor.last < coreEnd)) return false;
  const root = part.opener ?? part;
  const lead = root.statements[0]!;
  const opensSection = root.heading?.index === root.index - 1 && root.statements.length === 1;
  const goesOn =
    /^\p{Ll}/u.test(target.statement.words[0]!.text) &&
    target.statement.part.index === (root.items.at(-1) ?? root).index + 1;
  return (
    goesOn ||
    (governor.stance === "alone" && target.statement.part.heading === part.heading) ||
    (opensSection && holds(lead.words.slice(0, 4), "person", "if", "inCase", "among"))
  );
}

export function isSceneClosed({ governor, between }: Placement): boolean {
  const listOf = ({ statement: { part } }: Unit) => part.opener ?? part;
  return between.some(
    (later) =>
      isCondition(later) && !later.isLinked && later.stance !== "heading" && listOf(later) !== listOf(governor),
  );
}

export function isInFrame(placement: Placement): boolean {
  const { governor, place, own, rivalInTarget, rivalBetween } = placement;
  const rival = Math.max(rivalInTarget, rivalBetween);
  switch (place) {
    case "own_clause":
    case "same_list":
      return !areAlternatives(placement);
    case "heading_above":
    case "lead_in_above":
    case "resumed":
      return true;
    case "list_below":
      return !precedesOrder(placement);
    case "earlier_in_sentence":
      return isSetOff(placement)
        ? rival < 3
        : own.length === 0 && rivalBetween === 0 && governor.subject === "population";
    case "before_list":
    case "earlier_in_paragraph": {
      const isResumed = corefers(placement) && own.every(({ subject }) => subject !== governor.subject);
      return (
        rival < 2 && (isResumed || (isSetOff(placement) ? !leavesInnerFrame(placement) : narrowsPopulation(placement)))
      );
    }
    case "earlier_in_section":
      return setsScene(placement) && !isSceneClosed(placement);
    default:
      return false;
  }
}
