import type { AnalysedText } from "../../language/analysedText.ts";
import type { DateOrder } from "../../language/languages.ts";
import type { Side, TimeGrammar } from "../../language/packs/timeGrammar.ts";
import type { TimeClass } from "../timeline.ts";
import type { FoldedText } from "./foldText.ts";
import type { FoundTime, Offset } from "./foundTime.ts";
import { meaningOf, numberOf } from "./grammars.ts";
import { periodValue, readLength, shift } from "./lengths.ts";
import type { Expression, Slots } from "./matchExpressions.ts";
import { tenseAt, textAfter, textBefore } from "./surroundings.ts";
import { oneDay, placeWithin, valueAt } from "./timeValues.ts";

export interface NoteSetting {
  analysed: AnalysedText;
  folded: FoldedText;
  grammar: TimeGrammar;
  dateOrder: DateOrder;
  noteDay: number | undefined;
}

/** What an expression means. */
export type TimeMeaning = { class: TimeClass } & {
  [Key in Exclude<keyof FoundTime, "kind" | "start" | "end" | "class" | "period">]?: FoundTime[Key] | undefined;
};

export function tenseOf(expression: Expression, { folded, analysed, grammar }: NoteSetting): Side {
  return tenseAt(expression, folded, analysed, grammar.cues);
}

export function opensLine({ start }: Expression, { analysed, folded: { origins } }: NoteSetting): boolean {
  return start === 0 || analysed.text.slice(origins[start - 1], origins[start]).includes("\n");
}

/** Two years ago, in three weeks. */
export function readShift({ slots }: Expression, { grammar, noteDay }: NoteSetting): TimeMeaning {
  const { length } = readLength(slots, grammar);
  if (noteDay === undefined) return { class: "DATE", doubt: "noNoteDate" };
  const side = meaningOf(grammar.words.sides, slots.side) ?? 1;
  return { class: "DATE", ...shift(placeWithin(oneDay(noteDay)), length, side) };
}

export function readOffset(expression: Expression, setting: NoteSetting): TimeMeaning {
  const { grammar, folded } = setting;
  const { slots } = expression;
  const numbered = expression.form === "dayCount";
  const { length } = readLength(slots, grammar);
  const counted = slots.count !== undefined;
  const side = meaningOf(grammar.words.sides, slots.side) ?? (counted ? 1 : 0);
  const offset: Offset = {
    length,
    side,
    from: originOf(slots) ?? (numbered ? "course" : "previousTime"),
    numbered,
    status:
      counted &&
      side > 0 &&
      (opensLine(expression, setting) || grammar.cues.status.test(textBefore(folded.text, expression))),
    dayPart: meaningOf(grammar.words.dayParts, slots.dayPart),
  };
  return { class: offset.dayPart || ["hour", "minute", "second"].includes(length.unit) ? "TIME" : "DATE", offset };
}

function originOf(slots: Slots): Offset["from"] | undefined {
  return (["surgery", "admission", "named"] as const).find((origin) => slots[origin] !== undefined);
}

export function readDuration(expression: Expression, setting: NoteSetting): TimeMeaning {
  const { grammar, folded, noteDay } = setting;
  const { cues } = grammar;
  const { length, value } = readLength(expression.slots, grammar);
  const [before, after] = [textBefore(folded.text, expression), textAfter(folded.text, expression)];
  const side = cues.partOf.test(after) ? undefined : meaningOf(grammar.words.sides, expression.slots.side);
  const lasting = cues.lasting.test(before) || folded.text[expression.start] === "x";
  const soFar =
    side !== 1 && (cues.soFarBefore.test(before) || cues.soFarAfter.test(after) || (lasting && side === -1));
  const tense = side === -1 ? 0 : tenseOf(expression, setting) || (cues.dosing.test(before) ? 1 : 0);
  const measures = soFar ? "soFar" : lasting && side !== 1 ? "whole" : undefined;
  const meaning: TimeMeaning = { class: "DURATION", value, length, measures, tense };
  // "Over the next two days" runs from the note only when it is not part of a story.
  if (!side || soFar || (side > 0 && tense < 0)) return meaning;
  if (noteDay === undefined) return { ...meaning, doubt: "noNoteDate" };
  const far = shift(placeWithin(oneDay(noteDay)), length, side)?.placement;
  if (!far) return meaning;
  const days = side < 0 ? { first: far.first, last: noteDay } : { first: noteDay, last: far.last };
  return { ...meaning, placement: placeWithin(days) };
}

export function readFrequency({ slots }: Expression, { grammar }: NoteSetting): TimeMeaning {
  const rate = meaningOf(grammar.words.rates, slots.rate);
  if (rate) return { class: "SET", value: rate.replace("1", String(numberOf(grammar, slots.count) ?? 1)) };
  if (slots.weekday ?? slots.weekend) return { class: "SET", value: "P1W" };
  const unit = meaningOf(grammar.words.units, slots.unit);
  if (!unit) return { class: "SET" };
  return { class: "SET", value: slots.count ? readLength(slots, grammar).value : periodValue(unit[1], unit[0]) };
}

/** It has no period, since a drug that is "currently" taken was not started on the note's day. */
export function readPresent(_: Expression, { noteDay }: NoteSetting): TimeMeaning {
  return { class: "DATE", value: noteDay === undefined ? undefined : valueAt(noteDay, "day") };
}
