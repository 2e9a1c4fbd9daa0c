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
    if (placement && narrow(dating.bounds, endOf(event), placement)) dating.ends[event] = placement;
  }
}

/** The events that are said to go on, though the note dates their end before its own day. */
export function overAlready(dating: Dating): Set<number> {
  const isOver = ([event, ending]: [number, Ending]) =>
    (dating.mentions[event] as RelatedEvent).docTimeRel.endsWith("OVERLAP") &&
    (placeEnding(dating, ending)?.last ?? Infinity) < (dating.noteDay ?? -Infinity);
  return new Set([...dating.endings].filter(isOver).map(([event]) => event));
}

function placeEnding({ mentions, noteDay }: Dating, ending: Ending): Placement | undefined {
  const today = noteDay === undefined ? undefined : placeWithin(oneDay(noteDay));
  if (ending.time === undefined) return ending.today ? today : undefined;
  const { placement, length, measures, offset } = mentions[ending.time] as FoundTime;
  if (placement && !measures) return placement;
  // "Stopped ten days earlier", with no other date to be earlier than.
  const back = offset?.from === "previousTime" && offset.side < 0 ? offset.length : length;
  return today && back && shift(today, { ...back, approximate: true }, -1)?.placement;
}

/** A course whose start is known may have its end in the same sentence: "from May 3 to May 9", "for 7 days". */
export function endsFromStarts(dating: Dating): void {
  const { analysed, mentions, ends, bounds } = dating;
  mentions.forEach((mention, event) => {
    const start =
      !ends[event] &&
      (lasts(analysed, mention) || (mention as RelatedEvent).domain === "procedure") &&
      dating.estimates[event] &&
      startPlacement(dating, event);
    const end =
      start &&
      (endOfRange(dating, event, start) ?? endOfLength(dating, event, start) ?? endOnSameDay(dating, event, start));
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

/** What began on the note's day and has stopped, stopped on that day. */
function endOnSameDay(
  { endings, noteDay, estimates }: Dating,
  event: number,
  { likeliest, precision }: Placement,
): Placement | undefined {
  const beganToday = likeliest === noteDay && precision === "day" && estimates[event]!.basis !== "document";
  return beganToday && endings.get(event)?.stopped ? placeWithin(oneDay(noteDay!)) : undefined;
}
