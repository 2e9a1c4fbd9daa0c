import type { Day, DayRange } from "../timeline.ts";

/** Days are counted from 1970-01-01, in plain integers: no clock, no time zone, and nothing to allocate. */
export interface Days {
  first: number;
  last: number;
}

export interface CalendarDate {
  year: number;
  month: number;
  day: number;
}

const MS_PER_DAY = 86_400_000;

/** Months and days past their end roll over, so month 13 is next January and day 0 the eve of the 1st. */
export function dayNumber(year: number, month: number, day: number): number {
  return Date.UTC(year, month - 1, day) / MS_PER_DAY;
}

export function calendarDate(day: number): CalendarDate {
  const date = new Date(day * MS_PER_DAY);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

/** Merging a long record reads the same few thousand days over and over. */
const parsedDays = new Map<Day, number>();
const MAX_PARSED_DAYS = 50_000;

export function parseDay(day: Day): number {
  let number = parsedDays.get(day);
  if (number === undefined) {
    if (parsedDays.size >= MAX_PARSED_DAYS) parsedDays.clear();
    number = Date.parse(day) / MS_PER_DAY;
    parsedDays.set(day, number);
  }
  return number;
}

export function formatDay(number: number): Day {
  const { year, month, day } = calendarDate(number);
  return `${String(year).padStart(4, "0")}-${twoDigits(month)}-${twoDigits(day)}`;
}

export function twoDigits(number: number): string {
  return String(number).padStart(2, "0");
}

/** An open side is infinite. */
export function parseDays({ first, last }: DayRange): Days {
  return { first: first === null ? -Infinity : parseDay(first), last: last === null ? Infinity : parseDay(last) };
}

export function formatDays({ first, last }: Days): DayRange {
  return { first: first === -Infinity ? null : formatDay(first), last: last === Infinity ? null : formatDay(last) };
}

/** Whether the days have years of four digits, as `Day` requires. */
export function isWritable({ first, last }: Days): boolean {
  return first >= dayNumber(1000, 1, 1) && last <= dayNumber(9999, 12, 31);
}

function daysInMonth(year: number, month: number): number {
  return dayNumber(year, month + 1, 1) - dayNumber(year, month, 1);
}

export function isRealDate(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
}

/** A month after January 31 is the end of February. */
export function addMonths(from: number, months: number): number {
  const { year, month, day } = calendarDate(from);
  return dayNumber(year, month + months, Math.min(day, daysInMonth(year, month + months)));
}

/** Monday is 1 and Sunday 7. */
export function weekdayOf(day: number): number {
  return ((((day + 3) % 7) + 7) % 7) + 1;
}

export function mondayOf(day: number): number {
  return day - weekdayOf(day) + 1;
}

/** The ISO 8601 week, as 2021-W07. It belongs to the year of its Thursday. */
export function isoWeek(day: number): string {
  const thursday = mondayOf(day) + 3;
  const { year } = calendarDate(thursday);
  return `${year}-W${twoDigits(Math.floor((thursday - dayNumber(year, 1, 1)) / 7) + 1)}`;
}

export function middleOf({ first, last }: Days): number {
  return Math.floor((first + last) / 2);
}
