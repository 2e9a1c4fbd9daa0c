import type { Day } from "../../timelines/timeline.ts";
import { dayNumber, formatDay, parseDay } from "../../timelines/times/calendar.ts";
import { monthName, monthWords } from "../dateWords.ts";

export interface Window {
  from: Day;
  to: Day;
}

/** A stretch of the axis, which is also a window to zoom to. */
export interface Tick extends Window {
  label: string;
}

export interface TimeScale extends Window {
  /** The percentage of the width at which a day starts, or at a `part` of it. Outside 0 to 100 beyond the window. */
  at(day: Day, part?: number): number;
  ticks: Tick[];
}

const MAX_TICKS = 9;
const DAYS_A_TICK = [1, 2, 7, 14];
const MONTHS_A_TICK = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12000];
const [FIRST_DAY, LAST_DAY] = [parseDay("1000-01-01"), parseDay("9999-12-31")];

const dayAt = (number: number) => formatDay(Math.min(Math.max(number, FIRST_DAY), LAST_DAY));

export function timeScale({ from, to }: Window): TimeScale {
  const [first, last] = [parseDay(from), parseDay(to)];
  const length = last - first + 1;
  return {
    from,
    to,
    at: (day, part = 0) => (100 * (parseDay(day) + part - first)) / length,
    ticks: ticks(first, last),
  };
}

/** These days, with a margin on each side. */
export function windowAround(days: Day[], margin = 0.06): Window | undefined {
  const sorted = days.toSorted();
  if (sorted.length === 0) return undefined;
  const [first, last] = [parseDay(sorted[0]!), parseDay(sorted.at(-1)!)];
  const extra = Math.max(Math.ceil((last - first) * margin), 3);
  return { from: dayAt(first - extra), to: dayAt(last + extra) };
}

function ticks(first: number, last: number): Tick[] {
  const length = last - first + 1;
  const days = DAYS_A_TICK.find((step) => length / step <= MAX_TICKS);
  const found: Tick[] = [];
  if (days) {
    for (let start = first; start <= last; start += days) {
      const from = dayAt(start);
      found.push({ from, to: dayAt(start + days - 1), label: `${Number(from.slice(8))} ${monthName(from)}` });
    }
    return found;
  }
  const months = MONTHS_A_TICK.find((step) => length / (30.44 * step) <= MAX_TICKS)!;
  const monthOf = (day: Day) => 12 * Number(day.slice(0, 4)) + Number(day.slice(5, 7)) - 1;
  const startOf = (month: number) => dayNumber(Math.floor(month / 12), (month % 12) + 1, 1);
  for (let month = Math.ceil(monthOf(dayAt(first)) / months) * months; startOf(month) <= last; month += months) {
    if (startOf(month) < first) continue;
    const from = dayAt(startOf(month));
    const label = months >= 12 ? from.slice(0, 4) : monthWords(from);
    found.push({ from, to: dayAt(startOf(month + months) - 1), label });
  }
  return found;
}
