import type { Note, TimeMention } from "../timeline.ts";
import { parseDay } from "../times/calendar.ts";

/**
 * The day on which each endpoint of an interval falls. One endpoint precedes another when its day is earlier. Equal
 * days impose nothing, since BEFORE may fall on the same calendar day.
 */
export interface EndpointDays {
  start: number;
  end: number;
}

export function knownDays({ period }: TimeMention): EndpointDays | undefined {
  return period?.first && period.last ? { start: parseDay(period.first), end: parseDay(period.last) } : undefined;
}

/** The note is a moment inside its day. */
export function noteDays({ createdAt }: Pick<Note, "createdAt">): EndpointDays | undefined {
  return createdAt ? { start: parseDay(createdAt), end: parseDay(createdAt) } : undefined;
}
