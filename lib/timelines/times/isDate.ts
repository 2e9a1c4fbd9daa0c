import { calendarDate } from "./calendar.ts";
import type { Expression } from "./matchExpressions.ts";
import { LAST_LIKELY_YEAR, readDate } from "./readDate.ts";
import { type NoteSetting, opensLine } from "./readExpressions.ts";
import { textAfter, textBefore } from "./surroundings.ts";

/** "Stopped 8/13" is a date in a note written this near to that day. */
const RECENT_DAYS = 30;
const FARTHEST_PLAN_YEARS = 30;

/** What the words around some figures say of them. */
interface Evidence {
  before: string;
  after: string;
  sure: boolean;
  likely: boolean;
  measurement: boolean;
  /** Scores have no leading zeros, and de-identification does not mark them as often as dates. */
  padded: boolean;
}

/** Tells "on 5/10" and "CABG 1998" from "pain 5/10" and "CK 1998". */
export function isDate(expression: Expression, note: NoteSetting): boolean {
  const { cues } = note.grammar;
  const { text } = note.folded;
  const [before, after] = [textBefore(text, expression), textAfter(text, expression)];
  if (cues.measured.test(after)) return false;
  const evidence: Evidence = {
    before,
    after,
    sure: cues.surelyDate.test(before),
    likely: cues.likelyDate.test(before),
    measurement: cues.measurement.test(before),
    padded: /\b0\d/.test(text.slice(expression.start, expression.end)) || isMarked(expression, note),
  };
  const { first, second, year } = expression.slots;
  if (!first) return isYear(expression, evidence, note);

  const [low, high] = [Math.min(Number(first), Number(second)), Math.max(Number(first), Number(second))];
  if (low < 1) return false;
  if (low > 12 || high > 31) return year !== undefined && evidence.sure;
  // Three numbers are a date unless they read as a row of scores: Apgar 8/9/10.
  if (year) return evidence.sure || evidence.padded || evidence.likely || !evidence.measurement;
  return isDayAndMonth(expression, evidence, note);
}

function isMarked({ start }: Expression, { analysed, folded }: NoteSetting): boolean {
  return analysed.text.endsWith("[**", folded.origins[start]);
}

/** The 11 Novembre of an avenue, and the 2015 of a house or a car. */
export function isInName(expression: Expression, { grammar: { cues }, folded: { text } }: NoteSetting): boolean {
  const before = textBefore(text, expression);
  if (cues.nameBefore.test(before)) return true;
  return (
    !cues.yearFollows.test(before) && expression.form === "bareDate" && cues.nameAfter.test(textAfter(text, expression))
  );
}

function isDayAndMonth(expression: Expression, evidence: Evidence, note: NoteSetting): boolean {
  const { before, after, sure, likely, measurement, padded } = evidence;
  const [first, second] = [Number(expression.slots.first), Number(expression.slots.second)];
  const fraction = first < second && second <= 4 && !padded;
  if (sure) return !fraction || /^[.,;:)]|^$/.test(after);
  const endsRange = /\d\/\d\d?\/\d+ ?- ?$/.test(before);
  if (endsRange) return true;
  if (measurement || fraction) return false;
  const opensEntry = (opensLine(expression, note) || /[.:*-] $/.test(before)) && /^ ?[:-] /.test(after);
  if (padded || likely || opensEntry) return true;

  const couldBeScore = first === second || (first < second && [5, 6, 10].includes(second));
  if (couldBeScore) return false;
  const inRange = /^ ?- ?\d\d?\/\d/.test(after) || /\d\/\d\d?(?: ?- ?| [a-z]{1,7} )$/.test(before);
  if (inRange) return true;
  const { placement, doubt } = readDate(expression.slots, { ...note, reference: note.noteDay, tense: 0 });
  return placement !== undefined && !doubt && Math.abs(placement.first - note.noteDay!) <= RECENT_DAYS;
}

/** A year, with or without its month. */
function isYear(expression: Expression, evidence: Evidence, note: NoteSetting): boolean {
  const [{ slots }, { cues }, { noteDay }] = [expression, note.grammar, note];
  const { before, sure, likely, measurement, padded } = evidence;
  const year = Number(slots.year);
  if (year < 100) {
    // Doses such as 10/40 are round, and 6/52 is six weeks.
    const round = (year % 5 === 0 && year < 85) || year === 52;
    return sure || likely ? !measurement || !round : year > 31 && !measurement && !round;
  }
  const noteYear = noteDay === undefined ? LAST_LIKELY_YEAR : calendarDate(noteDay).year;
  if (isMarked(expression, note)) return true;
  if (year > noteYear + FARTHEST_PLAN_YEARS) return false;
  if (slots.month) return sure || padded || likely || !measurement;
  const round = year % 100 === 0;
  if (sure || likely) return !measurement || !round || cues.yearFollows.test(before);
  return !measurement && !round && year <= noteYear && !cues.valueFollows.test(before);
}
