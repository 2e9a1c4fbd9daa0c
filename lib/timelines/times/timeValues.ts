import type { Season } from "../../language/packs/timeGrammar.ts";
import { type Days, dayNumber, formatDay, isoWeek, isRealDate, middleOf, mondayOf } from "./calendar.ts";
import type { Placement, Precision } from "./foundTime.ts";

/** Seasons as weather services of the northern hemisphere count them. Winter belongs to the year of its January. */
const FIRST_MONTH_OF_SEASON: Record<Season, number> = { WI: 0, SP: 3, SU: 6, FA: 9 };

/** Past this width, no single day stands for a stretch of time. */
const WIDEST_DATABLE_DAYS = 3 * 366;

const VALUE =
  /^(?<year>[1-9]\d{3})(?:-(?:(?<month>\d\d)(?:-(?<day>\d\d))?|W(?<week>\d\d)(?<weekend>-WE)?|(?<season>SP|SU|FA|WI)|Q(?<quarter>[1-4])))?(?!\d)/;

/** The days that a TimeML value covers, if it names any. */
export function daysOfValue(value: string): Days | undefined {
  if (/^[12]\d\dX?$/.test(value)) return months(Number.parseInt(value, 10) * 10, 1, 120);
  const parts = VALUE.exec(value)?.groups;
  if (!parts) return undefined;
  const year = Number(parts.year);
  if (parts.month) {
    const [month, day] = [Number(parts.month), Number(parts.day ?? 1)];
    if (!isRealDate(year, month, day)) return undefined;
    return parts.day ? oneDay(dayNumber(year, month, day)) : months(year, month, 1);
  }
  if (parts.week) {
    const monday = mondayOf(dayNumber(year, 1, 4)) + 7 * (Number(parts.week) - 1);
    return { first: parts.weekend ? monday + 5 : monday, last: monday + 6 };
  }
  if (parts.season) return months(year, FIRST_MONTH_OF_SEASON[parts.season as Season], 3);
  if (parts.quarter) return months(year, 3 * Number(parts.quarter) - 2, 3);
  return months(year, 1, 12);
}

function months(year: number, firstMonth: number, count: number): Days {
  return { first: dayNumber(year, firstMonth, 1), last: dayNumber(year, firstMonth + count, 0) };
}

export function oneDay(day: number): Days {
  return { first: day, last: day };
}

/** The value of the day, week, month or year that holds a day. */
export function valueAt(day: number, precision: Precision): string {
  return precision === "week" ? isoWeek(day) : formatDay(day).slice(0, { day: 10, month: 7, year: 4 }[precision]);
}

export function precisionOf({ first, last }: Days): Precision {
  const width = last - first;
  return width <= 2 ? "day" : width <= 14 ? "week" : width <= 124 ? "month" : "year";
}

const PRECISIONS: Precision[] = ["day", "week", "month", "year"];

export function coarser(a: Precision, b: Precision): Precision {
  return PRECISIONS.indexOf(a) > PRECISIONS.indexOf(b) ? a : b;
}

export function finer(a: Precision, b: Precision): Precision {
  return coarser(a, b) === a ? b : a;
}

/** Places something that may lie anywhere in these days. */
export function placeWithin(days: Days): Placement {
  const likeliest = days.last - days.first <= WIDEST_DATABLE_DAYS ? middleOf(days) : undefined;
  return { first: days.first, last: days.last, likeliest, precision: precisionOf(days) };
}
