import { perLanguage } from "../../../language/languages.ts";
import { passageOf } from "../../../timelines/facts/amounts/readFigures.ts";
import { ALWAYS, allOf, anyOf, type Criteria, isAlways, negated, testsIn, unanswerable } from "../criteria.ts";
import { withAmounts } from "./amounts.ts";
import { withBrackets } from "./brackets.ts";
import { hasContent, itemsOf } from "./items.ts";
import type { Condition } from "./pieces.ts";
import { type CriteriaModels, type Piece, plays, readPieces, whole } from "./pieces.ts";
import { readClause } from "./readClause.ts";
import { IDLE, MARKS } from "./readItem.ts";

/** A longer condition is not parsed. */
export const MOST_CHARACTERS = 1500;
const NUMBERING = /^\s*(?:\d{1,2}|[a-z])[.)]\s+/;

const severalOf = perLanguage(({ criteria }) => new RegExp(`\\b${whole(criteria.several)}`));

/**
 * A condition's words as tests on a patient. The `leadIn` of its list is read only for what it says of each item, as
 * "allergic to:" and "two or more of:" do.
 */
export function parseCondition(text: string, models: CriteriaModels, leadIn: string | null = null): Criteria {
  const own = text.replace(NUMBERING, "");
  if (own.length > MOST_CHARACTERS) return unanswerable(own, "too long");
  const lead = leadIn?.slice(-MOST_CHARACTERS) ?? "";
  const words = `${frameOf(lead, models)} ${own}`.trim();
  const pieces = piecesOf(words, models);
  const criteria = parsePieces({ ...models, words }, pieces);
  const tests = [...testsIn(criteria).keys()];
  if (tests.length === 0 && pieces.some((piece) => plays(piece, "person", "following"))) return ALWAYS;
  if (tests.every((test) => test.kind === "other")) return unanswerable(own, tests[0]?.reason ?? "no known term");
  // No test counts how many items hold.
  const counting = [lead, own].find((each) => isCounting(each, models));
  return counting ? allOf([criteria, unanswerable(counting, "unclear logic")]) : criteria;
}

const piecesOf = (words: string, models: CriteriaModels) =>
  withAmounts(
    readPieces(words, models).filter(({ role }) => role !== "today"),
    models.language.language,
  );

/** The last words of a lead-in, if each item completes them: "a history of", "at risk of". */
function frameOf(lead: string, models: CriteriaModels): string {
  const pieces = piecesOf(lead, models);
  // What stands before "unless" or "if" is the advice, and its denial is in the formula.
  const opener = pieces.findLastIndex((piece) => plays(piece, "unless", "if", "inCaseOf", "without"));
  const tail = itemsOf(withBrackets(pieces.slice(opener + 1))).at(-1)?.pieces ?? [];
  const said = tail.filter((piece) => !plays(piece, ...IDLE, "not", "without", "unless"));
  const last = said.at(-1);
  if (plays(last, ...MARKS)) return lead.slice(said.slice(-2).find((piece) => plays(piece, ...MARKS))!.start, last.end);
  // In "offer aspirin to:" the preposition is the advice's.
  const isOfPatient = pieces.some((piece) => plays(piece, "person", "if", "unless", "inCaseOf", "without"));
  return plays(last, "preposition", "to") && isOfPatient && !isCounting(lead, models)
    ? lead.slice(said.slice(-2)[0]!.start, last.end)
    : "";
}

const isCounting = (words: string, { language }: CriteriaModels) =>
  severalOf(language.language).test(passageOf(words).text);

function splitAt(pieces: Piece[], isCut: (piece: Piece, at: number, part: Piece[]) => boolean): Piece[][] {
  const parts: Piece[][] = [[]];
  for (const [at, piece] of pieces.entries()) {
    if (isCut(piece, at, parts.at(-1)!)) parts.push([]);
    else parts.at(-1)!.push(piece);
  }
  return parts;
}

/** From the loosest joint to the tightest: exceptions, alternatives with a subject of their own, then one clause. */
function parsePieces(condition: Condition, flat: Piece[]): Criteria {
  const pieces = withBrackets(flat);
  const parse = (part: Piece[]) => parsePieces(condition, part);
  const turn = pieces.findIndex((piece) => plays(piece, "unless", "but"));
  if (turn >= 0) {
    // In "unless A or unless B", either is an exception.
    const after = parse(
      pieces.slice(turn + 1).filter((piece, at, rest) => !(plays(piece, "unless") && plays(rest[at - 1], "or", "and"))),
    );
    return allOf([
      parse(pieces.slice(0, turn)),
      plays(pieces[turn], "but") || isAlways(after) ? after : negated(after),
    ]);
  }
  const alternatives = splitAt(pieces, (piece, at, part) => opensAlternative(piece, part, pieces.slice(at + 1)));
  if (alternatives.length > 1) {
    // In "women over 65 and men over 70 with diabetes", all have diabetes.
    const last = alternatives.at(-1)!;
    const isShared = alternatives
      .slice(0, -1)
      .every((part) => tailOf(part) === part.length && part.some((piece) => plays(piece, "person")));
    const tail = isShared ? last.splice(tailOf(last)) : [];
    return allOf([anyOf(alternatives.map(parse)), parse(tail)]);
  }
  const demands = splitAt(pieces, (piece, at) => plays(piece, "and") && plays(pieces[at + 1], "if"));
  if (demands.length > 1) return allOf(demands.map(parse));

  const who = pieces.findIndex((piece) => plays(piece, "who"));
  const relatives = splitAt(
    pieces.slice(who + 1),
    (piece, at) => plays(piece, "or") && plays(pieces[who + at + 2], "who"),
  );
  if (who > 0 && !plays(pieces[who - 1], "or") && relatives.length > 1)
    return allOf([parse(pieces.slice(0, who)), anyOf(relatives.map(parse))]);
  return readClause(condition, itemsOf(pieces), {
    pieces: parse,
    words: (words) => parseCondition(words, condition),
  });
}

/** Where what is said of a group of people begins. */
function tailOf(pieces: Piece[]): number {
  const person = pieces.findIndex((piece) => plays(piece, "person"));
  const tail = pieces.findIndex(
    (piece, at) => person >= 0 && at > person && plays(piece, "with", "who", "without", ...MARKS),
  );
  return tail < 0 ? pieces.length : tail;
}

/** "…or if", and a second group of people: "women over 65 and men over 70". */
function opensAlternative(piece: Piece, before: Piece[], after: Piece[]): boolean {
  if (!plays(piece, "or", "and", "comma") || !hasContent(before)) return false;
  if (plays(after[0], "inCaseOf")) return before.some((each) => plays(each, "inCaseOf")) || plays(piece, "or");
  if (plays(after[0], "if")) return plays(piece, "or");
  const opening = after.filter((each) => !plays(each, "article", "filler"));
  if (plays(opening[0], "with", "of", "to")) opening.shift();
  const subject = opening.findIndex((each) => !plays(each, "word", "term"));
  if (!plays(opening[subject], "person") || !before.some((each) => plays(each, "person"))) return false;
  if (plays(piece, "and") && plays(before[0], "if")) return false;
  // Bare people share what follows them: "adults and children with asthma".
  const isBare = before.every((each) => plays(each, "person", "of", "to", "comma", "and", "or", ...IDLE));
  return !isBare || subject > 0;
}
