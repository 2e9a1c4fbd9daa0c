import type { AnalysedText } from "../../language/analysedText.ts";
import type { DocTimeRel, EventDates, Link, LinkType, Note, TimeMention } from "../timeline.ts";
import { formatDay, formatDays } from "../times/calendar.ts";
import type { FoundTime } from "../times/foundTime.ts";
import { TIME_GRAMMARS } from "../times/grammars.ts";
import { indexAt } from "../times/surroundings.ts";
import { indexNamings, type Namings } from "./anchors.ts";
import { createBounds, daysOf, endOf, pin, startOf } from "./bounds.ts";
import { knownDays, noteDays } from "./calendarOrder.ts";
import { dateWarnings } from "./dateWarnings.ts";
import { type Dating, type RelatedEvent, startPlacement } from "./dating.ts";
import { estimateFromDocument, estimateFromEvents, estimateFromTime, eventsOf } from "./estimates.ts";
import { measureDuration } from "./measureDuration.ts";
import { placeOffset, settle } from "./placeOffset.ts";

export interface DatedMentions<Event> {
  mentions: ((Event & EventDates) | TimeMention)[];
  warnings: string[];
}

/** Dates each event from the times and the note's date, through the links. Mentions must be in text order. */
export function dateEvents<Event extends RelatedEvent>(
  analysed: AnalysedText,
  note: Note,
  mentions: (Event | FoundTime)[],
  links: Link[],
): DatedMentions<Event> {
  const dating = startDating(analysed, note, mentions, links);
  const times = mentions.flatMap((mention, index) => (mention.kind === "time" ? [index] : []));
  const timeAt = (index: number) => dating.mentions[index] as FoundTime;

  for (const time of times) {
    const { placement } = timeAt(time);
    if (placement && !knownDays(timeAt(time))) settle(dating, time, placement);
    estimateFromTime(dating, time, "stated");
  }
  // In text order, since one offset may count from another.
  let namings: Namings | undefined;
  for (const time of times.filter((index) => timeAt(index).offset && !timeAt(index).placement)) {
    namings ??= indexNamings(dating);
    const anchor = placeOffset(dating, namings, time);
    estimateFromTime(dating, time, "inferred", anchor);
  }
  for (const time of times.filter((index) => timeAt(index).measures)) {
    for (const { event } of eventsOf(dating, time)) measureDuration(dating, time, event);
  }
  estimateFromEvents(dating);
  estimateFromDocument(dating);

  return {
    mentions: mentions.map((mention, index) =>
      mention.kind === "time" ? plainTime(timeAt(index)) : { ...mention, ...datesOf(dating, index) },
    ),
    warnings: dateWarnings(note, times.map(timeAt)),
  };
}

function startDating(
  analysed: AnalysedText,
  note: Note,
  mentions: (RelatedEvent | FoundTime)[],
  links: Link[],
): Dating {
  const passesDates = (index: number) => {
    const mention = mentions[index]!;
    return mention.kind === "event" || (mention.class !== "SET" && mention.class !== "QUANTIFIER");
  };
  const linksOf = mentions.map((): Link[] => []);
  const relations: [number, LinkType | DocTimeRel, number][] = [];
  for (const link of links.filter(({ source, target }) => passesDates(source) && passesDates(target))) {
    relations.push([link.source, link.type, link.target]);
    linksOf[link.source]!.push(link);
    linksOf[link.target]!.push(link);
  }

  const noteInterval = mentions.length;
  const known: [point: number, day: number][] = [];
  [...mentions, undefined].forEach((mention, index) => {
    if (mention?.kind === "event") relations.push([index, mention.docTimeRel, noteInterval]);
    const days = mention ? mention.kind === "time" && knownDays(mention) : noteDays(note);
    if (days) known.push([startOf(index), days.start], [endOf(index), days.end]);
  });
  const bounds = createBounds(mentions.length + 1, relations);
  pin(bounds, known);
  return {
    analysed,
    cues: TIME_GRAMMARS[note.language].cues,
    noteDay: noteDays(note)?.start,
    mentions: [...mentions],
    sentences: mentions.map(({ start }) => indexAt(analysed.sentences, start)),
    links: linksOf,
    bounds,
    estimates: [],
  };
}

function datesOf(dating: Dating, event: number): EventDates {
  const start = startPlacement(dating, event);
  return {
    startsWithin: formatDays(daysOf(dating.bounds, startOf(event))),
    endsWithin: formatDays(daysOf(dating.bounds, endOf(event))),
    bestDate: start ? formatDay(start.likeliest!) : null,
    datePrecision: start?.precision ?? null,
    dateBasis: start ? (dating.estimates[event]?.basis ?? "inferred") : null,
  };
}

function plainTime({ placement, length, measures, tense, offset, doubt, ...time }: FoundTime): TimeMention {
  return time;
}
