import type { TimeCues } from "../../language/timeGrammar.ts";
import type { Expression } from "./matchExpressions.ts";
import { textAfter, textBefore } from "./surroundings.ts";

/** With no note date to go by, years up to this one are taken for dates, and two digits for a year up to it. */
export const LAST_LIKELY_YEAR = 2039;

/** Tells "on 5/10" and "CABG 1998" from "pain 5/10" and "CK 1998". */
export function isDate(expression: Expression, folded: string, cues: TimeCues, noteYear: number | undefined): boolean {
  const { first, second, month, year } = expression.slots;
  const [before, after] = [textBefore(folded, expression), textAfter(folded, expression)];
  if (cues.measured.test(after)) return false;
  if (first && second) {
    const [low, high] = [Math.min(Number(first), Number(second)), Math.max(Number(first), Number(second))];
    if (low < 1 || (!year && (low > 12 || high > 31))) return false;
  }
  const sure = cues.surelyDate.test(before);
  const likely = cues.likelyDate.test(before);
  const measurement = cues.measurement.test(before);
  const padded = /\b0\d/.test(folded.slice(expression.start, expression.end));

  if (first && year) {
    // Three numbers are a date unless they read as a row of scores or doses: Apgar 8/9/10, taper 40-30-20.
    if (Math.min(Number(first), Number(second)) > 12 || Math.max(Number(first), Number(second)) > 31) return sure;
    return sure || padded || likely || !measurement;
  }
  if (first) {
    const opensEntry = /(?:^|\n|[.:*-] )$/.test(before) && /^ ?[:-] /.test(after);
    const inRange = /^ ?- ?\d\d?\/\d/.test(after) || /\d\/\d\d?(?: ?- ?| [a-z]{1,7} )$/.test(before);
    const fraction = Number(first) < Number(second) && Number(second) <= 4 && !padded;
    if (sure) return !fraction || /^[.,;:)]|^$/.test(after);
    if (/\d\/\d\d?\/\d+ ?- ?$/.test(before)) return true;
    if (measurement || fraction) return false;
    return padded || likely || opensEntry || (inRange && !/^(?:5|10)$/.test(second!));
  }
  if (year!.length === 2) {
    const round = Number(year) % 5 === 0 || year === "52";
    return sure || likely ? !measurement || !round : Number(year) > 31 && !measurement && !round;
  }
  if (Number(year) > (noteYear ?? LAST_LIKELY_YEAR) + 30) return false;
  if (month) return sure || padded || likely || !measurement;
  if (sure || likely) return !(measurement && Number(year) % 100 === 0 && !cues.yearFollows.test(before));
  return (
    !measurement &&
    Number(year) % 100 !== 0 &&
    Number(year) <= (noteYear ?? LAST_LIKELY_YEAR) &&
    !cues.valueFollows.test(before)
  );
}
