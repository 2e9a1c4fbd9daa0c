import type { AnalysedText } from "../../language/analysedText.ts";
import type { TimeCues } from "../../language/packs/timeGrammar.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import type { DocTimeRel, EventDates, EventMention, Link } from "../timeline.ts";
import type { FoundTime, Placement, Precision } from "../times/foundTime.ts";
import { finer, placeWithin } from "../times/timeValues.ts";
import { type Bounds, daysOf, type Relation, startOf } from "./bounds.ts";

export type RelatedEvent = EventMention & { docTimeRel: DocTimeRel };

/** The best day for an event's start, and what supports it. */
export interface Estimate {
  day: number;
  precision: Precision;
  /** The number of days among which it was chosen. */
  width: number;
  basis: NonNullable<EventDates["dateBasis"]>;
}

/** How the note tells of an event's end. */
export interface Ending {
  /** The mention that says when. */
  time: number | undefined;
  /** A word says that it is over. "Until Friday" does not. */
  stopped: boolean;
  /** It is stopped at the visit. */
  today?: boolean;
}

/** A note while it is being dated. Arrays are by mention. */
export interface Dating {
  analysed: AnalysedText;
  cues: TimeCues;
  noteDay: number | undefined;
  /** Times are replaced as they are placed. */
  mentions: (RelatedEvent | FoundTime)[];
  sentences: number[];
  /** The links that each mention takes part in. */
  links: Link[][];
  /** Links that a count of days has shown to be wrong. */
  dropped: Set<Link>;
  bounds: Bounds;
  /** Null for an event that is to have no date, however narrow its bounds. */
  estimates: (Estimate | null | undefined)[];
  isDischargeSummary: boolean;
  /** How many days after the operation and the admission the patient left, where a discharge summary says so. */
  dischargedOn: { surgery?: number | undefined; admission?: number | undefined };
  /** For some events, a date nearby that is a neighbour's. */
  foreign: Map<number, number>;
  endings: Map<number, Ending>;
  ends: (Placement | undefined)[];
}

export const relationOf = ({ source, type, target }: Link): Relation => [source, type, target];

export function isUnplacedOffset(mention: RelatedEvent | FoundTime): boolean {
  return mention.kind === "time" && mention.offset !== undefined && !mention.placement;
}

export function wordOf({ analysed, mentions }: Dating, index: number): string {
  return unaccented(analysed.text.slice(mentions[index]!.start, mentions[index]!.end).toLowerCase());
}

export function topicOf({ analysed, sentences }: Dating, index: number): string {
  const section = analysed.sentences[sentences[index]!]?.section ?? -1;
  return section < 0 ? "" : analysed.sections[section]!.topic;
}

/** Bounds alone date an event when they are at most a year apart. */
const WIDEST_BOUNDS = 366;

/** Neighbours are looked for this many mentions away, so that a sentence of thousands stays linear. */
const NEAR_MENTIONS = 12;

/** The other mentions of a sentence, nearest first. */
export function neighbours({ mentions, sentences }: Dating, index: number): number[] {
  const { start, end } = mentions[index]!;
  const gap = (other: number) => Math.max(mentions[other]!.start - end, start - mentions[other]!.end);
  const near: number[] = [];
  for (let other = index - NEAR_MENTIONS; other <= index + NEAR_MENTIONS; other++) {
    if (other !== index && sentences[other] === sentences[index]) near.push(other);
  }
  return near.sort((a, b) => gap(a) - gap(b));
}

/** Keeps the first of the most precise estimates that the event's bounds come near to. */
export function propose(dating: Dating, event: number, placement: Placement, basis: Estimate["basis"]): void {
  const held = dating.estimates[event];
  if (held === null || (held && finer(held.precision, placement.precision) === held.precision)) return;
  dating.estimates[event] = estimateWithin(dating, event, placement, basis) ?? held;
}

/** The day that a placement gives an event's start, unless its bounds, its end or a neighbour's claim rule that out. */
export function estimateWithin(
  dating: Dating,
  event: number,
  placement: Placement,
  basis: Estimate["basis"],
): Estimate | undefined {
  const { first, last } = daysOf(dating.bounds, startOf(event));
  const { likeliest: day, precision } = placement;
  if (day === undefined || placement.first > last || placement.last < first) return undefined;
  const claimed = dating.foreign.get(event);
  const foreign = claimed === undefined ? undefined : (dating.mentions[claimed] as FoundTime).placement;
  if (foreign && foreign.first <= day && day <= foreign.last) return undefined;
  const end = dating.ends[event];
  if (end && (basis === "stated" ? placement.first > end.last : day >= end.first)) return undefined;
  // "In 2021", in a note of March 2021, is not July.
  const shared = placeWithin({ first: Math.max(first, placement.first), last: Math.min(last, placement.last) });
  return {
    day: day >= first && day <= last ? day : (shared.likeliest ?? day),
    precision,
    width: placement.last - placement.first,
    basis,
  };
}

/** Where an event starts, as far as is known yet. */
export function startPlacement(dating: Dating, event: number): Placement | undefined {
  const days = daysOf(dating.bounds, startOf(event));
  const within = placeWithin(days);
  const estimate = dating.estimates[event];
  if (estimate === null) return undefined;
  if (!estimate) return days.last - days.first > WIDEST_BOUNDS ? undefined : within;
  const likeliest = Math.min(Math.max(estimate.day, days.first), days.last);
  const narrowed = days.last - days.first < estimate.width;
  const precision = narrowed ? finer(estimate.precision, within.precision) : estimate.precision;
  return { first: days.first, last: days.last, likeliest, precision };
}
