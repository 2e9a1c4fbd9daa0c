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

export const has = ({ pieces }: Item, ...roles: Piece["role"][]) => pieces.some((piece) => roles.includes(piece.role));

/** The words before an item's content, such as "who have no history of". */
export function frameOf({ pieces }: Item): Piece[] {
  const content = pieces.findIndex((piece) => hasContent([piece]));
  return content < 0 ? pieces : pieces.slice(0, content);
}

export const contentOf = (item: Item) => item.pieces.slice(frameOf(item).length);

const asWord = ({ start, end, folded }: Piece): Piece => ({ start, end, folded, role: "word", tag: "" });
const asPreposition = ({ start, end, folded }: Piece): Piece => ({ start, end, folded, role: "preposition" });

export function itemsOf(pieces: Piece[]): Item[] {
  const items: Item[] = [{ joint: "attached", pieces: [] }];
  for (const [at, piece] of pieces.entries()) {
    const item = items.at(-1)!;
    const last = item.pieces.findLast((each) => !plays(each, "article", "filler", "bracket"));
    const isOpen = hasContent(item.pieces);
    if (plays(piece, "and", "or", "comma")) {
      if (isOpen || (piece.role !== "comma" && has(item, ...MARKS, "filler")))
        items.push({ joint: piece.role, pieces: [] });
      else if (piece.role !== "comma" && items.length > 1) item.joint = piece.role;
    } else if (!isOpen) {
      if (!plays(piece, "of", "to")) item.pieces.push(piece);
    } else if (introducesPatient(pieces, at, item.pieces)) {
      items.push({ joint: "attached", pieces: [] });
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
  // In "current or former smoker" the first item borrows its content.
  for (const [at, item] of [...items.entries()].reverse()) {
    const next = items[at + 1];
    if (next && !hasContent(item.pieces)) item.pieces.push(...contentOf(next));
  }
  return items.filter((item) => item.pieces.length > 0);
}

/** The "of" of "women of 65 or over" and of "asthme de l'adulte", which says who the patient is. */
function introducesPatient(pieces: Piece[], at: number, item: Piece[]): boolean {
  if (!plays(pieces[at], "of")) return false;
  const next = pieces.slice(at + 1).find((piece) => !plays(piece, "article"));
  return plays(item.at(-1), "person") ? plays(next, "years") : isFactTerm(item.at(-1)) && plays(next, "person");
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
