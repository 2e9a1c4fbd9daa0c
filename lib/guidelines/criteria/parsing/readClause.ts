import { ALWAYS, allOf, anyOf, type Criteria, isAlways, negated, unanswerable } from "../criteria.ts";
import { withBracket } from "./brackets.ts";
import { frameOf, has, hasContent, type Item, type Joint } from "./items.ts";
import { ageCriteria, isEveryone, personCriteria } from "./people.ts";
import type { Condition } from "./pieces.ts";
import { type Piece, plays } from "./pieces.ts";
import { patternsOf, readItem, wordsOf } from "./readItem.ts";
import { governsList, sharedThreshold, sharedWith, withSharedNoun } from "./sharedWords.ts";

/** For what stands in brackets, and for words that are put together anew. */
export interface Parsers {
  pieces(pieces: Piece[]): Criteria;
  words(words: string): Criteria;
}

interface Read extends Item {
  criteria: Criteria;
}

const denialsIn = (item: Item): Piece[] => frameOf(item).filter((piece) => plays(piece, "not", "without"));
const denies = (item: Item) => denialsIn(item).length % 2 === 1;
const wordsOfAll = (condition: Condition, items: Item[]) =>
  wordsOf(
    condition,
    items.flatMap(({ pieces }) => pieces),
  );

/** A list goes on until an item has a verb or a denial of its own. */
function listsOf(items: Item[]): Item[][] {
  const lists: Item[][] = [];
  for (const item of items) {
    const list = lists.at(-1);
    const frame = frameOf(item);
    const opens =
      item.joint === "attached" || frame.some((piece) => plays(piece, "with", "who", "if", "is", "not", "without"));
    // "no fever and a cough"
    const endsDenial = item.joint === "and" && (frame.length > 0 || has(item, "amount", "result", "years"));
    if (!list || opens || (endsDenial && denies(list[0]!))) lists.push([item]);
    else list.push(item);
  }
  return lists;
}

export function readClause(condition: Condition, items: Item[], parse: Parsers): Criteria {
  function entryOf(list: Item[], at: number): Criteria {
    const item = list[at]!;
    const pieces = item.pieces.flatMap((piece): Piece[] => {
      if (!denialsIn(item).includes(piece)) return plays(piece, "bracket") ? [] : [piece];
      return patternsOf(condition.language.language).never.test(piece.folded) ? [{ ...piece, role: "ever" }] : [];
    });
    const person = pieces.find((piece) => plays(piece, "person", "years"));
    if (plays(person, "years")) return ageCriteria(person, wordsOf(condition, [person]));
    if (plays(person, "person")) return personCriteria(person, wordsOf(condition, [person]), ageAfter(items, item));
    if (
      !hasContent(pieces) &&
      (has(item, "following") || pieces.every((piece) => plays(piece, "if", "with", "who", "is", "article")))
    )
      return ALWAYS;
    if (list.slice(0, at).some(governsList) && !has(item, "amount"))
      return unanswerable(wordsOf(condition, pieces), "words around a term");
    return (
      withSharedNoun(condition, list, at, parse.words) ??
      readItem(condition, [...pieces, ...sharedThreshold(list, at)], sharedWith(condition, list, at))
    );
  }

  const read = listsOf(items).flatMap((list): Read[] => {
    const entries = list.map((item, at) => {
      const brackets = item.pieces.filter((piece) => plays(piece, "bracket"));
      const criteria = brackets.reduce(
        (outside, bracket) => withBracket(condition, outside, bracket, parse.pieces),
        entryOf(list, at),
      );
      return { ...item, criteria };
    });
    if (!denies(list[0]!)) return entries;
    const denied = anyOf(entries.map(({ criteria }) => criteria));
    // The denial of a list that follows is in the recommendation's formula.
    const bare = has(list[0]!, "following") ? ALWAYS : unanswerable(wordsOfAll(condition, list), "no known term");
    return [{ ...list[0]!, criteria: isAlways(denied) ? bare : negated(denied) }];
  });
  return combine(condition, read);
}

/** The age in figures that follows a word for people. */
function ageAfter(items: Item[], item: Item) {
  const next = items[items.indexOf(item) + 1];
  const pieces = [...item.pieces, ...(next?.joint === "attached" ? next.pieces : [])];
  return pieces
    .flatMap((piece) => (plays(piece, "bracket") ? piece.inner : piece))
    .find((piece) => plays(piece, "years"))?.amount;
}

/** People are always alternatives, and a comma takes the conjunction that ends its list. */
function jointOf(items: Item[], at: number): Joint {
  const [before, item] = [items[at - 1], items[at]!];
  if (!before || item.joint === "attached") return "attached";
  if (has(before, "person") && has(item, "person")) return "or";
  if (item.joint !== "comma") return item.joint;
  if (has(before, "person") || has(item, "person")) return "and";
  const closing = items.slice(at).find(({ joint }) => joint !== "comma")?.joint;
  if (closing === "and" || closing === "or") return closing;
  if (has(item, "with", "who", "years", "without", "not") || has(before, "years")) return "and";
  const isLong = before.joint === "comma" || items[at + 1]?.joint === "comma";
  return isLong && !items.some((each) => has(each, "amount", "years", "following")) ? "or" : "comma";
}

/** In "children or carers planning to move", the words that are not understood may be said of the children too. */
function withSharedDoubt(item: Read, { criteria: next }: Read): Criteria {
  const isUnread = "condition" in next && next.condition.kind === "other";
  return has(item, "person") && isUnread ? allOf([item.criteria, structuredClone(next)]) : item.criteria;
}

/** "Or" binds tighter than "and". */
function combine(condition: Condition, items: Read[]): Criteria {
  const joints = items.map((_, at) => jointOf(items, at));
  const reading = (comma: Joint) => {
    const groups: Criteria[][] = [];
    for (const [at, item] of items.entries()) {
      const criteria = joints[at + 1] === "or" ? withSharedDoubt(item, items[at + 1]!) : item.criteria;
      if ((joints[at] === "comma" ? comma : joints[at]) === "or") groups.at(-1)!.push(criteria);
      else groups.push([criteria]);
    }
    return allOf(groups.map((group) => (isEveryone(group) ? ALWAYS : anyOf(group))));
  };
  if (!joints.includes("comma")) return reading("and");
  // A lone comma may mean either, so an answer needs both readings to agree.
  const doubt = unanswerable(wordsOfAll(condition, items), "unclear logic");
  return anyOf([reading("and"), allOf([reading("or"), doubt])]);
}
