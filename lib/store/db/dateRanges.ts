import type { DayRange } from "../../timelines/timeline.ts";
import { formatDay, parseDay } from "../../timelines/times/calendar.ts";

export function toDaterange({ first, last }: DayRange): string {
  return `[${first ?? ""},${last ?? ""}]`;
}

/** Reads what `toDaterange` writes, and what Postgres makes of it: `[first,day after last)`. */
export function fromDaterange(range: string): DayRange {
  const [first, end] = range.slice(1, -1).split(",");
  return { first: first || null, last: end ? (range.endsWith("]") ? end : formatDay(parseDay(end) - 1)) : null };
}
