import type { Placement } from "./foundTime.ts";
import type { Expression } from "./matchExpressions.ts";
import { readClock } from "./readClock.ts";
import { type DateMeaning, type DateSetting, isNearDate, readDate } from "./readDate.ts";
import { type NoteSetting, type TimeMeaning, tenseOf } from "./readExpressions.ts";
import { indexAt, textBefore } from "./surroundings.ts";
import { oneDay, placeWithin, valueAt } from "./timeValues.ts";

/** A date without a year goes on from the date before it if it falls this near to it, and not this near to the note. */
const STORY_DAYS = { back: 31, forward: 150, nearNote: 45 };

/** An expression that has been read, with the ones that it can lean on. */
export interface ReadExpression {
  expression: Expression;
  meaning: TimeMeaning;
}

const isCalendarDate = ({ form, slots }: Expression) =>
  (form === "date" || form === "bareDate") && !isNearDate(slots) && !slots.unit;

/** Reads a date, and takes what it leaves out from the other end of its range, the story so far, or the note's date. */
export function readDateInContext(
  expression: Expression,
  previous: ReadExpression | undefined,
  next: Expression | undefined,
  note: NoteSetting,
): TimeMeaning {
  const born = note.grammar.cues.birth.test(textBefore(note.folded.text, expression));
  const date = { ...completeDate(expression, previous, next, note), ...(born && { birth: true }) };
  const clock = readClock(expression.slots, note.grammar);
  if (!clock) return { class: "DATE", ...date };
  const { placement, value } = date;
  // A night runs into the next day, and in French "cette nuit" is as often the one just past.
  if (placement && clock === "TNI") placement.last++;
  if (placement && clock === "TNI" && expression.slots.nearDay && placement.first === note.noteDay) placement.first--;
  return { class: "TIME", ...date, value: value && (/-\d\d-\d\d$/.test(value) ? value + clock : value) };
}

function completeDate(
  expression: Expression,
  previous: ReadExpression | undefined,
  next: Expression | undefined,
  note: NoteSetting,
): DateMeaning {
  const { grammar, dateOrder, folded, noteDay } = note;
  const { slots } = expression;
  const before = textBefore(folded.text, expression);
  const born = grammar.cues.birth.test(before);
  const needsTense = slots.year?.length !== 4 && !slots.nearDay;
  const tense = born ? -1 : needsTense ? tenseOf(expression, note) : 0;
  const setting: DateSetting = { grammar, dateOrder, reference: noteDay, tense, certain: born };
  const dayAlone = slots.day && !slots.month;
  if (!isCalendarDate(expression) || slots.side || (slots.year && !dayAlone)) return readDate(slots, setting);

  const earlier = previous?.meaning.placement;
  const toNext = next && joinOf(expression, next, note);
  const fromPrevious = previous && toNext !== "range" && joinOf(previous.expression, expression, note);
  if (earlier && fromPrevious && earlier.precision !== "year") {
    const { year: _, ...yearless } = slots;
    const range = fromPrevious === "range" || Boolean(dayAlone);
    return readDate(yearless, { ...setting, reference: earlier.first, tense: range ? 1 : 0, certain: range });
  }
  if (previous?.expression.slots.year && earlier?.precision === "year" && slots.month && !toNext) {
    const inYear = grammar.cues.withinYear.test(folded.text.slice(previous.expression.end, expression.start));
    if (inYear) return readDate({ ...slots, year: previous.expression.slots.year }, setting);
  }
  if (next && toNext) {
    const sharedMonth = slots.month && next.slots.day ? { month: slots.month } : {};
    const end = readDate({ ...sharedMonth, ...next.slots }, setting).placement;
    if (end && end.precision !== "year")
      return readDate(slots, { ...setting, reference: end.last, tense: -1, certain: true });
  }

  const plain = readDate(slots, setting);
  const nearNote = plain.placement && Math.abs(plain.placement.first - noteDay!) <= STORY_DAYS.nearNote;
  if (!previous || !earlier || nearNote || tense > 0 || grammar.cues.since.test(before)) return plain;
  const told = readDate(slots, { ...setting, reference: earlier.first, tense: 1 });
  return told.placement && continuesStory(previous, expression, told.placement, note) ? told : plain;
}

function joinOf(a: Expression, b: Expression, { folded, grammar }: NoteSetting): "range" | "list" | undefined {
  if (!isCalendarDate(a) || !isCalendarDate(b)) return undefined;
  const gap = folded.text.slice(a.end, b.start);
  return grammar.cues.range.test(gap) ? "range" : grammar.cues.list.test(gap) ? "list" : undefined;
}

function continuesStory(previous: ReadExpression, expression: Expression, told: Placement, note: NoteSetting): boolean {
  const earlier = previous.meaning.placement!;
  if (!isCalendarDate(previous.expression) || earlier.last - earlier.first > 31) return false;
  if (told.first > (note.noteDay ?? Infinity) || sentencesApart(previous.expression, expression, note) > 3)
    return false;
  return told.last >= earlier.first - STORY_DAYS.back && told.first <= earlier.last + STORY_DAYS.forward;
}

/** Infinite across a paragraph break. */
function sentencesApart(a: Expression, b: Expression, { analysed: { sentences }, folded }: NoteSetting): number {
  const [first, second] = [a, b].map(({ start }) => indexAt(sentences, folded.origins[start]!)) as [number, number];
  return sentences[first]?.paragraph === sentences[second]?.paragraph ? second - first : Infinity;
}

/** A time of day alone lies on the day last told of in its paragraph, else on the note's. */
export function readClockInContext(
  expression: Expression,
  previous: ReadExpression | undefined,
  note: NoteSetting,
): TimeMeaning {
  const clock = readClock(expression.slots, note.grammar);
  // "Worse in the morning" and "daily at 8 am" are habits.
  const habit = previous?.meaning.class === "SET" && sentencesApart(previous.expression, expression, note) === 0;
  if (!clock || expression.slots.hour === undefined || habit) return { class: "TIME", value: clock };

  let day = note.noteDay;
  if (
    previous &&
    previous.meaning.class !== "SET" &&
    sentencesApart(previous.expression, expression, note) < Infinity
  ) {
    const { placement, value } = previous.meaning;
    if (placement?.precision !== "day") return { class: "TIME", value: clock };
    const lastClock = /T(?:\d\d:\d\d|EV|NI)$/.exec(value ?? "")?.[0].replace(/EV|NI/, "18:00");
    const pastMidnight = lastClock !== undefined && lastClock >= "T17:00" && clock < "T07:00";
    day = placement.likeliest! + Number(pastMidnight);
  }
  if (day === undefined) return { class: "TIME", value: clock, doubt: "noNoteDate" };
  return { class: "TIME", value: valueAt(day, "day") + clock, placement: placeWithin(oneDay(day)) };
}
