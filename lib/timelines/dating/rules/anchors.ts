import { firstWhere } from "../../../collections.ts";
import type { Token } from "../../../language/analysedText.ts";
import { PACKS } from "../../../language/languages.ts";
import { unaccented } from "../../../language/packs/wordLists.ts";
import { remembering, rememberingFor } from "../../../terminology/remembering.ts";
import { phraseKey } from "../../occurrences/searchTerms.ts";
import type { FoundTime, Length, Offset, Placement } from "../../times/foundTime.ts";
import { indexAt } from "../../times/surroundings.ts";
import { oneDay, placeWithin } from "../../times/timeValues.ts";
import { type Dating, neighbours, startPlacement, wordOf } from "../dating.ts";
import { countedFromDischarge } from "./discharge.ts";

/** What an offset counts from. */
export interface Anchor {
  /** Unknown when the note does not date it. */
  placement: Placement | undefined;
  /** The word that names it right after the offset, and the event at that word. */
  word?: Token | undefined;
  event?: number | undefined;
  /** Day 1 of a stay or a treatment is its first day, but day 1 after surgery is the next. */
  firstDayIsOne?: boolean;
}

/** Where the note names things to count from: indexes of tokens, in text order, by stem or by kind of event. */
export type Namings = (key: string) => number[];

export const [SURGERY, ADMISSION, VISIT, STAY] = ["<surgery>", "<admission>", "<visit>", "<stay>"];
/** How far to look: words after an offset, namings of one thing, and sentences and mentions back to the time that "later" means. */
const NEAR = { words: 6, namings: 8, sentences: 4, mentions: 60 };

const PAST_TOPICS = new Set(["past-history", "family-history"]);

const plain = (token: Token) => unaccented(token.lower);

const kindByCues = rememberingFor((cues: Dating["cues"], word) => {
  if (cues.surgery.test(word) || cues.anySurgery.test(word)) return SURGERY;
  if (cues.admission.test(word)) return ADMISSION;
  return cues.visit.test(word) ? VISIT : cues.discharge.test(word) ? STAY : null;
});

const kindOf = ({ cues }: Dating, word: string) => kindByCues(cues, word) ?? undefined;

/** Brings a verb and its noun together: diagnosed and diagnosis, infused and infusion. */
export const stemOf = remembering((word) =>
  phraseKey(word)
    .replace(/(?<=.{4})(?:ation|ion|ing|ed)$/, "")
    .replace(/(?<=.{4})s$/, ""),
);

/** Many notes count from nothing, so the index is built on first use. */
export function lazyNamings(dating: Dating): Namings {
  let index: Map<string, number[]> | undefined;
  return (key) => {
    index ??= indexNamings(dating);
    return index.get(key) ?? [];
  };
}

function indexNamings(dating: Dating): Map<string, number[]> {
  const { sections, sentences } = dating.analysed;
  const namings = new Map<string, number[]>();
  const add = (key: string, index: number) => namings.get(key)?.push(index) ?? namings.set(key, [index]);
  dating.analysed.tokens.forEach((token, index) => {
    const mention = dating.mentions[indexAt(dating.mentions, token.start)];
    const inMention = mention !== undefined && mention.start < token.end;
    if (inMention && mention.kind === "time" && mention.offset?.numbered) add(STAY, index);
    if (token.text.length < 3) return;
    if (inMention && (mention.kind === "time" || mention.polarity === "NEG" || mention.subject === "OTHER")) return;
    const kind = kindOf(dating, plain(token));
    // "Surgery" and "POD 3" do not mean an operation from the list of past ones.
    const topic = sections[sentences[token.sentence]!.section]?.topic ?? "";
    if (kind && !PAST_TOPICS.has(topic)) add(kind, index);
    if (kind || inMention) add(stemOf(token.lower), index);
  });
  return namings;
}

export function findAnchor(dating: Dating, namings: Namings, time: number, { from, length, side }: Offset): Anchor {
  const { mentions, analysed, cues } = dating;
  const { countsFromOne } = PACKS[analysed.language].time;
  const here = indexAt(analysed.tokens, mentions[time]!.start);
  const latest = (key: string) => placeNaming(dating, namings(key), here, time);
  if (from === "previousTime") {
    const placement = previousTime(dating, time);
    // "Two days later" goes on from an event of the story, which a mere year before it is unlikely to be.
    const inMonths = side === 0 || length.unit === "month" || length.unit === "year";
    const widest = inMonths ? Infinity : length.unit === "week" || side > 0 ? 31 : 7;
    return { placement: placement && placement.last - placement.first <= widest ? placement : undefined };
  }
  if (from === "admission")
    return {
      placement: side < 0 ? arrival(dating, namings, time) : placeLandmark(dating, namings, ADMISSION, time),
      firstDayIsOne: true,
    };

  const next = mentions[time + 1];
  if (from === "named" && next?.kind === "time" && next.placement && next.start - mentions[time]!.end < 5) {
    return { placement: next.placement };
  }
  const named = namedAfter(dating, time);
  if (from !== "named") {
    const anchor = named && (from === "course" || kindOf(dating, plain(named.word)) === SURGERY) ? named : {};
    const surgery = operation(dating, namings, time, length.unit) ?? countedFromDischarge(dating, "surgery");
    if (from === "surgery" || surgery?.precision === "day") return { ...anchor, placement: surgery };
    const admission = placeLandmark(dating, namings, ADMISSION, time);
    const placement = [admission, previousTime(dating, time)].find((start) => start?.precision === "day");
    return { ...anchor, placement, firstDayIsOne: countsFromOne };
  }
  if (!named) return { placement: undefined };

  const word = plain(named.word);
  const kind = kindOf(dating, word);
  // "Surgery" stands for the last operation, but "the colectomy" only for a colectomy, or for plain "surgery".
  const ownName = kind === undefined || cues.surgery.test(word);
  const leadsToArrival = (kind === VISIT || kind === ADMISSION) && (mentions[time] as FoundTime).offset!.side <= 0;
  const placement =
    latest(ownName ? stemOf(word) : kind) ?? (leadsToArrival ? arrival(dating, namings, time) : undefined);
  const link = analysed.tokens[indexAt(analysed.tokens, mentions[time]!.end)];
  return {
    ...named,
    placement,
    firstDayIsOne: kind === ADMISSION || (cues.dayOf.test(link?.lower ?? "") && kind !== SURGERY),
  };
}

/** An operation further back than this is not that of the present stay. */
const LONGEST_STAY = 120;

/** The operation that "POD 2" counts from. One from an earlier stay, or known only by its year, is not it. */
function operation(dating: Dating, namings: Namings, time: number, unit: Length["unit"]): Placement | undefined {
  const { analysed, mentions, noteDay, cues } = dating;
  const here = indexAt(analysed.tokens, mentions[time]!.start);
  if (unit === "month" || unit === "year") return placeNaming(dating, namings(SURGERY), here, time);
  const admissions = namings(ADMISSION);
  const admitted = admissions[firstWhere(admissions, (index) => index >= here) - 1] ?? -1;
  const sectionOf = (token: number) => analysed.sentences[analysed.tokens[token]!.sentence]!.section;
  return placeNaming(dating, namings(SURGERY), here, time, (token, { precision, last }) => {
    const isRecent = noteDay !== undefined && noteDay - last <= LONGEST_STAY;
    const inStory = token > admitted && sectionOf(token) === sectionOf(here);
    const isHeader =
      cues.anySurgery.test(plain(analysed.tokens[token]!)) &&
      !PAST_TOPICS.has(analysed.sections[sectionOf(token)]?.topic ?? "") &&
      sectionOf(token) < 1;
    return precision !== "year" && (isRecent || inStory || isHeader);
  });
}

/** The day on which the patient came. A note that tells of no discharge and numbers no days was written then. */
export function arrival(dating: Dating, namings: Namings, time: number): Placement | undefined {
  const { analysed, mentions, noteDay } = dating;
  const here = indexAt(analysed.tokens, mentions[time]!.start);
  const told = placeNaming(dating, namings(ADMISSION), here, time);
  if (told?.precision === "day") return told;
  return noteDay === undefined || namings(STAY).length > 0 ? undefined : placeWithin(oneDay(noteDay));
}

/** The date of the admission or the operation that a mention is told against. */
export function placeLandmark(dating: Dating, namings: Namings, kind: string, index: number): Placement | undefined {
  if (kind === SURGERY) return operation(dating, namings, index, "day") ?? countedFromDischarge(dating, "surgery");
  const here = indexAt(dating.analysed.tokens, dating.mentions[index]!.start);
  return placeNaming(dating, namings(ADMISSION), here, index) ?? countedFromDischarge(dating, "admission");
}

/** What the word for an event names, if it is something that days are counted from. */
export function landmarkOf(dating: Dating, index: number): string | undefined {
  return dating.mentions[index]!.kind === "event" ? kindOf(dating, wordOf(dating, index)) : undefined;
}

/** Whether an event is the patient's coming: presented, admitted, seen. */
export function isArrival(dating: Dating, index: number): boolean {
  const kind = landmarkOf(dating, index);
  return kind === VISIT || kind === ADMISSION;
}

/** The first event, or word for one, in the few words after a time. */
function namedAfter(dating: Dating, time: number): { word: Token; event: number | undefined } | undefined {
  const { analysed, mentions, sentences } = dating;
  const first = indexAt(analysed.tokens, mentions[time]!.end);
  const next = mentions[time + 1];
  for (const word of analysed.tokens.slice(first, first + NEAR.words)) {
    if (
      word.sentence !== sentences[time] ||
      /^[,;:]$/.test(word.text) ||
      (word.tag === "PRON" && word.relation === "nsubj")
    )
      break;
    const event = next?.kind === "event" && next.start < word.end ? time + 1 : undefined;
    if (event !== undefined || kindOf(dating, plain(word))) return { word, event };
  }
  return undefined;
}

/**
 * The date of the thing last named before a token, else first named after it. An undated naming is passed over only
 * for the same thing again: an undated colectomy does not take the date of an old appendectomy.
 */
function placeNaming(
  dating: Dating,
  namings: number[],
  here: number,
  time: number,
  fits = (_token: number, _placement: Placement) => true,
): Placement | undefined {
  if (namings.length === 0) return undefined;
  const { tokens } = dating.analysed;
  const low = firstWhere(namings, (index) => index >= here);
  const earlier = namings.slice(Math.max(0, low - NEAR.namings), low).reverse();
  const later = namings.slice(low, low + NEAR.namings);
  const sameSentence = later.filter((index) => tokens[index]!.sentence === dating.sentences[time]);
  let operation: Token | undefined;
  for (const index of [...sameSentence, ...earlier, ...later.slice(sameSentence.length)]) {
    const word = tokens[index]!;
    if (dating.cues.surgery.test(plain(word))) {
      operation ??= word;
      if (word.sentence !== operation.sentence && stemOf(word.lower) !== stemOf(operation.lower)) continue;
    }
    const placement = placeWord(dating, word, time);
    if (placement && fits(index, placement)) return placement;
  }
  return undefined;
}

/** The start of the event at a word or, failing that, a date that stands right by it: "Date of surgery: 5/10/21". */
function placeWord(dating: Dating, word: Token, asking: number): Placement | undefined {
  const { mentions, analysed } = dating;
  const index = indexAt(mentions, word.start);
  const isEvent = mentions[index] !== undefined && mentions[index].start < word.end;
  const start = isEvent ? startPlacement(dating, index) : undefined;
  if (start && Number.isFinite(start.last - start.first)) return start;
  if (isEvent && dating.sentences[asking] === word.sentence && index > asking) {
    const own = mentions[index + 1];
    return own?.kind === "time" && own.start - word.end < 6 ? own.placement : undefined;
  }
  const next = mentions[index + Number(isEvent)];
  const adjoining =
    next?.kind === "time" && !/[.;,]/.test(analysed.text.slice(word.end, next.start)) && next.start - word.end < 25;
  if (adjoining && !next.length && !next.birth && next.placement) return next.placement;
  const time = isEvent && neighbours(dating, index).find((other) => other !== asking && isPoint(dating, other));
  return typeof time === "number" ? (mentions[time] as FoundTime).placement : undefined;
}

export function isPoint({ mentions }: Dating, index: number): boolean {
  const mention = mentions[index]!;
  return mention.kind === "time" && mention.placement !== undefined && mention.class !== "DURATION" && !mention.birth;
}

/** The last time told of in the paragraph, unless the story has since moved on to one that is not placed. */
function previousTime(dating: Dating, from: number): Placement | undefined {
  const { mentions, sentences, analysed } = dating;
  const paragraph = analysed.sentences[sentences[from]!]?.paragraph;
  for (let index = from - 1; index >= Math.max(0, from - NEAR.mentions); index--) {
    const mention = mentions[index]!;
    if (sentences[from]! - sentences[index]! > NEAR.sentences) break;
    if (analysed.sentences[sentences[index]!]?.paragraph !== paragraph) break;
    if (mention.kind === "time" && (mention.offset || isPoint(dating, index))) return mention.placement;
  }
  return undefined;
}
