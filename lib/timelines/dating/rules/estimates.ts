import { unaccented } from "../../../language/packs/wordLists.ts";
import type { Link, LinkType } from "../../timeline.ts";
import type { FoundTime } from "../../times/foundTime.ts";
import { oneDay, placeWithin } from "../../times/timeValues.ts";
import {
  type Dating,
  type Estimate,
  isUnplacedOffset,
  neighbours,
  propose,
  type RelatedEvent,
  topicOf,
} from "../dating.ts";

/** The events that a time tells of: those it is linked to or, if it has no link, the nearest in its sentence. */
export function eventsOf(
  dating: Dating,
  time: number,
  except?: number,
): { event: number; link: LinkType | undefined }[] {
  const isEvent = (index: number) => dating.mentions[index]!.kind === "event" && index !== except;
  const startsThere = (index: number) => dating.endings.get(index)?.time !== time;
  const links = dating.links[time]!.filter(
    (link) => !dating.dropped.has(link) && isEvent(link.source === time ? link.target : link.source),
  );
  if (links.length === 0) {
    const event = neighbours(dating, time).find(isEvent);
    return event === undefined || !startsThere(event) ? [] : [{ event, link: undefined }];
  }
  return links
    .filter(({ source, type }) => type === "OVERLAP" || type === (source === time ? "CONTAINS" : "BEGINS-ON"))
    .map(({ source, target, type }) => ({ event: source === time ? target : source, link: type }));
}

export function estimateFromTime(dating: Dating, time: number, basis: Estimate["basis"], except?: number): void {
  const { placement, birth } = dating.mentions[time] as FoundTime;
  if (!placement) return;
  for (const { event, link } of eventsOf(dating, time, except)) {
    if (birth && !link) continue;
    const holdsStart = link === "CONTAINS" || link === "BEGINS-ON";
    // That something long-standing is present today says nothing of its start.
    const ongoing = (dating.mentions[event] as RelatedEvent).docTimeRel === "BEFORE/OVERLAP";
    if (!holdsStart && ongoing && placement.last >= (dating.noteDay ?? Infinity)) continue;
    propose(dating, event, placement, holdsStart ? basis : "inferred");
  }
}

/** An event with no date of its own takes that of an event in which it starts, where its bounds allow. */
export function estimateFromEvents(dating: Dating): void {
  const docTimeRel = (index: number) => (dating.mentions[index] as RelatedEvent).docTimeRel;
  const pending = dating.estimates.flatMap((estimate, event) =>
    estimate && estimate.basis !== "document" ? [event] : [],
  );
  for (const from of pending) {
    if (isLong(dating, from)) continue;
    const { day, precision } = dating.estimates[from]!;
    for (const { source, type, target } of dating.links[from]!) {
      const event = source === from ? target : source;
      const together = type === "OVERLAP" && docTimeRel(event) === docTimeRel(from);
      const startsIn = together || type === (source === from ? "CONTAINS" : "BEGINS-ON");
      if (!startsIn || dating.mentions[event]!.kind !== "event" || dating.estimates[event]) continue;

      propose(dating, event, { ...oneDay(day), likeliest: day, precision }, "inferred");
      if (dating.estimates[event]) pending.push(event);
    }
  }
}

/** An illness that goes on, or a course with a length or an end, does not date what happens during it. */
function isLong({ mentions, links }: Dating, event: number): boolean {
  return (
    (mentions[event] as RelatedEvent).docTimeRel === "BEFORE/OVERLAP" ||
    links[event]!.some(({ source, type, target }) => {
      const other = mentions[source === event ? target : source]!;
      return (type === "ENDS-ON" && source === event) || (other.kind === "time" && other.measures !== undefined);
    })
  );
}

const PAST_TOPICS = new Set(["past-history", "family-history", "allergies"]);
const LONGEST_LIST = 400;

/** Whether an event is told as history: under such a heading, or after "a history of". */
export function isHistory(dating: Dating, event: number): boolean {
  const { analysed, mentions, sentences, cues } = dating;
  const { start } = mentions[event]!;
  const from = Math.max(analysed.sentences[sentences[event]!]?.start ?? start, start - LONGEST_LIST);
  return (
    PAST_TOPICS.has(topicOf(dating, event)) ||
    cues.history.test(unaccented(analysed.text.slice(from, start).toLowerCase()))
  );
}

/** Whether an event is seen or done at the visit. What is done "on POD 2" is not, even if that day is unknown. */
export function isAtVisit(dating: Dating, event: number, knownAsHistory?: boolean): boolean {
  const { mentions, links } = dating;
  const isCounted = ({ source, type }: Link) =>
    type === "CONTAINS" && isUnplacedOffset(mentions[source]!) && (mentions[source] as FoundTime).offset!.numbered;
  return (
    (mentions[event] as RelatedEvent).docTimeRel === "OVERLAP" &&
    !links[event]!.some(isCounted) &&
    !(knownAsHistory ?? isHistory(dating, event))
  );
}

/** What is seen or done at the visit has the note's date. */
export function estimateFromDocument(dating: Dating): void {
  if (dating.noteDay === undefined) return;
  const today = placeWithin(oneDay(dating.noteDay));
  for (const event of dating.mentions.keys())
    if (!dating.estimates[event] && isAtVisit(dating, event)) propose(dating, event, today, "document");
}
