import type { AnalysedNote } from "./assertions/findReaches.ts";
import type { EventModel } from "./events/eventModel.ts";
import { findEvents } from "./events/findEvents.ts";
import { withAmounts } from "./facts/amounts/findAmounts.ts";
import type { EventMention, MentionLabel, Note } from "./timeline.ts";
import { findTimes } from "./times/findTimes.ts";
import type { FoundTime } from "./times/foundTime.ts";

export interface NoteWithMentions {
  note: Note;
  analysed: AnalysedNote;
  mentions: (EventMention | FoundTime)[];
}

/** The events and times of a note in text order, or else the `given` ones with their missing properties filled in. */
export function findMentions(
  note: Note,
  analysed: AnalysedNote,
  model: EventModel,
  given?: MentionLabel[],
): NoteWithMentions {
  const times = findTimes(
    analysed,
    note,
    given?.filter((mention) => mention.kind === "time"),
  );
  const found = findEvents(
    analysed,
    model,
    given?.filter((mention) => mention.kind === "event"),
  );
  const events = withAmounts(analysed, found, times);
  let [event, time] = [0, 0];
  if (given) {
    return {
      note,
      analysed,
      mentions: given.map(({ kind }) => (kind === "event" ? events[event++]! : times[time++]!)),
    };
  }
  const outsideTimes = events.filter(({ start, end }) => {
    while (time < times.length && times[time]!.end <= start) time++;
    return time === times.length || end <= times[time]!.start;
  });
  return { note, analysed, mentions: [...outsideTimes, ...times].sort((a, b) => a.start - b.start) };
}
