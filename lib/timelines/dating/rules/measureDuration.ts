import type { FoundTime, Length, Placement } from "../../times/foundTime.ts";
import { shift } from "../../times/lengths.ts";
import { oneDay, placeWithin } from "../../times/timeValues.ts";
import { daysOf, endOf, narrow, startOf } from "../bounds.ts";
import { type Dating, neighbours, propose, type RelatedEvent, startPlacement } from "../dating.ts";
import { arrival, isArrival, isPoint, type Namings } from "./anchors.ts";
import { eventsOf } from "./estimates.ts";

/** Dates an event from how long it has lasted ("cough for 3 days"), or one of its ends from the other. */
export function measureDuration(dating: Dating, namings: Namings, time: number): void {
  const soFar = (dating.mentions[time] as FoundTime).measures === "soFar";
  // In "presented with a 4-day history of pain", it is the pain that has lasted.
  const isMeasured = (index: number) =>
    dating.mentions[index]!.kind === "event" && !(soFar && isArrival(dating, index));
  const linked = eventsOf(dating, time)
    .map(({ event }) => event)
    .filter(isMeasured);
  const events = linked.length > 0 ? linked : neighbours(dating, time).filter(isMeasured).slice(0, 1);
  for (const event of events) if (dating.endings.get(event)?.time !== time) measure(dating, namings, time, event);
}

function measure(dating: Dating, namings: Namings, time: number, event: number): void {
  const { length: stated, measures, tense } = dating.mentions[time] as FoundTime;
  const { docTimeRel } = dating.mentions[event] as RelatedEvent;
  if (!stated) return;
  // People round how long things last.
  const length: Length = { ...stated, approximate: true };
  const ongoing = docTimeRel === "BEFORE/OVERLAP" && tense !== 1;
  // What has stopped has not lasted until the note: "ex-smoker, a pack a day for 25 years".
  if (docTimeRel !== "AFTER" && (measures === "soFar" || ongoing) && !dating.endings.get(event)?.stopped) {
    const end = toldAgainst(dating, namings, time, event);
    const start = end && shift(end, length, -1)?.placement;
    if (start && narrow(dating.bounds, startOf(event), start)) propose(dating, event, start, "inferred");
    return;
  }

  const [start, end] = [startOf(event), endOf(event)].map((point) => placeWithin(daysOf(dating.bounds, point))) as [
    Placement,
    Placement,
  ];
  const laterEnd = start.likeliest !== undefined && shift(start, length, 1)?.placement;
  if (laterEnd) narrow(dating.bounds, endOf(event), laterEnd);
  const earlierStart = end.likeliest !== undefined && docTimeRel === "BEFORE" && shift(end, length, -1)?.placement;
  if (earlierStart && narrow(dating.bounds, startOf(event), earlierStart))
    propose(dating, event, earlierStart, "inferred");
}

/** The moment up to which a duration is counted: the note or, in a story, the visit or the date of its sentence. */
function toldAgainst(dating: Dating, namings: Namings, time: number, event: number): Placement | undefined {
  const { mentions, noteDay } = dating;
  const today = noteDay === undefined ? undefined : placeWithin(oneDay(noteDay));
  const past = (mentions[time] as FoundTime).tense === -1;
  const over = (mentions[event] as RelatedEvent).docTimeRel === "BEFORE";
  if (!past && !over) return today;

  const near = neighbours(dating, time);
  const visit = near.find((index) => isArrival(dating, index));
  const visited = visit === undefined || !dating.estimates[visit] ? undefined : startPlacement(dating, visit);
  if (visited && Number.isFinite(visited.last - visited.first)) return visited;
  const date = near.find((index) => isPoint(dating, index) && (index < time || visit !== undefined));
  if (date !== undefined && (over || visit !== undefined)) return (mentions[date] as FoundTime).placement;
  if (visit !== undefined && past) return arrival(dating, namings, time);
  return past && over ? undefined : today;
}
