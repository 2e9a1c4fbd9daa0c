import type { Day, DayRange, EventDates } from "../timelines/timeline.ts";

/** Of an event or a fact. */
export type Dates = Omit<EventDates, "endDate">;

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

// Months are spelled out, since 03/04 reads differently from one country to the next.
export const monthName = (day: Day) => MONTHS[Number(day.slice(5, 7)) - 1]!;
export const monthWords = (day: Day) => `${monthName(day)} ${day.slice(0, 4)}`;
export const dayWords = (day: Day) => `${Number(day.slice(8))} ${monthWords(day)}`;

/** No more exact than it is known. */
export function bestDateWords({ bestDate, datePrecision, dateBasis, startsWithin: { first, last } }: Dates): string {
  if (bestDate === null) return last ? `by ${dayWords(last)}` : first ? `from ${dayWords(first)}` : "";
  if (dateBasis === "document") return `noted ${dayWords(bestDate)}`;
  if (datePrecision === "year") return bestDate.slice(0, 4);
  if (datePrecision === "month") return monthWords(bestDate);
  return `${datePrecision === "week" ? "about " : ""}${dayWords(bestDate)}`;
}

export function rangeWords({ first, last }: DayRange): string {
  if (first && last)
    return first === last ? `on ${dayWords(first)}` : `between ${dayWords(first)} and ${dayWords(last)}`;
  if (first) return `on or after ${dayWords(first)}`;
  return last ? `on or before ${dayWords(last)}` : "at an unknown time";
}
