import { isCondition, type Unit, wordsBetween } from "../outline/clauses.ts";
import { above, itemsOf, leadsIn, type Part, type Statement } from "../outline/outline.ts";
import { holds, is } from "../outline/words.ts";

/** The paper found no recommendation whose condition lay further back. */
const PRECEDING = 10;
export const MAX_CANDIDATES = 120;

export interface Candidates {
  target: Unit;
  /** In text order. */
  governors: Unit[];
  /** True when there were more than MAX_CANDIDATES, and the furthest were left out. */
  truncated: boolean;
}

/**
 * For each segment, the conditions that might govern it: the ten before it, those of the headings and lead-ins above it,
 * those that open a section that it is in, and those that follow in its sentence, in a list that its sentence opens, or
 * in a list of criteria straight after it.
 */
export function candidatesOf(placed: Map<Statement, Unit[]>): Candidates[] {
  const units = [...placed.values()].flat();
  const conditions = units.filter(isCondition);
  const inStatement = (statement: Statement) => placed.get(statement)?.filter(isCondition) ?? [];
  const inParts = new Map<Part, Unit[]>();
  const sectionOpeners = new Map<Part | undefined, Unit[]>();
  for (const [statement, own] of placed) {
    if (!own.some(isCondition)) continue;
    const { part } = statement;
    inParts.set(part, [...(inParts.get(part) ?? []).slice(-PRECEDING), ...inStatement(statement)]);
    if (part.block.kind !== "heading" && !sectionOpeners.has(part.heading))
      sectionOpeners.set(part.heading, inStatement(statement));
  }
  const inList = (items: Part[]): Unit[] =>
    items.slice(0, MAX_CANDIDATES + 1).flatMap((item) => {
      const own = (inParts.get(item) ?? []).filter(({ clause }) => !clause.recommendation);
      const advises = item.statements.some((statement) => placed.get(statement)?.some((unit) => !isCondition(unit)));
      return advises ? own : [...own, ...inList(item.items)];
    });

  const listOpeners = new Map(
    conditions.flatMap(({ statement: { part } }) => above(part, "opener")).map((one) => [one.index, one]),
  );
  /** The items of "The criteria are:", straight after a paragraph of advice. */
  function criteriaAfter(advice: Statement): Part[] {
    const next = advice === advice.part.statements.at(-1) ? listOpeners.get(advice.part.index + 1) : undefined;
    const lead = next?.statements.length === 1 ? next.statements[0]! : undefined;
    if (!lead || placed.has(lead) || !leadsIn(lead) || advice.part.items.length > 0) return [];
    return holds(lead.words, "cases") || (lead.coreEnd <= 3 && is(lead.words[0], "impersonal")) ? next!.items : [];
  }

  let seen = 0;
  return units.map((target) => {
    const { statement } = target;
    let from = Math.max(0, seen - PRECEDING);
    // A sentence or a list of conditions is taken whole, but an item has no need of all its siblings.
    const reach = isCondition(target) && target.stance === "item" ? 2 * PRECEDING : MAX_CANDIDATES;
    while (from > Math.max(0, seen - reach) && goTogether(conditions[from - 1]!, conditions[from]!)) from--;
    const headings = above(statement.part, "heading");
    const enclosing = [...headings, ...above(statement.part, "opener")].flatMap((part) => inParts.get(part) ?? []);
    const openers = [...headings, statement.part.heading].flatMap((heading) => sectionOpeners.get(heading) ?? []);
    const all = new Set([
      ...enclosing,
      ...inStatement(statement),
      ...(isCondition(target) || !awaitsList(statement) || isContradicted(target, placed)
        ? []
        : inList(itemsOf(statement))),
      ...(isCondition(target) ? [] : inList(criteriaAfter(statement))),
      ...conditions.slice(from, seen).reverse(),
      ...openers.filter(({ index }) => index < target.index),
    ]);
    all.delete(target);
    if (isCondition(target)) seen++;
    for (const governor of all) if (endsWithItsSentence(governor, target)) all.delete(governor);
    const governors = [...all].slice(0, MAX_CANDIDATES).sort((a, b) => a.index - b.index);
    return { target, governors, truncated: all.size > MAX_CANDIDATES };
  });
}

/** An item can lack its full stop, and still be a whole sentence. */
const announcesList = (statement: Statement) =>
  leadsIn(statement) && (statement.words.at(-1)!.lower === ":" || holds(statement.words, "following"));

/**
 * "Use B in those who cannot have A" says nothing of the item below, which may well recommend A. So whatever the tree says,
 * a condition that has its own advice does not reach the items under a finished paragraph, and one that names an exception
 * or a setback does not reach later advice that it could reverse. "In these cases" reaches back to any but an
 * exception, whose "unless" would deny those very cases.
 */
function endsWithItsSentence({ stance, statement, words, clause }: Unit, target: Unit): boolean {
  if (!clause.recommendation || statement.index >= target.statement.index) return false;
  const isUnder = above(target.statement.part, "opener").includes(statement.part);
  if (statement.part.block.kind === "heading" || (isUnder && announcesList(statement))) return false;
  if (stance !== "fronted" && is(words[0], "unless")) return true;
  if (holds(target.statement.words.slice(0, target.clause.recommendation?.last), "anaphor")) return false;
  if (isUnder && !announcesList(statement.part.statements.at(-1)!)) return true;
  if (stance !== "fronted") return holds(words, "setback", "forbids");
  const advised = target.clause.recommendation?.words ?? [];
  return (
    (holds(words, "forbids") || (holds(words, "setback") && holds(words, "negation"))) &&
    words.some(({ group, stem }) => group === "drug" && advised.some((word) => word.stem === stem))
  );
}

const awaitsList = (statement: Statement) => leadsIn(statement) || holds(statement.words, "following");

/** In "Do not use X, but consider it for:", the list belongs to the second recommendation alone. */
function isContradicted({ statement, last }: Unit, placed: Map<Statement, Unit[]>): boolean {
  const final = placed.get(statement)!.findLast((unit) => !isCondition(unit))!;
  return statement.words.slice(last, final.first + 1).some((word) => word.lower === ";" || is(word, "contrast"));
}

const goTogether = (a: Unit, b: Unit) => a.statement === b.statement || areListedTogether(a, b);

/** In different items of one list, neither of which gives advice. */
export function areListedTogether(a: Unit, b: Unit): boolean {
  const [one, other] = [a.statement.part, b.statement.part];
  const isListed = ({ stance, statement }: Unit) =>
    stance === "item" || (stance === "lead_in" && statement.part.block.kind === "item");
  if (one === other || !isListed(a) || !isListed(b)) return false;
  const [outer, otherOuter] = [above(one, "opener"), above(other, "opener")];
  return (
    one.heading === other.heading &&
    outer.at(-1) === otherOuter.at(-1) &&
    !otherOuter.includes(one) &&
    !outer.includes(other)
  );
}

/** Only such conditions may govern one segment without one of them being above the other. */
export function mayBeAlternatives(a: Unit, b: Unit): boolean {
  if (a.statement !== b.statement) return areListedTogether(a, b);
  const between = wordsBetween(a, b);
  return holds(between, "or", "and") || between.some(({ lower }) => lower === "," || lower === ";");
}
