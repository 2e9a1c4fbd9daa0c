import type { EventRow } from "../../store/results/results.ts";
import { createBounds, daysOf, endOf, narrow, pin, relate, startOf } from "../../timelines/dating/bounds.ts";
import { noteDays } from "../../timelines/dating/calendarOrder.ts";
import type { Day } from "../../timelines/timeline.ts";
import { type Days, formatDay, formatDays, middleOf, parseDay, parseDays } from "../../timelines/times/calendar.ts";

export interface Start extends Pick<EventRow, "datePrecision" | "dateBasis"> {
  days: Days;
  likeliest?: number;
}

const [EVENT, NOTE] = [0, 1];

export function startOfEvent({ startsWithin, bestDate, datePrecision, dateBasis }: EventRow): Start | null {
  return bestDate ? { days: parseDays(startsWithin), likeliest: parseDay(bestDate), datePrecision, dateBasis } : null;
}

/**
 * The event with this start, or with none, and with the bounds that its DocTimeRel gives. Undefined if the two cannot
 * both hold. An end that comes before the start is dropped.
 */
export function placeInTime(event: EventRow, start: Start | null, noteDate: Day | null): EventRow | undefined {
  const bounds = createBounds(2);
  const note = noteDays({ createdAt: noteDate ?? undefined });
  relate(bounds, [EVENT, event.docTimeRel, NOTE]);
  if (note) {
    pin(bounds, [
      [startOf(NOTE), note.start],
      [endOf(NOTE), note.end],
    ]);
  }
  if (start && !narrow(bounds, startOf(EVENT), start.days)) return undefined;

  const { first, last } = daysOf(bounds, startOf(EVENT));
  const likeliest = start && (start.likeliest ?? middleOf({ first, last }));
  if (likeliest !== null && (likeliest < first || likeliest > last)) return undefined;
  const end = event.endDate === null ? undefined : parseDay(event.endDate);
  const ends = daysOf(bounds, endOf(EVENT));
  const keepsEnd = end !== undefined && end >= Math.max(ends.first, likeliest ?? first) && end <= ends.last;
  if (keepsEnd) narrow(bounds, endOf(EVENT), parseDays(event.endsWithin));
  return {
    ...event,
    startsWithin: formatDays(daysOf(bounds, startOf(EVENT))),
    endsWithin: formatDays(daysOf(bounds, endOf(EVENT))),
    bestDate: likeliest === null ? null : formatDay(likeliest),
    datePrecision: start?.datePrecision ?? null,
    dateBasis: start?.dateBasis ?? null,
    endDate: keepsEnd ? event.endDate : null,
  };
}

/** The same, but it gives up a start that cannot hold. */
export function placeOrUndate(event: EventRow, start: Start | null, noteDate: Day | null): EventRow {
  return placeInTime(event, start, noteDate) ?? placeInTime(event, null, noteDate)!;
}
