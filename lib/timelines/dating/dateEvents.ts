import type { AnalysedText } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import type { EventDates, Link, Note, TimeMention } from "../timeline.ts";
import { formatDay, formatDays } from "../times/calendar.ts";
import type { FoundTime } from "../times/foundTime.ts";
import { indexAt } from "../times/surroundings.ts";
import { lazyNamings } from "./anchors.ts";
import { createBounds, daysOf, endOf, pin, relate, startOf } from "./bounds.ts";
import { type EndpointDays, knownDays, noteDays } from "./calendarOrder.ts";
import { dateWarnings } from "./dateWarnings.ts";
import { type Dating, isUnplacedOffset, type RelatedEvent, relationOf, startPlacement } from "./dating.ts";
import { estimateFromClause } from "./estimateFromClause.ts";
import { estimateFromDocument, estimateFromEvents, estimateFromTime } from "./estimates.ts";
import { measureDuration } from "./measureDuration.ts";
import { misplacedStarts } from "./misplacedStarts.ts";
import { placeOffset, settle } from "./placeOffset.ts";

export interface DatedMentions<Event, Kept> {
  mentions: ((Event & EventDates) | TimeMention)[];
  /** The links given, less those that a count of days contradicts. */
  links: Kept[];
  warnings: string[];
}

/** Dates each event from the times and the note's date, through the links. Mentions must be in text order. */
export function dateEvents<Event extends RelatedEvent, Kept extends Link>(
  analysed: AnalysedText,
  note: Note,
  mentions: (Event | FoundTime)[],
  links: Kept[],
): DatedMentions<Event, Kept> {
  const dating = startDating(analysed, note, mentions, links);
  const times = mentions.flatMap((mention, index) => (mention.kind === "time" ? [index] : []));
  const timeAt = (index: number) => dating.mentions[index] as FoundTime;

  for (const time of times) {
    const { placement } = timeAt(time);
    if (placement && !knownDays(timeAt(time))) settle(dating, time, placement);
    estimateFromTime(dating, time, "stated");
  }
  // In text order, since one offset may count from another.
  const namings = lazyNamings(dating);
  for (const time of times.filter((index) => isUnplacedOffset(timeAt(index)))) placeOffset(dating, namings, time);
  for (const time of times.filter((index) => timeAt(index).measures)) measureDuration(dating, namings, time);
  estimateFromEvents(dating);
  estimateFromDocument(dating);
  estimateFromClause(dating);

  return {
    mentions: mentions.map((mention, index) =>
      mention.kind === "time" ? plainTime(timeAt(index)) : { ...mention, ...datesOf(dating, index) },
    ),
    links: links.filter((link) => !dating.dropped.has(link)),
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
  const bounds = createBounds(mentions.length + 1);
  const linksOf = mentions.map((): Link[] => []);
  const misplaced = misplacedStarts(analysed, mentions, links);
  for (const link of links) {
    const ends = [link.source, link.target];
    if (!ends.every(passesDates) || misplaced.has(link)) continue;
    for (const end of ends) linksOf[end]!.push(link);
    if (!ends.some((end) => isUnplacedOffset(mentions[end]!))) relate(bounds, relationOf(link));
  }

  const noteInterval = mentions.length;
  const known: [point: number, day: number][] = [];
  const know = (interval: number, days: EndpointDays | undefined) =>
    days && known.push([startOf(interval), days.start], [endOf(interval), days.end]);
  know(noteInterval, noteDays(note));
  mentions.forEach((mention, index) => {
    if (mention.kind === "event") relate(bounds, [index, mention.docTimeRel, noteInterval]);
    else know(index, knownDays(mention));
  });
  pin(bounds, known);
  return {
    analysed,
    cues: PACKS[note.language].time.cues,
    noteDay: noteDays(note)?.start,
    mentions: [...mentions],
    sentences: mentions.map(({ start }) => indexAt(analysed.sentences, start)),
    links: linksOf,
    dropped: new Set(),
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

function plainTime({ placement, length, measures, tense, offset, birth, doubt, ...time }: FoundTime): TimeMention {
  return time;
}
