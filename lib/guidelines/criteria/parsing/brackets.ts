import { allOf, anyOf, type Criteria, isAlways, testsIn, unanswerable } from "../criteria.ts";
import type { Condition } from "./pieces.ts";
import { type Piece, type PieceOf, plays } from "./pieces.ts";
import { wordsOf } from "./readItem.ts";

/** "Kidney disease: stones, cysts or failure" gives examples, while "age: over 65" does not. */
const opensExamples = (pieces: Piece[], at: number) =>
  plays(pieces[at], "suchAs") ||
  (plays(pieces[at], "colon") &&
    plays(pieces[at - 1], "term", "word") &&
    pieces.slice(at).some((piece) => plays(piece, "comma", "or")));

/** Puts what stands in brackets, and each list of examples, into one piece. */
export function withBrackets(pieces: Piece[]): Piece[] {
  const outer: Piece[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at]!;
    if (plays(piece, "open")) {
      let [end, depth] = [at, 1];
      while (depth > 0 && ++end < pieces.length)
        depth += Number(plays(pieces[end], "open")) - Number(plays(pieces[end], "close"));
      outer.push({
        ...piece,
        end: (pieces[end] ?? pieces.at(-1)!).end,
        role: "bracket",
        inner: pieces.slice(at + 1, end),
      });
      at = end;
    } else if (opensExamples(pieces, at)) {
      let end = pieces.findIndex((each, n) => n > at && plays(each, "who", "if", "unless", "but"));
      if (end < 0) end = pieces.length;
      if (plays(outer.at(-1), "comma")) outer.pop();
      outer.push({ ...piece, end: pieces[end - 1]!.end, role: "bracket", inner: pieces.slice(at, end) });
      at = end - 1;
    } else if (!plays(piece, "close", "colon")) outer.push(piece);
  }
  return outer;
}

const kindsIn = (criteria: Criteria) =>
  [...testsIn(criteria).keys()].map((test) => (test.kind === "fact" ? test.domain : test.kind));

/** Brackets give examples, another name, a definition by a value, or an age. Any other is not understood. */
export function withBracket(
  condition: Condition,
  outside: Criteria,
  bracket: PieceOf<"bracket">,
  parse: (pieces: Piece[]) => Criteria,
): Criteria {
  const [first, ...others] = bracket.inner;
  const outer = kindsIn(outside);
  const unread = () => allOf([outside, unanswerable(wordsOf(condition, [bracket]), "words around a term")]);
  if (plays(first, "suchAs", "or", "colon")) {
    // After "allergic to a drug such as", an example is not what the patient takes.
    if (outer.includes("allergy"))
      return anyOf([outside, unanswerable(wordsOf(condition, [bracket]), "words around a term")]);
    const examples = parse(others.map((piece) => (plays(piece, "and", "comma") ? { ...piece, role: "or" } : piece)));
    return isAlways(examples) ? outside : anyOf([outside, examples]);
  }
  const isRestated = plays(first, "word", "term")
    ? first.isAbbreviated
    : plays(first, "amount")
      ? outer.includes("value")
      : plays(first, "filler");
  if (!first || (others.length === 0 && isRestated)) return outside;
  const inside = parse(bracket.inner);
  const inner = kindsIn(inside);
  if (inner.length === 0 || !inner.every((kind) => kind === "value" || kind === "age"))
    return outer.join() === "other" ? outside : unread();
  const [only] = testsIn(outside).keys();
  const isName =
    outer.length === 1 && (outer[0] === "condition" || (only?.kind === "other" && only.reason === "no known term"));
  return isName && !inner.includes("age") ? inside : allOf([outside, inside]);
}
