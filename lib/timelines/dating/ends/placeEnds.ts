import type { FoundTime, Placement } from "../../times/foundTime.ts";
import { shift } from "../../times/lengths.ts";
import { oneDay, placeWithin } from "../../times/timeValues.ts";
import { endOf, narrow } from "../bounds.ts";
import { type Dating, type Ending, neighbours, type RelatedEvent, startPlacement } from "../dating.ts";
import { lasts, opensRange } from "./findEndings.ts";

/** Puts each ending in the calendar, where the event's links allow it. Offsets must be placed first. */
export function placeEnds(dating: Dating): void {
  for (const [event, ending] of dating.endings) {
    const placement = placeEnding(dating, ending);
    if (!placement) continue;
    const goesOn = (dating.mentions[event] as RelatedEvent).docTimeRel !== "BEFORE";
    // A stop is surer than a DocTimeRel that has the event going on, and so is kept even where it cannot bound it.
    if (narrow(dating.bounds, endOf(event), placement) || (ending.stopped && goesOn)) dating.ends[event] = placement;
  }
}

function placeEnding({ mentions, noteDay }: Dating, ending: Ending): Placement | undefined {
  const today = noteDay === undefined ? undefined : placeWithin(oneDay(noteDay));
  if (ending.time === undefined) return ending.today ? today : undefined;
  const { placement, length, measures } = mentions[ending.time] as FoundTime;
  return measures && length ? today && shift(today, { ...length, approximate: true }, -1)?.placement : placement;
}

/** A course whose start is known may have its end in the same sentence: "from May 3 to May 9", "for 7 days". */
export function endsFromStarts(dating: Dating): void {
  const { analysed, mentions, ends, bounds } = dating;
  mentions.forEach((mention, event) => {
    const start = !ends[event] && lasts(analysed, mention) && dating.estimates[event] && startPlacement(dating, event);
    const end = start && (endOfRange(dating, event, start) ?? endOfLength(dating, event, start));
    if (end && narrow(bounds, endOf(event), end)) ends[event] = end;
  });
}

function endOfRange(dating: Dating, event: number, { likeliest }: Placement): Placement | undefined {
  const placementAt = (index: number) => (dating.mentions[index] as FoundTime).placement;
  const range = neighbours(dating, event).find((time) => {
    const from = opensRange(dating.analysed, dating.mentions, time) && placementAt(time);
    return from && from.first <= likeliest! && likeliest! <= from.last;
  });
  const isIllness = (dating.mentions[event] as RelatedEvent).domain === "condition";
  // In "admitted from May 3 to May 9 with renal failure", the failure may go on.
  return range === undefined || (isIllness && range !== event + 1) ? undefined : placementAt(range + 1);
}

function endOfLength(dating: Dating, event: number, start: Placement): Placement | undefined {
  const { mentions, links } = dating;
  if ((mentions[event] as RelatedEvent).docTimeRel !== "BEFORE" || start.precision !== "day") return undefined;
  const times = links[event]!.map(({ source, target }) => mentions[source === event ? target : source]!);
  const { length } = times.find((time): time is FoundTime => time.kind === "time" && time.measures === "whole") ?? {};
  const end = length && shift(placeWithin(oneDay(start.likeliest!)), length, 1)?.placement;
  return end && end.first > start.likeliest! ? end : undefined;
}
