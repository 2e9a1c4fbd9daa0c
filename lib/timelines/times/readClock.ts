import type { TimeGrammar } from "../../language/packs/timeGrammar.ts";
import { twoDigits } from "./calendar.ts";
import { meaningOf, numberOf } from "./grammars.ts";
import type { Slots } from "./matchExpressions.ts";

/** The end of a TimeML value for a time of day ("T18:20", "TMO"), if the slots hold a possible one. */
export function readClock(slots: Slots, grammar: TimeGrammar): string | undefined {
  const dayPart = meaningOf(grammar.words.dayParts, slots.meridiem ?? slots.dayPart);
  if (slots.hour === undefined) return dayPart && `T${dayPart}`;
  const named = meaningOf(grammar.words.hours, slots.hour);
  let hour = named ?? numberOf(grammar, slots.hour)!;
  const minute = Number(slots.minute ?? 0);
  if (!Number.isInteger(hour) || hour > 23 || minute > 59) return undefined;
  if (dayPart && named === undefined && hour <= 12) {
    const beforeNoon = dayPart === "MO" || (dayPart === "NI" && hour % 12 < 6);
    hour = (hour % 12) + (beforeNoon ? 0 : 12);
  }
  return `T${twoDigits(hour)}:${twoDigits(minute)}`;
}
