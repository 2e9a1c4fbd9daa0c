import type { AnalysedText } from "../../../language/analysedText.ts";
import { PACKS } from "../../../language/languages.ts";
import { unaccented } from "../../../language/packs/wordLists.ts";
import type { Link } from "../../timeline.ts";
import type { FoundTime } from "../../times/foundTime.ts";
import { indexAt } from "../../times/surroundings.ts";
import type { Ending, RelatedEvent } from "../dating.ts";
import { courseOf, findStops, type Stop, tokensBetween } from "./findStops.ts";

type Mentions = (RelatedEvent | FoundTime)[];

/** In tokens, from the words of a stop to their time. */
const NEAR = 14;

/** How the note tells of each event's end: by a stop, by "until", or by the far end of a range. */
export function findEndings(analysed: AnalysedText, mentions: Mentions, links: Link[]): Map<number, Ending> {
  const endings = new Map<number, Ending>();
  for (const { source, type, target } of links) {
    const [event, time] = type === "CONTAINS" ? [target, source] : [source, target];
    if (!lasts(analysed, mentions[event]!) || !isDate(mentions[time]) || type === "BEFORE") continue;
    // "Well until May, when he fell" tells of a start.
    const isUntil = event < time && follows(analysed, mentions[time], "until");
    if (isUntil || opensRange(analysed, mentions, time - 1)) endings.set(event, { time, stopped: false });
  }
  mentions.forEach((time, index) => {
    if (!isDate(time) || !follows(analysed, time, "until")) return;
    for (const event of takenUntil(analysed, mentions, index)) endings.set(event, { time: index, stopped: false });
  });
  for (const stop of findStops(analysed, mentions)) {
    const time = timeOfStop(analysed, mentions, stop);
    const word = mentions[indexAt(mentions, stop.start)];
    const isPast = word?.kind === "event" && word.start < stop.end && word.docTimeRel === "BEFORE";
    const today = time === undefined && !isPast && isOrder(analysed, stop);
    for (const event of stop.events) {
      endings.set(event, { time: time ?? endings.get(event)?.time, stopped: true, today });
    }
  }
  return endings;
}

const isDate = (mention: Mentions[number] | undefined): mention is FoundTime =>
  mention?.kind === "time" && (mention.class === "DATE" || mention.class === "TIME") && !mention.birth;

function follows({ text, language }: AnalysedText, { start }: Mentions[number], cue: "until" | "since"): boolean {
  const before = unaccented(text.slice(Math.max(0, start - 20), start).toLowerCase()).replace("’", "'");
  return PACKS[language].time.cues[cue].test(before);
}

/** The drugs, habits and therapies that stand right before "until". */
function takenUntil(analysed: AnalysedText, mentions: Mentions, time: number): number[] {
  const events: number[] = [];
  for (let index = time - 1; index >= 0; index--) {
    const mention = mentions[index]!;
    const gap = tokensBetween(analysed, mention.end, mentions[time]!.start, NEAR);
    if (!gap || gap.some(({ tag, text }) => tag === "VERB" || text === "," || text === ";")) break;
    if (mention.kind === "time") continue;
    if ((courseOf(analysed, mention) ?? "condition") === "condition") break;
    events.push(index);
  }
  return events;
}

export function lasts(analysed: AnalysedText, mention: Mentions[number]): boolean {
  return mention.kind === "event" && (mention.domain === "visit" || courseOf(analysed, mention) !== undefined);
}

export function opensRange({ text, language }: AnalysedText, mentions: Mentions, time: number): boolean {
  const [from, to] = [mentions[time], mentions[time + 1]];
  if (!isDate(from) || !isDate(to) || to.class !== "DATE" || to.start - from.end > 16) return false;
  const gap = unaccented(text.slice(from.end, to.start).toLowerCase()).replace("–", "-");
  return PACKS[language].time.cues.range.test(gap);
}

/** "Discontinue Elidel" and "nous arrêtons le Ditropan" stop it at the visit; "is on hold" does not say when. */
function isOrder({ text, language }: AnalysedText, { start, end }: Stop): boolean {
  return PACKS[language].time.stops.order.test(unaccented(text.slice(start, end).toLowerCase()));
}

/** The first time after the words in their clause, else a date that opens it. */
function timeOfStop(analysed: AnalysedText, mentions: Mentions, stop: Stop): number | undefined {
  const isOtherFact = (index: number) =>
    mentions[index]!.kind === "event" && (mentions[index] as RelatedEvent).domain && !stop.events.includes(index);
  const first = indexAt(mentions, stop.end);
  const from = Math.max(stop.end, mentions[stop.events.at(-1)!]!.end);
  for (let index = first; index < mentions.length && !isOtherFact(index); index++) {
    const time = mentions[index]!;
    const gap = time.start <= from ? [] : tokensBetween(analysed, from, time.start, NEAR);
    if (!gap || gap.some(({ tag, text }) => tag === "VERB" || tag === "CCONJ" || text === ";")) break;
    if (time.kind === "event" || stop.kind === "former") continue;
    // "Off digoxin for six days" says when; "completed ten days of it" does not.
    const countsBack = time.measures === "soFar" || (time.measures === "whole" && stop.kind === "abstain");
    if (countsBack || (isDate(time) && (time.placement || time.offset))) return index;
  }

  const opening = Math.min(indexAt(mentions, stop.start), stop.events[0]!) - 1;
  const time = mentions[opening];
  if (!isDate(time) || follows(analysed, time, "since") || stop.kind === "former") return undefined;
  const gap = tokensBetween(analysed, time.end, Math.min(stop.start, mentions[stop.events[0]!]!.start), NEAR / 2);
  return gap?.every(({ tag }) => tag !== "CCONJ" && tag !== "VERB") && (time.placement || time.offset)
    ? opening
    : undefined;
}
