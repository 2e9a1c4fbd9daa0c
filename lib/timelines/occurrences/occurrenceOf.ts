import type { Day, DayRange } from "../timeline.ts";
import { type Days, formatDay, formatDays, middleOf } from "../times/calendar.ts";
import { finer, precisionOf } from "../times/timeValues.ts";
import { type Episode, isOverBy } from "./episodes.ts";
import { claimOf, isCurrent, meet, overlap, type Standing, type StartDates, type Telling } from "./tellings.ts";

export interface Occurrence extends StartDates, Standing {
  phrase: string;
  endsWithin: DayRange;
  /** Oldest mention first. */
  eventIds: string[];
  firstMentioned: Day | null;
  lastMentioned: Day | null;
  planned: boolean;
  /** Another occurrence may be this same one, told with a date that cannot be reconciled. */
  conflicting: boolean;
}

export function occurrenceOf(episode: Episode): Occurrence {
  const mentions = episode.members.map(({ mention }) => mention);
  const { phrase, polarity, modality, subject, happened, docTimeRel } = mentions[0]!;
  const noteDates = mentions.flatMap(({ noteDate }) => noteDate ?? []);
  const { starts, agreeing } = startOf(episode.members);
  const ends = endOf(episode, starts);
  const before = { first: starts.first, last: Math.min(starts.last, ends.last) };
  return {
    phrase,
    eventIds: mentions.map(({ eventId }) => eventId),
    firstMentioned: noteDates[0] ?? null,
    lastMentioned: noteDates.at(-1) ?? null,
    polarity,
    modality,
    subject,
    happened,
    planned: docTimeRel === "AFTER",
    conflicting: episode.conflicting,
    startsWithin: formatDays(before),
    endsWithin: formatDays(ends),
    ...bestOf(agreeing, before),
  };
}

/** The tellings of the last note that has it current, unless a stop has ended it. */
export function lastCurrent({ members, stop }: Episode): Telling[] {
  const { noteDay } = members.at(-1)!;
  if (stop && isOverBy(stop, Math.max(noteDay, stop.noteDay))) return [];
  return members.filter((telling) => telling.noteDay === noteDay && isCurrent(telling));
}

/** The bounds of the earliest tellings that agree. The others saw it again later. */
function startOf(members: Telling[]): { starts: Days; agreeing: Telling[] } {
  // The visit at which something is seen dates it, unless it had been going on.
  const knownSince = members.find(({ ongoing }) => ongoing)?.noteDay ?? Infinity;
  const dating = members.filter(({ seenAtVisit, ongoing, day }) => ongoing || !seenAtVisit || day! < knownSince);
  const latest = (telling: Telling) => (claimOf(telling) ?? telling.starts).last;
  let starts = { first: -Infinity, last: Infinity };
  const agreeing = dating
    .sort((a, b) => latest(a) - latest(b) || a.index - b.index)
    .filter((telling) => {
      if (!overlap(starts, claimOf(telling) ?? telling.starts)) return false;
      starts = meet(starts, telling.starts);
      return true;
    });
  return { starts, agreeing };
}

/** A stop decides, and else the latest note. The other tellings narrow that where they can. */
function endOf({ members, stop }: Episode, starts: Days): Days {
  const byWeight = members.toSorted(
    (a, b) => b.noteDay - a.noteDay || Number(isCurrent(b)) - Number(isCurrent(a)) || b.index - a.index,
  );
  // What a copy says of "now" is not evidence against a stop.
  const bounds = byWeight.filter(({ repeated }) => !stop || !repeated).map(({ ends }) => ends);
  if (stop)
    bounds.unshift(stop.endDate ? stop.ends : { first: -Infinity, last: Math.min(stop.ends.last, stop.noteDay) });
  return bounds.reduce((ends, next) => (overlap(ends, next) ? meet(ends, next) : ends), {
    first: starts.first,
    last: Infinity,
  });
}

const TRUST = ["stated", "inferred", "document", "day", "week", "month", "year"];

/** The date of the best-dated telling, never an average. */
function bestOf(tellings: Telling[], starts: Days): Omit<StartDates, "startsWithin"> {
  const ongoing = tellings.some((telling) => telling.ongoing);
  const rank = ({ basis, precision, seenAtVisit }: Telling) =>
    10 * TRUST.indexOf(precision!) + TRUST.indexOf(basis!) + (ongoing && seenAtVisit ? 100 : 0);
  const [best] = tellings.filter(({ day }) => day !== undefined).sort((a, b) => rank(a) - rank(b));
  if (!best) return { bestDate: null, datePrecision: null, dateBasis: null };
  const nearest = Math.min(Math.max(best.day!, starts.first), starts.last);
  const inside = nearest === best.day || !Number.isFinite(starts.last - starts.first) ? nearest : middleOf(starts);
  return {
    bestDate: formatDay(inside),
    datePrecision: finer(best.precision!, precisionOf(starts)),
    dateBasis: best.basis,
  };
}
