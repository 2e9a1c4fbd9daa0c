import { PACKS } from "../../../language/languages.ts";
import {
  ALWAYS,
  allOf,
  anyOf,
  type Criteria,
  isAlways,
  isParsed,
  negated,
  testsIn,
  unanswerable,
} from "../criteria.ts";
import { hasContent, type Item, type Joint } from "./items.ts";
import { ageCriteria, isEveryone, personCriteria } from "./people.ts";
import { type Piece, plays } from "./pieces.ts";
import { type Condition, IDLE, isFactTerm, MARKS, readItem, TIMES, wordsOf } from "./readItem.ts";
import { measurementIn } from "./valueTests.ts";

/** For what stands in brackets, and for words that are put together anew. */
export interface Parsers {
  pieces(pieces: Piece[]): Criteria;
  words(words: string): Criteria;
}

interface Read extends Item {
  criteria: Criteria;
}

const has = ({ pieces }: Item, ...roles: Piece["role"][]) => pieces.some((piece) => roles.includes(piece.role));

/** The words before an item's content, such as "who have no history of". */
function frameOf({ pieces }: Item): Piece[] {
  const content = pieces.findIndex((piece) => hasContent([piece]));
  return content < 0 ? pieces : pieces.slice(0, content);
}

const denies = (item: Item) => frameOf(item).filter((piece) => plays(piece, "not", "without")).length % 2 === 1;

/** A list goes on until an item has a verb or a denial of its own. */
function listsOf(items: Item[]): Item[][] {
  const lists: Item[][] = [];
  for (const item of items) {
    const list = lists.at(-1);
    const frame = frameOf(item);
    const isDenied = list !== undefined && denies(list[0]!);
    const opens =
      item.joint === "attached" ||
      frame.some((piece) => plays(piece, "with", "who", "if", "is", "not", "without")) ||
      // "no fever and a cough"
      (isDenied && item.joint === "and" && (frame.length > 0 || has(item, "amount", "result", "years")));
    if (list && !opens) list.push(item);
    else lists.push([item]);
  }
  return lists;
}

export function readClause(condition: Condition, items: Item[], parse: Parsers): Criteria {
  const read = listsOf(items).flatMap((list): Read[] => {
    const entries = list.map((item, at) => ({ ...item, criteria: entryOf(condition, items, list, at, parse) }));
    if (!denies(list[0]!)) return entries;
    const pieces = list.flatMap((item) => item.pieces);
    const denied = anyOf(entries.map(({ criteria }) => criteria));
    // The denial of a list that follows is in the recommendation's formula.
    const bare = has(list[0]!, "following") ? ALWAYS : unanswerable(wordsOf(condition, pieces), "no known term");
    return [{ joint: list[0]!.joint, pieces, criteria: isAlways(denied) ? bare : negated(denied) }];
  });
  return combine(condition, read);
}

function entryOf(condition: Condition, clause: Item[], list: Item[], at: number, parse: Parsers): Criteria {
  const item = list[at]!;
  const frame = frameOf(item);
  const pieces = item.pieces.filter(
    (piece) => !plays(piece, "bracket") && !(frame.includes(piece) && plays(piece, "not", "without")),
  );
  const person = pieces.find((piece) => plays(piece, "person", "years"));
  let criteria: Criteria;
  if (plays(person, "years")) criteria = ageCriteria(person, wordsOf(condition, [person]));
  else if (plays(person, "person"))
    criteria = personCriteria(person, wordsOf(condition, [person]), isAgeRestated(clause, item));
  else if (pieces.every((piece) => plays(piece, ...IDLE) || (has(item, "following") && !hasContent([piece]))))
    criteria = ALWAYS;
  else if (list.slice(0, at).some(governsTerm) && !has(item, "amount"))
    criteria = unanswerable(wordsOf(condition, pieces), "words around a term");
  else
    criteria =
      withSharedNoun(condition, list, at, parse) ?? readItem(condition, pieces, sharedWith(condition, list, at));
  return item.pieces.reduce(
    (outside, piece) => (plays(piece, "bracket") ? withBracket(outside, piece.inner, parse) : outside),
    criteria,
  );
}

/** "Older people (over 60)" sets its own limit, while "children over 5" adds one. */
function isAgeRestated(clause: Item[], item: Item): boolean {
  const near = [
    item,
    ...clause
      .slice(clause.indexOf(item) + 1)
      .slice(0, 2)
      .filter(({ joint }) => joint === "attached"),
  ];
  const pieces = near.flatMap(({ pieces }) =>
    pieces.flatMap((piece) => (plays(piece, "bracket") ? piece.inner : piece)),
  );
  const [word, age] = [pieces.find((piece) => plays(piece, "person"))!, pieces.find((piece) => plays(piece, "years"))];
  return age !== undefined && (!word.person.from || !!age.amount.least) && (!word.person.below || !!age.amount.most);
}

/** "At risk of stroke" makes the rest of its list a risk too. */
function governsTerm({ pieces }: Item): boolean {
  const term = pieces.findIndex((piece) => plays(piece, "term"));
  const before = pieces.slice(0, term < 0 ? -1 : term);
  return before.some((piece) => plays(piece, "preposition", "to") || (plays(piece, "word") && piece.tag === "VERB"));
}

/** What opens a list holds for the entries after it, and what closes it for those before. */
function sharedWith(condition: Condition, list: Item[], at: number): Piece[] {
  const item = list[at]!;
  const earlier = list.slice(0, at).reverse();
  const opening = has(item, ...MARKS)
    ? undefined
    : earlier.map(frameOf).find((frame) => frame.some((piece) => plays(piece, ...MARKS)));
  const last = list.at(-1)!;
  const closing = last === item || last.joint === "and" ? [] : last.pieces.slice(frameOf(last).length);
  // "potassium below 3 or above 6"
  const measured = has(item, "term", "word")
    ? undefined
    : earlier.flatMap(({ pieces }) => pieces).find((piece) => measurementIn(condition, piece));
  const shared = [...(opening ?? []), ...closing].filter((piece) => plays(piece, ...MARKS, ...TIMES));
  return measured ? [...shared, measured] : shared;
}

/** "Renal or hepatic failure" names renal failure. */
function withSharedNoun(condition: Condition, list: Item[], at: number, parse: Parsers): Criteria | undefined {
  const item = list[at]!;
  const own = item.pieces.slice(frameOf(item).length);
  if (
    own.length === 0 ||
    own.length > 2 ||
    own.some(isFactTerm) ||
    !own.every((piece) => plays(piece, "word", "term", "amount"))
  )
    return undefined;
  const { adjectivesFollow } = PACKS[condition.language.language].syntax;
  const other = (adjectivesFollow ? list.slice(0, at).reverse() : list.slice(at + 1)).find(({ pieces }) =>
    pieces.some(isFactTerm),
  );
  if (!other) return undefined;
  const nouns = wordsOf(
    condition,
    other.pieces.slice(frameOf(other).length).filter((piece) => !plays(piece, "bracket")),
  ).split(" ");
  const marks = sharedWith(condition, list, at)
    .concat(frameOf(item))
    .filter((piece) => plays(piece, ...MARKS));
  const isAdjective = own.every((piece) => !plays(piece, "word") || piece.tag !== "NOUN");
  for (let dropped = 1; dropped < Math.min(nouns.length, 3); dropped++) {
    const phrase = adjectivesFollow
      ? [...nouns.slice(0, -dropped), wordsOf(condition, own)]
      : [wordsOf(condition, own), ...nouns.slice(dropped)];
    const criteria = parse.words([...marks.map((mark) => wordsOf(condition, [mark])), ...phrase].join(" "));
    const [test] = testsIn(criteria).keys();
    if (isParsed(criteria) && test?.kind === "fact" && (isAdjective || !test.qualifiers)) return criteria;
  }
  return undefined;
}

/** Brackets give examples, another name, a definition by a value, or a further demand. */
function withBracket(outside: Criteria, inner: Piece[], parse: Parsers): Criteria {
  if (plays(inner[0], "suchAs", "or")) {
    const examples = inner
      .slice(1)
      .map((piece) => (plays(piece, "and", "comma") ? ({ ...piece, role: "or" } as Piece) : piece));
    const criteria = parse.pieces(examples);
    return isAlways(criteria) ? outside : anyOf([outside, criteria]);
  }
  if (inner.length === 1 && plays(inner[0], "word", "term") && inner[0].isAbbreviated) return outside;
  const inside = parse.pieces(inner);
  const tests = [...testsIn(inside).keys()];
  const isDefined = [...testsIn(outside).keys()].every((test) => test.kind === "fact" && test.domain === "condition");
  return tests.length > 0 && isDefined && tests.every(({ kind }) => kind === "value")
    ? inside
    : allOf([outside, inside]);
}

/** "Or" binds tighter than "and", and a comma takes the conjunction that ends its list. */
function combine(condition: Condition, items: Read[]): Criteria {
  const isPerson = (item: Item | undefined) => item !== undefined && has(item, "person");
  const joints = items.map(({ joint }, at): Joint => {
    if (joint !== "attached" && isPerson(items[at]) && isPerson(items[at - 1])) return "or";
    if (joint !== "comma") return joint;
    if (isPerson(items[at - 1]) || isPerson(items[at])) return "and";
    const closing = items.slice(at).find((item) => item.joint !== "comma")?.joint;
    if (closing === "and" || closing === "or") return closing;
    return has(items[at]!, "with", "who", "years", "without", "not") || has(items[at - 1]!, "years") ? "and" : "comma";
  });
  const reading = (comma: Joint) => {
    const groups: Criteria[][] = [];
    for (const [at, { criteria }] of items.entries()) {
      if (at > 0 && (joints[at] === "comma" ? comma : joints[at]) === "or") groups.at(-1)!.push(criteria);
      else groups.push([criteria]);
    }
    return allOf(groups.map((group) => (isEveryone(group) ? ALWAYS : anyOf(group))));
  };
  if (!joints.includes("comma")) return reading("and");
  // Commas alone may mean either, so an answer needs both readings to agree.
  const doubt = unanswerable(
    wordsOf(
      condition,
      items.flatMap(({ pieces }) => pieces),
    ),
    "unclear logic",
  );
  return anyOf([reading("and"), allOf([reading("or"), doubt])]);
}
