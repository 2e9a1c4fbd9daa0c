import { formatDay, formatDays } from "../../../lib/timelines/times/calendar.ts";
import { daysOfValue, placeWithin } from "../../../lib/timelines/times/timeValues.ts";

/** A mention in the note of that day, of an event within a TimeML value, or "undated", "seen" at the visit or "ongoing". */
export function told(noteDate, when, rest = {}) {
  const days = daysOfValue(when);
  const place = days && placeWithin(days);
  const starts = days ? formatDays(days) : { first: null, last: noteDate };
  const docTimeRel = rest.docTimeRel ?? { seen: "OVERLAP", ongoing: "BEFORE/OVERLAP" }[when] ?? "BEFORE";
  return {
    eventId: `${noteDate} ${when}`,
    documentId: String(noteDate),
    noteDate,
    startOffset: 0,
    phrase: "biopsy",
    endDate: null,
    polarity: "POS",
    modality: "ACTUAL",
    subject: "PATIENT",
    happened: true,
    docTimeRel,
    startsWithin: starts,
    endsWithin: docTimeRel === "BEFORE" ? starts : { first: noteDate, last: null },
    bestDate: place ? formatDay(place.likeliest) : when === "seen" ? noteDate : null,
    datePrecision: place?.precision ?? (when === "seen" ? "day" : null),
    dateBasis: place ? "stated" : when === "seen" ? "document" : null,
    ...rest,
  };
}
