import type { Day } from "../timeline.ts";
import { type Days, parseDay } from "../times/calendar.ts";
import { daysOfValue } from "../times/timeValues.ts";

/** "~" allows a week about a day, a month about a month and a year about a year: days, by the length of the date. */
const SLACK: Record<number, number> = { 10: 7, 7: 31, 4: 365 };

/** The days that a label's `starts` or `ends` allows. */
export function daysOfLabel(when: string): Days | undefined {
  const [from = "", to = from] = when.replace("~", "").split("..");
  const slack = when.startsWith("~") ? (SLACK[from.length] ?? 0) : 0;
  const [first, last] = [daysOfValue(from)?.first, daysOfValue(to)?.last];
  return first === undefined || last === undefined ? undefined : { first: first - slack, last: last + slack };
}

export function isWithin(day: Day | null | undefined, when: string): boolean {
  const days = daysOfLabel(when);
  return Boolean(day && days && days.first <= parseDay(day) && parseDay(day) <= days.last);
}
