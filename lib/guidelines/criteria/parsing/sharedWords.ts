import { PACKS } from "../../../language/languages.ts";
import { type Criteria, isParsed, testsIn } from "../criteria.ts";
import { contentOf, frameOf, has, type Item } from "./items.ts";
import type { Condition } from "./pieces.ts";
import { type Piece, plays } from "./pieces.ts";
import { isFactTerm, MARKS, TIMES, wordsOf } from "./readItem.ts";
import { measurementIn } from "./valueTests.ts";

// The entries of a list leave out the words that they share.

/** "At risk of stroke" makes the rest of its list a risk too. */
export function governsList({ pieces }: Item): boolean {
  const before = pieces.slice(0, pieces.findLastIndex(isFactTerm));
  return before.some((piece) => plays(piece, "preposition", "to") || (plays(piece, "word") && piece.tag === "VERB"));
}

/** What opens a list holds for the entries after it, and what closes it for those before. */
export function sharedWith(condition: Condition, list: Item[], at: number): Piece[] {
  const item = list[at]!;
  const earlier = list.slice(0, at).reverse();
  const marked = has(item, ...MARKS) ? [] : earlier.map(frameOf);
  const opening = marked.find((frame) => frame.some((piece) => plays(piece, ...MARKS))) ?? [];
  const last = list.at(-1)!;
  const closing = last === item || last.joint === "and" ? [] : contentOf(last);
  const shared = [...opening, ...closing].filter((piece) => plays(piece, ...MARKS, ...TIMES));
  // "potassium below 3 or above 6"
  const named = has(item, "term", "word") ? [] : earlier.flatMap(({ pieces }) => pieces);
  const measured = named.find((piece) => measurementIn(condition, piece));
  return measured ? [...shared, measured] : shared;
}

/** The threshold that "AST or ALT above 100" gives to both. */
export function sharedThreshold(list: Item[], at: number): Piece[] {
  const [term, ...more] = contentOf(list[at]!).filter((piece) => !plays(piece, "filler", "bracket"));
  if (!plays(term, "term") || term.concepts[0]!.group !== "measurement" || more.length > 0) return [];
  const pieces = list.slice(at + 1).find((item) => has(item, "amount", "result"))?.pieces ?? [];
  const from = pieces.findIndex((piece) => plays(piece, "amount", "result", "not"));
  return from > 0 ? pieces.slice(from) : [];
}

/** "Renal or hepatic failure" names renal failure. */
export function withSharedNoun(
  condition: Condition,
  list: Item[],
  at: number,
  parse: (words: string) => Criteria,
): Criteria | undefined {
  const own = contentOf(list[at]!);
  if (own.length > 2 || own.some(isFactTerm) || !own.every((piece) => plays(piece, "word", "term", "amount")))
    return undefined;
  const { adjectivesFollow } = PACKS[condition.language.language].syntax;
  const neighbours = adjectivesFollow ? list.slice(0, at).reverse() : list.slice(at + 1);
  const other = neighbours.find(({ pieces }) => pieces.some(isFactTerm));
  if (!other || own.length === 0) return undefined;

  const adjective = wordsOf(condition, own);
  const nouns = wordsOf(
    condition,
    contentOf(other).filter((piece) => !plays(piece, "bracket")),
  ).split(" ");
  const marks = [...sharedWith(condition, list, at), ...frameOf(list[at]!)].filter((piece) => plays(piece, ...MARKS));
  const mayQualify = own.every((piece) => !plays(piece, "word") || piece.tag !== "NOUN");
  for (let dropped = 1; dropped < Math.min(nouns.length, 3); dropped++) {
    const phrase = adjectivesFollow ? [...nouns.slice(0, -dropped), adjective] : [adjective, ...nouns.slice(dropped)];
    const criteria = parse([...marks.map((mark) => wordsOf(condition, [mark])), ...phrase].join(" "));
    const [test] = testsIn(criteria).keys();
    if (test?.kind === "fact" && (test.qualifiers ? mayQualify : isParsed(criteria))) return criteria;
  }
  return undefined;
}
