/** The first pass beyond the sentence: a condition opens a frame, which stays open until layout or a rival closes it. */
import { isCondition, type Unit } from "../outline/clauses.ts";
import { holds, is } from "../outline/words.ts";
import type { Placement } from "./pairs.ts";
import { readAsAlternatives } from "./relation.ts";

const hasAnaphor = ({ statement, clause, last }: Unit) =>
  holds(statement.words.slice(0, clause.recommendation?.last ?? last), "anaphor");

/** The subject is a pronoun or a demonstrative: "it", "this dose". */
function hasPronounSubject({ clause, statement }: Unit): boolean {
  const first = clause.recommendation?.first ?? 0;
  return statement.words.slice(first, first + 2).some((word) => is(word, "pronoun"));
}

const isLatest = ({ governor, between }: Placement) =>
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
function leavesInnerFrame({ governor, target, between }: Placement): boolean {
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

export function isInFrame(placement: Placement): boolean {
  const { governor, target, place, own, rivalInTarget, rivalBetween } = placement;
  const rival = Math.max(rivalInTarget, rivalBetween);
  const opensFrame = governor.stance !== "inside" && governor.stance !== "trailing";
  const isResumed = corefers(placement) && rival < 2 && own.every(({ subject }) => subject !== governor.subject);
  switch (place) {
    case "own_clause":
    case "same_list":
      return !isCondition(target) || !readAsAlternatives(governor, target);
    case "heading_above":
    case "lead_in_above":
    case "resumed":
      return true;
    case "list_below":
      return !target.statement.forces.slice(target.last).some((force) => force === "imperative" || force === "must");
    case "earlier_in_sentence":
      return opensFrame ? rival < 3 : own.length === 0 && rivalBetween === 0 && governor.subject === "population";
    case "before_list":
    case "earlier_in_paragraph": {
      const narrowsPopulation =
        governor.subject === "population" &&
        isLatest(placement) &&
        own.length > 0 &&
        own.every(({ subject }) => subject === "circumstance");
      return isResumed || (rival < 2 && (opensFrame ? !leavesInnerFrame(placement) : narrowsPopulation));
    }
    case "earlier_in_section":
      return setsScene(placement) && !placement.between.some((unit) => closesScene(governor, unit));
    default:
      return false;
  }
}

/** A condition with no advice of its own that opens a section, or whose list leaves a sentence unfinished. */
function setsScene({ governor, target }: Placement): boolean {
  if (governor.isLinked) return false;
  const { part } = governor.statement;
  const root = part.opener ?? part;
  const lead = root.statements[0]!;
  const opensSection = root.heading?.index === root.index - 1 && root.statements.length === 1;
  const goesOn =
    /^\p{Ll}/u.test(target.statement.words[0]!.text) &&
    target.statement.part.index === (root.items.at(-1) ?? root).index + 1;
  return (
    goesOn ||
    governor.stance === "alone" ||
    (opensSection && holds(lead.words.slice(0, 4), "person", "if", "inCase", "among"))
  );
}

function closesScene(governor: Unit, later: Unit): boolean {
  const listOf = ({ statement: { part } }: Unit) => part.opener ?? part;
  return isCondition(later) && !later.isLinked && later.stance !== "heading" && listOf(later) !== listOf(governor);
}
