import { type Piece, plays } from "./pieces.ts";
import { IDLE, isFactTerm, MARKS } from "./readItem.ts";

/** How an item is joined to the one before. One that is `attached` narrows it: "women | with diabetes". */
export type Joint = "and" | "or" | "comma" | "attached";

/** A person, an age, or one entry of a list. */
export interface Item {
  joint: Joint;
  pieces: Piece[];
}

const LINKS = ["with", "who", "if", "inCaseOf"] as const;

export const hasContent = (pieces: Piece[]) =>
  pieces.some((piece) => !plays(piece, ...IDLE, ...MARKS, "not", "without"));

/** Puts what stands in brackets, and the examples after "such as", into one piece each. */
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
    } else if (plays(piece, "suchAs")) {
      let end = pieces.findIndex((each, n) => n > at && plays(each, "who", "if", "unless", "but"));
      if (end < 0) end = pieces.length;
      if (plays(outer.at(-1), "comma")) outer.pop();
      outer.push({ ...piece, end: pieces[end - 1]!.end, role: "bracket", inner: pieces.slice(at, end) });
      at = end - 1;
    } else if (!plays(piece, "close")) outer.push(piece);
  }
  return outer;
}

const asWord = ({ start, end, folded }: Piece): Piece => ({ start, end, folded, role: "word", tag: "" });
const asPreposition = ({ start, end, folded }: Piece): Piece => ({ start, end, folded, role: "preposition" });

export function itemsOf(pieces: Piece[]): Item[] {
  const items: Item[] = [{ joint: "attached", pieces: [] }];
  for (const [at, piece] of pieces.entries()) {
    const item = items.at(-1)!;
    const last = item.pieces.findLast((each) => !plays(each, "article", "filler", "bracket"));
    const isOpen = hasContent(item.pieces);
    if (plays(piece, "and", "or", "comma")) {
      if (item.pieces.length > 0) items.push({ joint: piece.role, pieces: [] });
      else if (piece.role !== "comma") item.joint = piece.role;
    } else if (!isOpen) {
      if (!plays(piece, "of", "to")) item.pieces.push(piece);
    } else if (plays(piece, "bracket") || !startsItem(pieces, at, item.pieces)) {
      item.pieces.push(
        plays(piece, ...LINKS, "of") || (plays(piece, ...MARKS) && leadsToTerm(pieces, at))
          ? asPreposition(piece)
          : piece,
      );
    } else if (plays(piece, "person", "years") && plays(last, "preposition", "to")) {
      // In "carers of children" the patient is no child.
      item.pieces.push(asWord(piece));
    } else items.push({ joint: "attached", pieces: [piece] });
  }
  return items.filter((item) => item.pieces.length > 0);
}

function leadsToTerm(pieces: Piece[], at: number): boolean {
  const next = pieces.slice(at + 1).find((piece) => !plays(piece, "article", "filler", ...MARKS));
  return plays(next, "term", "word");
}

function startsItem(pieces: Piece[], at: number, item: Piece[]): boolean {
  const piece = pieces[at]!;
  if (item.some((each) => plays(each, "person", "years")) || plays(piece, "person", "years", "who", "if", "without"))
    return true;
  // After words that are not understood, "with" may be theirs: "cannot be treated with aspirin".
  const last = item.findLast((each) => !plays(each, "article", "filler", "bracket", ...MARKS));
  if (!plays(last, "term", "amount", "result", "window", "duration", "earlier")) return false;
  if (plays(piece, ...LINKS)) return true;
  if (plays(piece, "not")) return plays(pieces[at + 1], ...LINKS, ...MARKS) && leadsToTerm(pieces, at + 1);
  return plays(piece, ...MARKS) && item.some(isFactTerm) && leadsToTerm(pieces, at);
}
