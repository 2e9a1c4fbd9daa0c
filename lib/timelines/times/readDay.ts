import type { DateOrder, Language } from "../../language/languages.ts";
import { PACKS } from "../../language/languages.ts";
import type { Day } from "../timeline.ts";
import { foldText } from "./foldText.ts";
import { matchExpressions } from "./matchExpressions.ts";
import { readDate } from "./readDate.ts";

const LONGEST_DATE = 60;

/** The whole date that a field or a header line starts with, in the words of any language that we read. */
export function readDay(
  text: string,
  language: Language,
  dateOrder: DateOrder = PACKS[language].dateOrder,
): Day | undefined {
  const folded = foldText(text.trimStart().slice(0, LONGEST_DATE)).text;
  for (const { time: grammar } of Object.values(PACKS)) {
    const [date] = matchExpressions(folded, grammar, ({ slots }) => Boolean(slots.year && (slots.day ?? slots.first)));
    // Up to two words may come first: "le mardi", "Tue,".
    if (!date || !/^(?:[a-z]{2,9}[.,]* ){0,2}$/.test(folded.slice(0, date.start))) continue;
    const { value, placement } = readDate(date.slots, { grammar, dateOrder, reference: undefined, tense: 0 });
    if (placement) return value;
  }
  return undefined;
}
