import { firstWhere, groupBy } from "../../../collections.ts";
import { NO_CLUSTERS } from "../../../language/syntax/wordClusters.ts";
import type { AnalysedNote } from "../../assertions/findReaches.ts";
import { happened } from "../../assertions/happened.ts";
import { type NoteView, viewNote } from "../../relations/noteView.ts";
import type { Note } from "../../timeline.ts";
import type { FoundTime, Placement } from "../../times/foundTime.ts";
import { type Dating, type Estimate, type RelatedEvent, startPlacement, topicOf, wordOf } from "../dating.ts";
import {
  ADMISSION,
  isPoint,
  landmarkOf,
  lazyNamings,
  placeLandmark,
  SURGERY,
  stemOf,
  VISIT,
} from "../rules/anchors.ts";
import { isHistory } from "../rules/estimates.ts";

/** A date that an event is thought to have, for now. */
export interface Belief extends Estimate {
  /** Unknown for what only the rules have dated. */
  probability?: number;
}

/** By mention. */
export type Beliefs = (Belief | undefined)[];

/** What the chooser reads beside the rules' work. */
export interface Evidence {
  note: Note;
  analysed: AnalysedNote;
  /** How clearly the model of DocTimeRel puts each event at the visit, from -1 to 1. */
  presence: Map<number, number>;
}

/** A note, as the chooser of dates reads it. Arrays are by mention. */
export interface Story {
  dating: Dating;
  view: NoteView;
  /** For each fact, the admission and the operation that the rules would count from. */
  origins: Map<number, { admission: Placement | undefined; operation: Placement | undefined }>;
  /** The facts that happened, which are the events to choose for. */
  facts: number[];
  /** The times that could tell of a start. */
  times: number[];
  /** Those that move the story's clock: past dates, outside the lists of history. */
  ticks: number[];
  /** The events that tell of a coming, an admission or an operation. */
  landmarks: (string | undefined)[];
  /** The events that may be the same thing told again: those with the same concept, or the same word. */
  namesakes: number[][];
  histories: boolean[];
  /** Whether a section tells of the course of a stay. */
  hasCourse: boolean;
  presence: Evidence["presence"];
  /** By section, and for the `WHOLE_NOTE`, the share of events that are at the visit. */
  presentShares: Map<number, number>;
  /** The times that tell of an end. */
  endTimes: Set<number | undefined>;
  /** What the rules propose. */
  proposals: Beliefs;
}

export const WHOLE_NOTE = -2;

const ASIDES = new Set(["past-history", "family-history", "social-history", "medications", "allergies"]);

/** So many mentions of one thing on each side are looked at. */
const NEAR_NAMESAKES = 4;

export function readStory(dating: Dating, { note, analysed, presence }: Evidence): Story {
  const { mentions } = dating;
  const indexes = [...mentions.keys()];
  const events = indexes.filter((index) => mentions[index]!.kind === "event");
  const actual = events.filter((index) => happened(mentions[index] as RelatedEvent));
  const sectionOf = (index: number) => analysed.sentences[dating.sentences[index]!]?.section ?? -1;
  const isPresent = (index: number) => (mentions[index] as RelatedEvent).docTimeRel === "OVERLAP";
  const namesakes = mentions.map((): number[] => []);
  const byConcept = groupBy(actual, (index) => (mentions[index] as RelatedEvent).concept?.id ?? index);
  const byWord = groupBy(actual, (index) => stemOf(wordOf(dating, index)));
  for (const group of [...byConcept.values(), ...byWord.values()]) {
    group.forEach((event, place) => {
      const near = group.slice(Math.max(1, place - NEAR_NAMESAKES), place + NEAR_NAMESAKES + 1);
      namesakes[event] = [...new Set([...namesakes[event]!, group[0]!, ...near])]
        .filter((other) => other !== event)
        .sort((a, b) => a - b);
    });
  }
  const facts = actual.filter((index) => (mentions[index] as RelatedEvent).domain);
  const namings = lazyNamings(dating);
  const originsOf = (fact: number) => ({
    admission: placeLandmark(dating, namings, ADMISSION, fact),
    operation: placeLandmark(dating, namings, SURGERY, fact),
  });
  return {
    dating,
    view: viewNote(analysed, note, mentions, NO_CLUSTERS),
    origins: new Map(facts.map((fact) => [fact, originsOf(fact)])),
    facts,
    times: indexes.filter((index) => {
      const time = mentions[index]!;
      return time.kind === "time" && !time.birth && Boolean(time.placement ?? time.length ?? time.offset);
    }),
    ticks: indexes.filter((index) => {
      const { placement } = mentions[index] as FoundTime;
      const isPast =
        isPoint(dating, index) && placement!.first < (dating.noteDay ?? Infinity) && placement!.likeliest !== undefined;
      return isPast && !ASIDES.has(topicOf(dating, index));
    }),
    landmarks: indexes.map((index) => landmarkOf(dating, index)),
    namesakes,
    histories: indexes.map((index) => isHistory(dating, index)),
    presence,
    presentShares: new Map(
      [...groupBy(events, sectionOf), [WHOLE_NOTE, events] as const].map(([section, group]) => [
        section,
        group.filter(isPresent).length / group.length,
      ]),
    ),
    hasCourse: analysed.sections.some(({ topic }) => topic === "course"),
    endTimes: new Set([...dating.endings.values()].map(({ time }) => time)),
    proposals: indexes.map((index) => {
      const start = mentions[index]!.kind === "event" ? startPlacement(dating, index) : undefined;
      if (!start) return undefined;
      const { basis = "inferred", width = start.last - start.first } = dating.estimates[index] ?? {};
      return { day: start.likeliest!, precision: start.precision, width, basis };
    }),
  };
}

/** The dates of the story on each side of an event, and the latest of those just before it. */
export interface Clock {
  before: number | undefined;
  after: number | undefined;
  latest: number | undefined;
}

const NEAR_TICKS = 8;

export const dayOf = ({ dating }: Story, tick: number | undefined) =>
  tick === undefined ? undefined : (dating.mentions[tick] as FoundTime).placement!.likeliest!;

export function clockAt(story: Story, event: number): Clock {
  const place = firstWhere(story.ticks, (tick) => tick > event);
  const told = story.ticks.slice(Math.max(0, place - NEAR_TICKS), place);
  let latest = told[0];
  for (const tick of told) if (dayOf(story, tick)! >= dayOf(story, latest)!) latest = tick;
  return { before: told.at(-1), after: story.ticks[place], latest };
}

export const tellsOfComing = ({ landmarks }: Story, index: number) =>
  landmarks[index] === VISIT || landmarks[index] === ADMISSION;

/** The first mention on one side, within reach, that passes. */
export function nearest(
  from: number,
  step: 1 | -1,
  reach: number,
  passes: (index: number) => unknown,
): number | undefined {
  for (let index = from + step; Math.abs(index - from) <= reach && index >= 0; index += step)
    if (passes(index)) return index;
  return undefined;
}
