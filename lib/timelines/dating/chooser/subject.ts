import { countBelow, firstWhere } from "../../../collections.ts";
import { hashText, mix } from "../../../learning/hash.ts";
import { band } from "../../relations/noteView.ts";
import { type Dating, type RelatedEvent, topicOf } from "../dating.ts";
import {
  type Belief,
  type Beliefs,
  type Clock,
  clockAt,
  dayOf,
  nearest,
  type Story,
  tellsOfComing,
  WHOLE_NOTE,
} from "./story.ts";
import { TRAITS as T } from "./templates.ts";

/** An event, as every candidate for it sees it. All but `event` and `clock` are hashes. */
export interface Subject {
  event: number;
  /** Its DocTimeRel. */
  relation: number;
  /** That and its domain. */
  sort: number;
  topic: number;
  clock: Clock;
  /** Traits with so few values that they can be crossed with each ground. */
  broad: number[];
  narrow: number[];
}

const NEAR_WORDS = 6;
const NEAR_MENTIONS = 30;
const AGE_DAYS = [0, 3, 14, 60, 400];

export const hash = (text: string | undefined) => hashText(text ?? "");

function trait(template: number, a: number, b?: number, c?: number, d?: number): number {
  let id = mix(template, a);
  if (b !== undefined) id = mix(id, b);
  if (c !== undefined) id = mix(id, c);
  return d === undefined ? id : mix(id, d);
}

export function subjectOf(story: Story, beliefs: Beliefs, event: number): Subject {
  const { dating, view, facts } = story;
  const { text, tokens, sentences, sections } = dating.analysed;
  const { docTimeRel, domain, concept } = dating.mentions[event] as RelatedEvent;
  const { head, clause, conjunct, marker, word, kind, sentence } = view.sites[event]!;
  const { firstToken, section } = sentences[sentence]!;
  const [relation, topic] = [hash(docTimeRel), hash(topicOf(dating, event))];
  const sort = mix(relation, hash(domain));
  const presence = Math.round(6 * (story.presence.get(event) ?? 0));
  const share = (part: number) => Math.floor(5 * story.presentShares.get(part)!);
  const clock = clockAt(story, event);
  const clockAge = ageOf(dating, dayOf(story, clock.latest));
  const headingOf = (index: number) => {
    const { start, end } = sections[index]?.heading ?? { start: 0, end: 0 };
    return hash(text.slice(start, end).toLowerCase());
  };
  const tellsOfStay = Number(dating.isDischargeSummary || story.hasCourse);
  const lastFact = facts[firstWhere(facts, (fact) => fact >= event) - 1] ?? -1;
  /** How near an earlier or later mention stands: in another section, in this one, on this line or in this sentence. */
  const nearness = (other = -1) => {
    const there = other < 0 ? undefined : view.sites[other]?.sentence;
    if (there === undefined || sentences[there]!.section !== section) return 0;
    return there === sentence ? 3 : view.lineOf[there] === view.lineOf[sentence] ? 2 : 1;
  };
  const datesAround = mix(nearness(clock.before), Number(nearness(clock.after) === 3));
  const arrival = nearest(event, -1, NEAR_MENTIONS, (other) => tellsOfComing(story, other));
  const verdicts = story.namesakes[event]!.map((other) => verdict(beliefs[other]) + (other < event ? 0 : 8));

  const broad = [
    trait(T.sort, sort),
    trait(T.presence, presence),
    trait(T.datesInNote, relation, Math.min(band(story.ticks.length), 8)),
    trait(T.noteShare, relation, share(WHOLE_NOTE)),
    trait(T.topic, relation, topic),
    trait(T.kind, relation, kind),
    trait(T.circumstances, relation, Number(story.histories[event]), tellsOfStay, Number(dating.endings.has(event))),
    trait(T.tense, relation, view.tense[clause]!),
    trait(T.marker, view.role[marker ? head : clause]!, marker),
    trait(T.datesAround, relation, datesAround),
    trait(T.arrivalNamed, relation, nearness(arrival)),
    trait(T.verbRole, relation, view.role[clause]!),
  ];
  const narrow = [
    trait(T.sortInSection, sort, topic),
    trait(T.sectionShare, relation, share(section)),
    trait(T.tenseAndClock, relation, hash(tokens[clause]!.form), clockAge),
    trait(T.topicAndShare, relation, topic, share(WHOLE_NOTE)),
    trait(T.topicAndClock, relation, topic, clockAge),
    trait(T.firstHeading, relation, headingOf(0)),
    trait(T.presenceOfDomain, presence, hash(domain)),
    trait(T.word, word),
    trait(T.concept, hash(concept?.id)),
    trait(T.verb, view.word[clause]!),
    trait(T.governor, marker, view.word[tokens[conjunct]!.head] ?? 0),
    trait(T.heading, relation, headingOf(section)),
    trait(T.firstWord, relation, view.word[firstToken]!),
    trait(T.wordBefore, view.word[head - 1] ?? 0),
    trait(T.wordAfter, view.word[head + 1] ?? 0),
    trait(T.syntax, sort, view.relation[conjunct]!),
    trait(T.lastFact, relation, verdict(beliefs[lastFact]), nearness(lastFact)),
    trait(T.lastFactOfDomain, hash(domain), verdict(beliefs[lastFact]), Number(nearness(lastFact) > 0)),
    trait(T.datesAroundDomain, hash(domain), datesAround),
    trait(T.courseAndTopic, relation, topic, Number(story.hasCourse), Number(dating.isDischargeSummary)),
    trait(T.namesakes, relation, bitsOf(verdicts)),
  ];
  for (let token = Math.max(firstToken, head - NEAR_WORDS); token < head; token++) {
    narrow.push(trait(T.nearWord, view.role[token] || view.word[token]!));
  }
  return { event, relation, sort, topic, clock, broad, narrow };
}

/** A set of small numbers as one. */
export const bitsOf = (members: number[]) => members.reduce((bits, member) => bits | (1 << member), 0);

/** How long before the note a day lies, in bands. With no note date, every day is long past. */
export function ageOf({ noteDay = Infinity }: Dating, day: number | undefined): number {
  return day === undefined ? -2 : countBelow(AGE_DAYS, noteDay - day);
}

/** How surely an event is dated, and on what, from 0 to 6. */
export function verdict(belief: Belief | undefined): number {
  if (!belief) return 0;
  const { basis, probability } = belief;
  if (basis === "document") return 1;
  if (probability === undefined) return basis === "stated" ? 2 : 3;
  return 4 + [0.6, 0.85].filter((level) => probability >= level).length;
}
