import { present, withFields } from "../../collections.ts";
import type { AnalysedText } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import type { EventDates, Link, Note, TimeMention } from "../timeline.ts";
import { formatDay, formatDays, middleOf } from "../times/calendar.ts";
import type { FoundTime } from "../times/foundTime.ts";
import { indexAt } from "../times/surroundings.ts";
import { createBounds, daysOf, endOf, pin, relate, startOf } from "./bounds.ts";
import { type EndpointDays, knownDays, noteDays } from "./calendarOrder.ts";
import { type Chooser, chooseStarts } from "./chooser/chooseStarts.ts";
import { dateWarnings } from "./dateWarnings.ts";
import { type Dating, isUnplacedOffset, type RelatedEvent, relationOf, startPlacement } from "./dating.ts";
import { findEndings } from "./ends/findEndings.ts";
import { endsFromStarts, overAlready, placeEnds } from "./ends/placeEnds.ts";
import { foreignTimes } from "./foreignTimes.ts";
import { mendLink } from "./mendLink.ts";
import { lazyNamings } from "./rules/anchors.ts";
import { daysAtDischarge, isDischargeSummary } from "./rules/discharge.ts";
import { estimateFromClause } from "./rules/estimateFromClause.ts";
import { estimateFromTests } from "./rules/estimateFromTests.ts";
import { estimateInLists } from "./rules/estimateInLists.ts";
import { estimateFromDocument, estimateFromEvents, estimateFromTime } from "./rules/estimates.ts";
import { measureDuration } from "./rules/measureDuration.ts";

import { placeOffset, settle } from "./rules/placeOffset.ts";

export interface DatedMentions<Event, Kept> {
  mentions: ((Event & EventDates) | TimeMention)[];
  /** The links given, less what a count of days, a stop or a date of birth contradicts. */
  links: Kept[];
  warnings: string[];
}

/**
 * Dates each event from the times and the note's date. Links give the bounds. Within them rules propose a day, and for
 * the facts that happened the `chooser` decides. Mentions must be in text order.
 */
export function dateEvents<Event extends RelatedEvent, Kept extends Link>(
  analysed: AnalysedText,
  note: Note,
  mentions: (Event | FoundTime)[],
  links: Kept[],
  chooser?: Chooser,
): DatedMentions<Event, Kept> {
  const { dating, kept } = dateByRules(analysed, note, mentions, links);
  if (chooser) {
    // A date of stopping is surer than a DocTimeRel that was predicted, and than the links that went with it.
    const ended = overAlready(dating);
    if (ended.size > 0) {
      const revised = mentions.map((mention, index) =>
        ended.has(index) ? { ...mention, docTimeRel: "BEFORE" } : mention,
      );
      return dateEvents(
        analysed,
        note,
        revised,
        links.filter((link) => !ended.has(link.source) && !ended.has(link.target)),
        chooser,
      );
    }
    chooseStarts(dating, chooser);
    estimateFromEvents(dating);
    estimateFromClause(dating);
  }
  estimateInLists(dating);
  endsFromStarts(dating);
  return {
    mentions: mentions.map((mention, index) =>
      mention.kind === "time"
        ? plainTime(dating.mentions[index] as FoundTime)
        : withFields(mention, datesOf(dating, index)),
    ),
    links: kept,
    warnings: dateWarnings(
      note,
      dating.mentions.filter((mention) => mention.kind === "time"),
    ),
  };
}

/** The bounds and what the rules propose, with the links that are left. */
export function dateByRules<Kept extends Link>(
  analysed: AnalysedText,
  note: Note,
  mentions: (RelatedEvent | FoundTime)[],
  given: Kept[],
): { dating: Dating; kept: Kept[] } {
  const claims = { endings: findEndings(analysed, mentions, given), foreign: foreignTimes(analysed, mentions) };
  const mended = given.map((link) => mendLink(analysed, mentions, claims, link));
  const links = present(mended);
  const dating = startDating(analysed, note, mentions, links, claims);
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
  placeEnds(dating);
  for (const time of times.filter((index) => timeAt(index).measures)) measureDuration(dating, namings, time);
  estimateFromEvents(dating);
  estimateFromTests(dating);
  estimateFromDocument(dating);
  estimateFromClause(dating);
  // A person's link is passed over in dating, but stays as they labelled it.
  const kept = mended.map((link, place) =>
    "score" in given[place]! && given[place].score === null ? given[place] : link,
  );
  return { dating, kept: present(kept.filter((_, place) => !dating.dropped.has(mended[place]!))) };
}

function startDating(
  analysed: AnalysedText,
  note: Note,
  mentions: (RelatedEvent | FoundTime)[],
  links: Link[],
  claims: Pick<Dating, "endings" | "foreign">,
): Dating {
  const passesDates = (index: number) => {
    const mention = mentions[index]!;
    return mention.kind === "event" || (mention.class !== "SET" && mention.class !== "QUANTIFIER");
  };
  const bounds = createBounds(mentions.length + 1);
  const linksOf = mentions.map((): Link[] => []);
  for (const link of links) {
    const ends = [link.source, link.target];
    if (!ends.every(passesDates)) continue;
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
  const isSummary = isDischargeSummary(analysed);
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
    isDischargeSummary: isSummary,
    dischargedOn: isSummary ? daysAtDischarge(analysed, mentions) : {},
    ...claims,
    ends: [],
  };
}

function datesOf(dating: Dating, event: number): EventDates {
  const start = startPlacement(dating, event);
  const end = endDay(dating, event, start?.likeliest);
  return {
    startsWithin: formatDays(daysOf(dating.bounds, startOf(event))),
    endsWithin: formatDays(daysOf(dating.bounds, endOf(event))),
    bestDate: start ? formatDay(start.likeliest!) : null,
    datePrecision: start?.precision ?? null,
    dateBasis: start ? (dating.estimates[event]?.basis ?? "inferred") : null,
    ...(end !== undefined && { endDate: formatDay(end) }),
    ...(dating.endings.get(event)?.stopped && { stopped: true }),
  };
}

/** "Stopped this year" is not after the note, and no end is before its start. */
function endDay({ ends, bounds }: Dating, event: number, start = -Infinity): number | undefined {
  const end = ends[event];
  if (end?.likeliest === undefined || start > end.last) return undefined;
  const { first, last } = daysOf(bounds, endOf(event));
  const days = { first: Math.max(first, start), last };
  if (end.likeliest >= days.first && end.likeliest <= last) return end.likeliest;
  return middleOf({ first: Math.max(days.first, end.first), last: Math.min(last, end.last) });
}

function plainTime({ placement, length, measures, tense, offset, birth, doubt, ...time }: FoundTime): TimeMention {
  return time;
}
