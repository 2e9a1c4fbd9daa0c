import type { AnalysedText, Token } from "../../../language/analysedText.ts";
import { PACKS } from "../../../language/languages.ts";
import type { StopKind, StopWords } from "../../../language/packs/timeGrammar.ts";
import { unaccented } from "../../../language/packs/wordLists.ts";
import type { Span } from "../../../language/text/layout.ts";
import type { EventMention, Mention } from "../../timeline.ts";
import { foldNote } from "../../times/foldText.ts";
import { indexAt, textBefore } from "../../times/surroundings.ts";

/** Words which say that something is over: "stopped", "on hold", "ex-". */
export interface Stop extends Span {
  kind: StopKind;
  /** The events that they speak of, in text order. */
  events: number[];
}

type Course = "drug" | "habit" | "therapy" | "condition";

/** An illness is not held, and a scan that was "completed" was only done. */
const ENDS: Record<StopKind, Course[]> = {
  stop: ["drug", "habit", "therapy", "condition"],
  hold: ["drug", "therapy"],
  abstain: ["drug", "habit", "therapy"],
  complete: ["drug", "therapy"],
  recover: ["condition"],
  former: ["habit"],
};

/** In tokens: from the words to their object, between two items of a list, and back to their subject. */
const NEAR = { object: 8, item: 6, subject: 25 };
const CLOSES_PHRASE = new Set(["ADP", "CCONJ", "SCONJ", "PUNCT", "AUX"]);

interface Search {
  analysed: AnalysedText;
  mentions: Mention[];
  words: StopWords;
  kind: StopKind;
}

/** Needs no links, so that models can take a stop as a feature. Mentions must be in text order. */
export function findStops(analysed: AnalysedText, mentions: Mention[]): Stop[] {
  const words = PACKS[analysed.language].time.stops;
  const { text, origins } = foldNote(analysed);
  const stops: Stop[] = [];
  for (const [kind, cue] of Object.entries(words.cues) as [StopKind, RegExp][]) {
    for (const match of text.matchAll(cue)) {
      const folded = { start: match.index, end: match.index + match[0].length };
      if (words.notYet.test(textBefore(text, folded))) continue;
      const span = { start: origins[folded.start]!, end: origins[folded.end]! };
      const search = { analysed, mentions, words, kind };
      const objects = objectsOf(search, span);
      const events = objects.length > 0 || words.needsObject.test(match[0]) ? objects : subjectsOf(search, span);
      if (events.length > 0) stops.push({ ...span, kind, events });
    }
  }
  return stops.sort((a, b) => a.start - b.start);
}

/** What kind of lasting thing an event is, if it is one. */
export function courseOf({ text, language }: AnalysedText, mention: Mention | undefined): Course | undefined {
  if (mention?.kind !== "event") return undefined;
  const { domain, start, end } = mention;
  if (domain === "drug" || domain === "habit" || domain === "condition") return domain;
  return PACKS[language].time.stops.therapy.test(unaccented(text.slice(start, end).toLowerCase()))
    ? "therapy"
    : undefined;
}

function canEnd({ analysed, mentions, kind }: Search, index: number): boolean {
  const course = courseOf(analysed, mentions[index]);
  return course !== undefined && ENDS[kind].includes(course);
}

/** The tokens from one offset to another, unless they are many or lie in two sentences. */
export function tokensBetween({ tokens }: AnalysedText, from: number, to: number, most: number): Token[] | undefined {
  const [first, end] = [indexAt(tokens, from), indexAt(tokens, to)];
  const oneSentence = tokens[indexAt(tokens, from - 1)]?.sentence === tokens[end]?.sentence;
  return oneSentence && end - first <= most ? tokens.slice(first, end) : undefined;
}

function objectsOf(search: Search, cue: Span): number[] {
  const { analysed, mentions, words } = search;
  for (let index = indexAt(mentions, cue.end); index < mentions.length; index++) {
    const gap = tokensBetween(analysed, cue.end, Math.max(cue.end, mentions[index]!.start), NEAR.object);
    const closes = ({ tag, lower, form }: Token) =>
      !words.beforeObject.test(lower) &&
      (CLOSES_PHRASE.has(tag) || (tag === "VERB" && form !== "gerund" && form !== "participle"));
    if (!gap || gap.some(closes)) break;
    if (canEnd(search, index)) return listFrom(search, index, 1);
  }
  return [];
}

/** What was named before: "Lasix was held", "smoked for years but quit", or in the last sentence: "Quit in 1985." */
function subjectsOf(search: Search, cue: Span): number[] {
  const { analysed, mentions, kind, words } = search;
  const { tokens } = analysed;
  const { sentence } = tokens[indexAt(tokens, cue.start)]!;
  if (words.otherObject.test(unaccented(analysed.text.slice(cue.end, cue.end + 20).toLowerCase()))) return [];
  const last = indexAt(mentions, cue.start) - 1;
  for (let index = last; index >= Math.max(0, last - NEAR.subject); index--) {
    const mention = mentions[index]!;
    if (!canEnd(search, index)) continue;
    const gap = tokensBetween(analysed, mention.end, cue.start, NEAR.subject);
    if (!gap) {
      const justBefore = tokens[indexAt(tokens, mention.start)]!.sentence === sentence - 1;
      return justBefore && courseOf(analysed, mention) === "habit" ? [index] : [];
    }
    // In "Lasix for edema was stopped", the edema is not what stopped.
    const isSubject = tokens[indexAt(tokens, (mention as EventMention).phrase.start) - 1]?.tag !== "ADP";
    const adjoins = gap.every(({ tag }) => tag === "AUX" || tag === "ADV");
    if (kind === "stop" && courseOf(analysed, mention) === "condition" && !(adjoins && isSubject)) continue;
    return listFrom(search, index, -1).reverse();
  }
  return [];
}

/** An event and the further items of its list. Backwards, commas count only after an "and": "A, B and C were held". */
function listFrom(search: Search, first: number, step: 1 | -1): number[] {
  const { analysed, mentions } = search;
  const items = [first];
  let commas = step > 0;
  for (let index = first + step; mentions[index] && items.length < NEAR.subject; index += step) {
    const mention = mentions[index]!;
    if (mention.kind === "time" && mention.class === "SET") continue;
    // What was "completed" is the whole regimen: "radiation with 2 cycles of cisplatin, completed in June".
    const isRegimen = search.kind === "complete" && step < 0;
    if (isRegimen && mention.kind === "event" && !mention.domain) continue;
    if (!canEnd(search, index)) break;
    const [left, right] = [items.at(-1)!, index].sort((a, b) => a - b).map((item) => mentions[item] as EventMention);
    const gap = tokensBetween(
      analysed,
      left!.end,
      Math.max(left!.end, right!.phrase.start),
      NEAR.item + 4 * Number(isRegimen),
    );
    if (!gap || (!isRegimen && gap.some(({ tag }) => ["VERB", "AUX", "ADP", "SCONJ", "ADV"].includes(tag)))) break;
    commas ||= gap.some(({ tag, text }) => tag === "CCONJ" || text === "+" || text === "/");
    const next = analysed.tokens[indexAt(analysed.tokens, right!.end)];
    const hasOwnVerb = step > 0 && (next?.tag === "VERB" || next?.tag === "AUX");
    if (hasOwnVerb || gap.some(({ text }) => text === ";" || (text === "," && !commas))) break;
    items.push(index);
  }
  return items;
}
