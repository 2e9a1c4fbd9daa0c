import { present } from "../../collections.ts";
import type { NoteListing } from "../../store/read/listings.ts";
import type { Day, DayRange } from "../../timelines/timeline.ts";
import { formatDay, parseDay } from "../../timelines/times/calendar.ts";
import type { Dates } from "../dateWords.ts";
import { type Window, windowAround } from "./timeScale.ts";

/** Without a chosen period, the axis keeps to the time of the notes, so that a childhood illness does not crush it. */
const NEAR_NOTES_DAYS = 200;

export function dayIn(query: URLSearchParams, name: string): Day | null {
  const day = query.get(name) ?? "";
  return /^[12]\d{3}-\d\d-\d\d$/.test(day) && formatDay(parseDay(day)) === day ? day : null;
}

/** A side that is not given has no limit. */
export function chosenPeriod(query: URLSearchParams): DayRange {
  const [from, to] = [dayIn(query, "from"), dayIn(query, "to")];
  return from && to && from > to ? { first: to, last: from } : { first: from, last: to };
}

/** Whether it can have started in the period, or is known to have gone on into it, as it did up to `lastedTo`. */
export function mayTouch(dates: Dates, period: DayRange, lastedTo = dates.endsWithin.first): boolean {
  const first = dates.startsWithin.first ?? dates.bestDate;
  const last = dates.startsWithin.last ?? dates.bestDate;
  return (
    (!first || !period.last || first <= period.last) &&
    (!last || !period.first || last >= period.first || (lastedTo ?? "") >= period.first)
  );
}

/** What the axis covers: the period, whose open side reaches as far as the `dates` and the notes do. */
export function windowOf({ first, last }: DayRange, dates: Day[], notes: NoteListing[]): Window | undefined {
  const noteDates = present(notes.map((note) => note.createdAt));
  if (first || last) {
    const reach = [...dates, ...noteDates].filter((day) => day >= (first ?? day) && day <= (last ?? day));
    const { from, to } = windowAround([...reach, ...present([first, last])])!;
    return { from: first ?? from, to: last ?? to };
  }
  if (noteDates.length === 0) return windowAround(dates);
  const from = formatDay(parseDay(noteDates[0]!) - NEAR_NOTES_DAYS);
  const to = formatDay(parseDay(noteDates.at(-1)!) + NEAR_NOTES_DAYS);
  return windowAround([...noteDates, ...dates.filter((day) => day >= from && day <= to)]);
}
