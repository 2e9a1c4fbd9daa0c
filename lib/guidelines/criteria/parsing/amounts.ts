import { type Language, PACKS } from "../../../language/languages.ts";
import { meaningOf } from "../../../timelines/times/grammars.ts";
import type { Bounds, Period } from "../criteria.ts";
import { type Amount, type Figure, type Piece, plays } from "./pieces.ts";

const DAYS = { second: 1 / 86_400, minute: 1 / 1440, hour: 1 / 24, day: 1, week: 7, month: 30, year: 365 };
const GESTATIONAL_AGE = "MESH:D005865";
const ADULT = 18;
const OLDEST = 120;

const spanning = (pieces: Piece[]) => ({
  start: pieces[0]!.start,
  end: pieces.at(-1)!.end,
  folded: pieces.map(({ folded }) => folded).join(" "),
});

export const figureOf = ({ least, most }: Amount) => (most ?? least)!;
export const isExact = ({ least, most }: Amount) => least === most;

/** Notes are dated to the day, so hours become days. */
export function periodOf({ value, timeUnit = "year" }: Figure): Period {
  return DAYS[timeUnit] < 1
    ? { count: Math.floor(value * DAYS[timeUnit] + 1e-9), unit: "day" }
    : { count: value, unit: timeUnit as Period["unit"] };
}

export function boundsOf({ least, most, ...edges }: Amount, numberIn: (figure: Figure) => number): Bounds {
  return { ...(least && { least: numberIn(least) }), ...(most && { most: numberIn(most) }), ...edges };
}

export const daysIn = ({ value, timeUnit }: Figure) => Number((value * DAYS[timeUnit!]).toFixed(6));

function bounded(role: Piece["role"] | undefined, figure: Figure): Amount {
  if (role === "above") return { least: figure, excludesLeast: true };
  if (role === "below") return { most: figure, excludesMost: true };
  if (role === "atLeast" || role === "orMore") return { least: figure };
  return role === "atMost" || role === "orLess" ? { most: figure } : { least: figure, most: figure };
}

/** The amount that opens at a piece, and how many pieces it takes. */
function amountAt(pieces: Piece[], start: number): [Amount, number] | undefined {
  let at = start;
  const take = (...roles: Piece["role"][]) =>
    roles.includes(pieces[at]?.role as Piece["role"]) ? pieces[at++] : undefined;
  const opener = take("above", "below", "atLeast", "atMost", "between");
  // "over the age of 65", "> à 35"
  if (opener) for (const role of ["article", "age", "to"] as const) take(role);
  const first = take("figure");
  if (!plays(first, "figure")) return undefined;
  // "from 1 month to under 13 years", "≥ 18 and ≤ 60 years"
  const [link, limit, top] = pieces.slice(at, at + 3);
  const opensRange = plays(opener, "above", "atLeast") ? plays(link, "to", "and") : plays(link, "to");
  if (opensRange && !plays(opener, "below", "atMost") && plays(limit, "below", "atMost") && plays(top, "figure")) {
    const least =
      first.figure.unit || first.figure.timeUnit ? first.figure : { ...top.figure, value: first.figure.value };
    const lower = bounded(plays(opener, "above") ? "above" : "atLeast", least);
    return [{ ...lower, ...bounded(limit.role, top.figure) }, at + 3 - start];
  }
  const second = pieces[at + 1];
  if (plays(second, "figure") && (take("to") || (opener?.role === "between" && take("and")))) {
    const { unit, timeUnit } = first.figure.unit || first.figure.timeUnit ? first.figure : second.figure;
    if (opener && opener.role !== "between") return undefined;
    return [{ least: { ...first.figure, unit, timeUnit }, most: second.figure }, at + 1 - start];
  }
  if (opener?.role === "between") return undefined;
  if (plays(pieces[at + 1], "orMore", "orLess")) take("old");
  const closer = opener ? undefined : take("orMore", "orLess");
  return [bounded((opener ?? closer)?.role, first.figure), at - start];
}

/** Joins figures with their comparators, and tells ages, windows and durations from other amounts. */
export function withAmounts(pieces: Piece[], language: Language): Piece[] {
  const joined: Piece[] = [];
  for (let at = 0; at < pieces.length; ) {
    const found = amountAt(pieces, at) ?? loneUnit(pieces, at, language);
    if (!found) {
      joined.push(pieces[at++]!);
      continue;
    }
    const [amount, length] = found;
    const own = pieces.slice(at, at + length);
    at += length;
    const role = roleOf(amount, joined, own, pieces.slice(at, at + 2));
    if (role !== "amount") {
      const cues = role === "years" ? (["age", "old"] as const) : (["within", "lasting", "ago"] as const);
      const cue = joined.findLastIndex((piece) => !plays(piece, "is", "preposition", "of", "article", "colon"));
      if (plays(joined[cue], ...cues) || (role === "years" && plays(joined[cue], "lasting")))
        own.unshift(...joined.splice(cue));
      if (role === "years" && plays(joined.at(-1), "age")) own.unshift(joined.pop()!);
      if (plays(pieces[at], ...cues) && !plays(pieces[at + 1], "figure")) own.push(pieces[at++]!);
    }
    joined.push({ role, amount, ...spanning(own) });
  }
  return joined;
}

/** The "year" of "in the past year". */
function loneUnit(pieces: Piece[], at: number, language: Language): [Amount, number] | undefined {
  const unit = plays(pieces[at - 1], "within") && meaningOf(PACKS[language].time.words.units, pieces[at]!.folded);
  return unit ? [bounded(undefined, { value: unit[1], timeUnit: unit[0] }), 1] : undefined;
}

function roleOf(amount: Amount, before: Piece[], own: Piece[], [next, afterNext]: Piece[]) {
  const { unit, timeUnit, value, second } = figureOf(amount);
  if (unit || second !== undefined) return "amount";
  const said = before.filter(
    (piece) => !plays(piece, "is", "preposition", "of", "article", "filler", "open", "colon", "not"),
  );
  const last = said.at(-1);
  if (timeUnit && plays(last, "within")) return isExact(amount) || !amount.least ? "window" : "amount";
  if (timeUnit && (plays(last, "ago") || plays(next, "ago")))
    return !amount.least ? "window" : !amount.most ? "earlier" : "amount";

  // A gestational age is neither the patient's age nor a window.
  const isMeasure = (piece?: Piece) => plays(piece, "term") && piece.concepts[0]!.id === GESTATIONAL_AGE;
  if (isMeasure(last) || isMeasure(next)) return "amount";

  const subject = said.findLast((piece) => !plays(piece, "lasting", "comma", "and", "or"));
  const isNamed = plays(subject, "age") || plays(next, "old") || own.some((piece) => plays(piece, "age"));
  const countsSomething = plays(next, "preposition", "of")
    ? !plays(afterNext, "age")
    : !timeUnit && plays(next, "word", "term");
  const isOfPerson =
    plays(subject, "person", "years") ||
    ((timeUnit ?? "year") === "year" &&
      !plays(last, "lasting") &&
      // After a verb or a conjunction it is said of the patient, and not of the disease before it.
      (plays(last, "with", "who", "if") ||
        (timeUnit && (!last || plays(last, "and", "or", "comma"))) ||
        isOfPatient(before) ||
        (timeUnit && !plays(next, "lasting") && isLikelyAge(value, before))));
  if (isNamed || (isOfPerson && !countsSomething && !isExact(amount) && (timeUnit || value <= OLDEST))) return "years";
  if (!timeUnit) return "amount";
  return plays(last, "lasting") || plays(next, "lasting") || amount.least ? "duration" : "window";
}

/** "People with diabetes over 40 years" and "children with asthma under 5 years" say nothing of how long. */
const isLikelyAge = (years: number, before: Piece[]) =>
  !before.some((piece) => plays(piece, "ever", "present", "stopped")) &&
  before.some((piece) => plays(piece, "person") && (years >= ADULT || piece.person.below !== undefined));

/** "…and is over 65" */
const isOfPatient = (before: Piece[]) => plays(before.at(-1), "is") && plays(before.at(-2), "and", "or", "but");
