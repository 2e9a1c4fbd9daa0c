import type { AnalysedText } from "../../language/analysedText.ts";
import { PACKS } from "../../language/languages.ts";
import { unaccented } from "../../language/packs/wordLists.ts";
import type { FoundTime } from "../times/foundTime.ts";
import type { RelatedEvent } from "./dating.ts";
import { tokensBetween } from "./ends/findStops.ts";

type Mentions = (RelatedEvent | FoundTime)[];

const NEAR = { mentions: 6, tokens: 30, ownTime: 4, characters: 60 };

/**
 * For each event, a later date of its sentence that belongs to a neighbour. In "tonsillectomy as a child and
 * thyroidectomy in 2011" the first has a time of its own. In "status post CABG, seen on May 2" the date is the visit's.
 */
export function foreignTimes(analysed: AnalysedText, mentions: Mentions): Map<number, number> {
  const foreign = new Map<number, number>();
  mentions.forEach((event, index) => {
    if (event.kind !== "event") return;
    const later = mentions.slice(index + 1, index + 1 + NEAR.mentions);
    const place = later.findIndex((time) => time.kind === "time" && time.placement?.likeliest !== undefined);
    if (place < 1 || !tokensBetween(analysed, event.end, later[place]!.start, NEAR.tokens)) return;
    const between = later.slice(0, place);
    if (hasVagueTime(analysed, event, between) || precedesVisit(analysed, event, between))
      foreign.set(index, index + 1 + place);
  });
  return foreign;
}

function hasVagueTime(analysed: AnalysedText, event: RelatedEvent, [own, ...others]: Mentions): boolean {
  if (own?.kind !== "time" || own.class !== "DATE" || own.offset || own.value) return false;
  const gap = tokensBetween(analysed, Math.min(event.phrase.end, own.start), own.start, NEAR.ownTime);
  const adjoins = gap?.every(({ tag, text }) => tag !== "CCONJ" && text !== ",") ?? false;
  return adjoins && others.some(({ kind }) => kind === "event");
}

function precedesVisit({ text, language }: AnalysedText, event: RelatedEvent, between: Mentions): boolean {
  const { cues } = PACKS[language].time;
  const plain = (start: number, end: number) => unaccented(text.slice(Math.max(0, start), end).toLowerCase());
  const isVisit = ({ start, end }: Mentions[number]) =>
    [cues.visit, cues.admission, cues.discharge].some((cue) => cue.test(plain(start, end)));
  return between.some(isVisit) && cues.earlier.test(plain(event.start - NEAR.characters, event.start));
}
