import { firstWhere } from "../../../collections.ts";
import { happened } from "../../assertions/happened.ts";
import type { FoundTime, Placement } from "../../times/foundTime.ts";
import { shift } from "../../times/lengths.ts";
import { coarser, oneDay, placeWithin } from "../../times/timeValues.ts";
import { type Estimate, estimateWithin, type RelatedEvent } from "../dating.ts";
import { isAtVisit } from "../rules/estimates.ts";
import { type Beliefs, clockAt, nearest, type Story, tellsOfComing } from "./story.ts";

/** Why a day might be an event's start. Stored weights refer to these by name and position: add to the end only. */
export const GROUNDS = [
  "rules",
  "today",
  "time", // a time nearby
  "fromToday", // a length of time nearby, counted from the note
  "fromStory", // the same, counted from where the story has come to
  "clock", // the latest date that the story has come to
  "previous", // the last event that has a date
  "next",
  "linked",
  "namesake",
  "arrival", // the last coming or admission told of
  "admission",
  "operation",
  "stay", // some day from the admission to the note
] as const;
type Ground = (typeof GROUNDS)[number];

export interface Support {
  ground: Ground;
  /** The time or the event that gives the day. */
  from?: number | undefined;
  /** How many others of its ground are nearer. */
  rank: number;
}

export interface Candidate extends Estimate {
  supports: Support[];
}

/** How many times are looked at on each side, and how many mentions are searched for a dated event. */
const NEAR = { timesBefore: 4, timesAfter: 3, mentions: 40, arrivals: 150, countedSentences: 3, links: 8 };
const LONGEST_STAY = 60;

type Offer = [placement: Placement | undefined, ground: Ground, from?: number | undefined, rank?: number];

/** The date that an event can hand on. */
type Told = (event: number | undefined) => Placement | undefined;

/** The days on which an event may have started, as far as its bounds allow, each with all that speaks for it. */
export function candidatesOf(story: Story, beliefs: Beliefs, event: number): Candidate[] {
  const { dating } = story;
  const { mentions, sentences, noteDay } = dating;
  const told: Told = (index) => {
    if (index === undefined) return undefined;
    const belief = beliefs[index];
    const passes = belief && belief.basis !== "document" && happened(mentions[index] as RelatedEvent);
    return passes ? placementOf(belief) : undefined;
  };
  const atVisit = isAtVisit(dating, event, story.histories[event]);
  const proposal = story.proposals[event];
  const stay = stayAround(story, told, event);
  const offers: Offer[] = [
    [proposal && placementOf(proposal), "rules"],
    [atVisit ? stay.today : undefined, "today"],
    // A drug that is stopped at this point of the story did not start here.
    ...(dating.endings.get(event)?.stopped ? [] : storyOffers(story, told, event, stay)),
    ...timeOffers(story, told, event, stay),
    ...relativeOffers(story, told, event),
  ];

  const candidates: Candidate[] = [];
  for (const [placement, ground, from, rank = 0] of offers) {
    if (!placement || (from !== undefined && dating.endings.get(event)?.time === from)) continue;
    const basis = ground === "rules" ? proposal!.basis : ground === "today" ? "document" : "inferred";
    const estimate = estimateWithin(dating, event, placement, basis);
    if (!estimate) continue;
    // The note's day goes only to what was seen or done at the visit, or has that day in its own sentence.
    const isOwn =
      ground === "rules" ||
      (ground === "namesake" && beliefs[from!]!.basis === "stated") ||
      (from !== undefined && sentences[from] === sentences[event]);
    if (estimate.day === noteDay && estimate.precision === "day" && !atVisit && !isOwn) continue;
    const { day, precision, width } = estimate;
    const same = candidates.find((other) => other.day === day && other.precision === precision);
    if (same) same.supports.push({ ground, from, rank });
    else candidates.push({ day, precision, width, basis, supports: [{ ground, from, rank }] });
  }
  return candidates;
}

/** The days from which a note counts, around one event. */
interface Stay {
  today: Placement | undefined;
  /** The mention of a coming. */
  arrival: number | undefined;
  admission: Placement | undefined;
  operation: Placement | undefined;
}

function stayAround(story: Story, told: Told, event: number): Stay {
  const { dating } = story;
  const { admission, operation } = story.origins.get(event)!;
  const arrives = (index: number) => tellsOfComing(story, index) && told(index);
  const arrival = nearest(event, -1, NEAR.arrivals, arrives) ?? nearest(event, 1, NEAR.mentions, arrives);
  return {
    today: dating.noteDay === undefined ? undefined : placeWithin(oneDay(dating.noteDay)),
    arrival,
    admission: admission ?? told(arrival),
    operation,
  };
}

function storyOffers(story: Story, told: Told, event: number, { today, arrival, admission, operation }: Stay): Offer[] {
  const [previous, next] = [nearest(event, -1, NEAR.mentions, told), nearest(event, 1, NEAR.mentions, told)];
  const { latest } = clockAt(story, event);
  const days = today && admission?.precision === "day" ? today.first - admission.first : 0;
  const stay =
    days > 0 && days <= LONGEST_STAY ? placeWithin({ first: admission!.first, last: today!.last }) : undefined;
  return [
    [told(previous), "previous", previous],
    [told(next), "next", next],
    [told(arrival), "arrival", arrival],
    [latest === undefined ? undefined : (story.dating.mentions[latest] as FoundTime).placement, "clock", latest],
    [admission, "admission"],
    [operation, "operation"],
    [stay && { ...stay, precision: coarser(stay.precision, "week") }, "stay"],
  ];
}

function timeOffers({ dating, times }: Story, told: Told, event: number, stay: Stay): Offer[] {
  const here = firstWhere(times, (time) => time > event);
  const first = Math.max(0, here - NEAR.timesBefore);
  return times.slice(first, here + NEAR.timesAfter).flatMap((index, step): Offer[] => {
    const time = dating.mentions[index] as FoundTime;
    const rank = index < event ? here - first - step - 1 : first + step - here;
    if (time.placement && !time.length) return [[time.placement, "time", index, rank]];
    if (Math.abs(dating.sentences[index]! - dating.sentences[event]!) > NEAR.countedSentences) return [];
    if (time.length && dating.endings.get(event)?.stopped) return [];
    let origin = time.offset?.numbered ? stay.operation : undefined;
    if (time.offset?.from === "previousTime") origin = told(nearest(Math.min(index, event), -1, NEAR.mentions, told));
    origin ??= stay.admission;
    return [
      [countedFrom(stay.today, time, true), "fromToday", index, rank],
      [origin?.first === dating.noteDay ? undefined : countedFrom(origin, time, false), "fromStory", index, rank],
    ];
  });
}

function relativeOffers({ dating, namesakes }: Story, told: Told, event: number): Offer[] {
  const linked = dating.links[event]!.slice(0, NEAR.links).map(({ source, target }) =>
    source === event ? target : source,
  );
  return [
    ...linked.map((other): Offer => [told(other), "linked", other]),
    ...namesakes[event]!.filter(told).map((other, rank): Offer => [told(other), "namesake", other, rank]),
  ];
}

function placementOf({ day, width, precision }: Estimate): Placement {
  const half = Number.isFinite(width) ? width / 2 : 0;
  return { first: day - Math.floor(half), last: day + Math.ceil(half), likeliest: day, precision };
}

/** Where a duration starts, or an offset lies, if it is counted from here. Nothing that happened lies ahead of the note. */
function countedFrom(
  origin: Placement | undefined,
  { length, offset }: FoundTime,
  fromNote: boolean,
): Placement | undefined {
  if (!origin) return undefined;
  if (length) return shift(origin, { ...length, approximate: true }, -1)?.placement;
  if (offset!.side === 0) return fromNote ? undefined : origin;
  return shift(origin, offset!.length, fromNote ? -1 : offset!.side)?.placement;
}
