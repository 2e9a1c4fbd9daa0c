import type { LinkType } from "../timeline.ts";
import type { FoundTime } from "../times/foundTime.ts";
import { oneDay, placeWithin } from "../times/timeValues.ts";
import {
  type Dating,
  type Estimate,
  neighbours,
  propose,
  type RelatedEvent,
  startPlacement,
  wordOf,
} from "./dating.ts";

/** The events that a time tells of: those it is linked to or, if it has no link, the nearest in its sentence. */
export function eventsOf(
  dating: Dating,
  time: number,
  except?: number,
): { event: number; link: LinkType | undefined }[] {
  const isEvent = (index: number) => dating.mentions[index]!.kind === "event" && index !== except;
  const links = dating.links[time]!.filter(
    (link) => !dating.dropped.has(link) && isEvent(link.source === time ? link.target : link.source),
  );
  if (links.length === 0) {
    const event = neighbours(dating, time).find(isEvent);
    return event === undefined ? [] : [{ event, link: undefined }];
  }
  return links
    .filter(({ source, type }) => type === "OVERLAP" || type === (source === time ? "CONTAINS" : "BEGINS-ON"))
    .map(({ source, target, type }) => ({ event: source === time ? target : source, link: type }));
}

export function estimateFromTime(dating: Dating, time: number, basis: Estimate["basis"], except?: number): void {
  const { placement } = dating.mentions[time] as FoundTime;
  if (!placement) return;
  for (const { event, link } of eventsOf(dating, time, except)) {
    const holdsStart = link === "CONTAINS" || link === "BEGINS-ON";
    // That something long-standing is present today says nothing of its start.
    const ongoing = (dating.mentions[event] as RelatedEvent).docTimeRel === "BEFORE/OVERLAP";
    if (!holdsStart && ongoing && placement.last >= (dating.noteDay ?? Infinity)) continue;
    propose(dating, event, placement, holdsStart ? basis : "inferred");
  }
}

/** An event with no date of its own takes that of an event in which it starts, where its bounds allow. */
export function estimateFromEvents(dating: Dating): void {
  const pending = dating.estimates.flatMap((estimate, event) => (estimate ? [event] : []));
  for (const from of pending) {
    const { day, precision } = dating.estimates[from]!;
    for (const { source, type, target } of dating.links[from]!) {
      const event = source === from ? target : source;
      const startsIn = type === (source === from ? "CONTAINS" : "BEGINS-ON");
      if (!startsIn || dating.mentions[event]!.kind !== "event" || dating.estimates[event]) continue;
      // A long event, such as an illness that goes on, does not date what happens during it.
      if ((dating.mentions[from] as RelatedEvent).docTimeRel === "BEFORE/OVERLAP") continue;
      propose(dating, event, { ...oneDay(day), likeliest: day, precision }, "inferred");
      if (dating.estimates[event]) pending.push(event);
    }
  }
}

/** What is seen or done at the visit has the note's date. */
export function estimateFromDocument(dating: Dating): void {
  if (dating.noteDay === undefined) return;
  const today = placeWithin(oneDay(dating.noteDay));
  dating.mentions.forEach((mention, event) => {
    if (mention.kind === "event" && mention.docTimeRel === "OVERLAP" && !dating.estimates[event]) {
      propose(dating, event, today, "document");
    }
  });
}
