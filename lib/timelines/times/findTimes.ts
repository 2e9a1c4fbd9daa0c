import { withFields } from "../../collections.ts";
import type { AnalysedText } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import type { Note, TimeLabel } from "../timeline.ts";
import { formatDays, parseDay } from "./calendar.ts";
import { foldNote } from "./foldText.ts";
import type { FoundTime } from "./foundTime.ts";
import { isDate, isInName } from "./isDate.ts";
import { type Expression, matchExpressions } from "./matchExpressions.ts";
import { readClock } from "./readClock.ts";
import {
  type NoteSetting,
  readDuration,
  readFrequency,
  readOffset,
  readPresent,
  readShift,
  type TimeMeaning,
  tenseOf,
} from "./readExpressions.ts";
import { orderShown, withMonthAndYear } from "./readFigures.ts";
import { type ReadExpression, readClockInContext, readDateInContext } from "./readInContext.ts";
import { indexAt } from "./surroundings.ts";
import { daysOfValue, placeWithin } from "./timeValues.ts";

/** The time expressions of a note in text order or, if spans are given, the meaning of each. */
export function findTimes(analysed: AnalysedText, note: Note, given?: TimeLabel[]): FoundTime[] {
  const folded = foldNote(analysed);
  const setting: NoteSetting = {
    analysed,
    folded,
    grammar: PACKS[note.language].time,
    dateOrder: note.dateOrder ?? PACKS[note.language].dateOrder,
    noteDay: note.createdAt === undefined ? undefined : parseDay(note.createdAt),
  };
  const labelled = given?.toSorted((a, b) => a.end - b.end) ?? [];
  const isLabelled = ({ start }: Expression) =>
    (labelled[indexAt(labelled, folded.origins[start]!)]?.start ?? Infinity) <= folded.origins[start]!;
  const matched = matchExpressions(
    folded.text,
    setting.grammar,
    (match) => isLabelled(match) || isMeant(match, setting),
  );
  const expressions = joinClocks(matched, setting).map((expression) => withMonthAndYear(expression, setting));
  const usualOrder = setting.dateOrder;
  setting.dateOrder = note.dateOrder ?? orderShown(expressions, setting) ?? usualOrder;

  let previous: ReadExpression | undefined;
  const found = expressions.map((expression, index) => {
    const meaning = read(expression, previous, expressions[index + 1], setting);
    if (setting.dateOrder !== usualOrder && expression.slots.first) meaning.doubt ??= "orderShown";
    if (meaning.class === "SET" || meaning.offset || (meaning.placement && !meaning.length && !meaning.birth)) {
      previous = { expression, meaning };
    }
    return timeOf(
      { kind: "time", start: folded.origins[expression.start]!, end: folded.origins[expression.end]! },
      meaning,
    );
  });
  return given?.map((label) => readGiven(label, found)) ?? found;
}

function isMeant(expression: Expression, setting: NoteSetting): boolean {
  switch (expression.form) {
    case "date":
      return !isInName(expression, setting);
    case "bareDate":
      return !isInName(expression, setting) && isDate(expression, setting);
    case "futureShift":
      // Outside a plan, "in 11/12" is November 2012 and not eleven months.
      return tenseOf(expression, setting) >= (expression.slots.unit === "/12" ? 1 : 0);
    case "clock":
      return readClock(expression.slots, setting.grammar) !== undefined;
    default:
      return true;
  }
}

/** Makes one expression of a day and its time of day: "yesterday at 6 pm", "the evening of May 3". */
function joinClocks(expressions: Expression[], { folded, grammar }: NoteSetting): Expression[] {
  const isDay = ({ form, slots }: Expression) =>
    (form === "date" || form === "bareDate") &&
    !slots.hour &&
    (slots.day ?? slots.first ?? slots.nearDay ?? slots.weekday);
  const joined: Expression[] = [];
  for (const expression of expressions) {
    const last = joined.at(-1);
    const day = last?.form === "clock" ? expression : expression.form === "clock" ? last : undefined;
    if (last && day && isDay(day) && grammar.cues.dayAndClock.test(folded.text.slice(last.end, expression.start))) {
      Object.assign(last, { form: day.form, end: expression.end, slots: { ...last.slots, ...expression.slots } });
    } else {
      joined.push(expression);
    }
  }
  return joined;
}

function read(
  expression: Expression,
  previous: ReadExpression | undefined,
  next: Expression | undefined,
  setting: NoteSetting,
): TimeMeaning {
  switch (expression.form) {
    case "date":
    case "bareDate":
      return readDateInContext(expression, previous, next, setting);
    case "clock":
      return readClockInContext(expression, previous, setting);
    case "shift":
    case "futureShift":
      return readShift(expression, setting);
    case "offset":
    case "dayCount":
      return readOffset(expression, setting);
    case "duration":
      return readDuration(expression, setting);
    case "frequency":
      return readFrequency(expression, setting);
    case "present":
      return readPresent(expression, setting);
    case "undated":
      return { class: "DATE" };
    case "someWhile":
      return { class: "DURATION" };
    case "quantifier":
      return { class: "QUANTIFIER" };
    case "perioperative":
      return { class: "PREPOSTEXP" };
  }
}

function timeOf(label: TimeLabel, meaning: TimeMeaning): FoundTime {
  const period = meaning.placement && formatDays(meaning.placement);
  const known = Object.entries(withFields(meaning, { period })).filter(([, value]) => value !== undefined);
  return withFields(label, { ...Object.fromEntries(known), class: meaning.class });
}

/** A label means what the expression that it overlaps means, unless its own class or value says otherwise. */
function readGiven(label: TimeLabel, found: FoundTime[]): FoundTime {
  const overlapped = found[indexAt(found, label.start)];
  const { kind, start, end, period, ...meaning } =
    overlapped && overlapped.start < label.end ? overlapped : ({ ...label, class: "DATE" } as FoundTime);
  const timeClass = label.class ?? meaning.class;
  const value = label.value ?? meaning.value;
  if (timeClass === "SET" || timeClass === "QUANTIFIER") return timeOf(label, { class: timeClass, value });
  const days = value === meaning.value && meaning.placement ? undefined : daysOfValue(value ?? "");
  return timeOf(
    label,
    days ? { class: timeClass, value, placement: placeWithin(days) } : { ...meaning, class: timeClass, value },
  );
}
