import { knownDays, noteDays } from "../dating/calendarOrder.ts";
import type { Mention, Note } from "../timeline.ts";
import { type KnownPoint, NOTE_DATE } from "./problem.ts";

/** The endpoints that have a day in the calendar before anything is decoded. */
export function knownPoints(note: Note, mentions: readonly Mention[]): KnownPoint[] {
  const days = [
    noteDays(note),
    ...mentions.map((mention) => (mention.kind === "time" ? knownDays(mention) : undefined)),
  ];
  return days.flatMap((known, index) =>
    known && known.start <= known.end
      ? [
          { mention: NOTE_DATE + index, end: false, at: known.start },
          { mention: NOTE_DATE + index, end: true, at: known.end },
        ]
      : [],
  );
}
