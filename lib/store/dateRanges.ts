import type { Day, DayRange, EventDates } from "../timelines/timeline.ts";

const shift = (day: Day, days: number): Day => new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

export function toDaterange({ first, last }: DayRange): string {
  return `[${first ?? ""},${last ?? ""}]`;
}

/** Reads what `toDaterange` writes, and what Postgres makes of it: `[first,day after last)`. */
export function fromDaterange(range: string): DayRange {
  const [first, end] = range.slice(1, -1).split(",");
  return { first: first || null, last: end ? (range.endsWith("]") ? end : shift(end, -1)) : null };
}

export function dateColumnsOf({ startsWithin, endsWithin, bestDate, datePrecision, dateBasis }: EventDates) {
  return {
    startsWithin: toDaterange(startsWithin),
    endsWithin: toDaterange(endsWithin),
    bestDate,
    datePrecision,
    dateBasis,
  };
}
