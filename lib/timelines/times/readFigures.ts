import type { DateOrder } from "../../language/languages.ts";
import { calendarDate } from "./calendar.ts";
import type { Expression } from "./matchExpressions.ts";
import { LAST_LIKELY_YEAR } from "./readDate.ts";
import type { NoteSetting } from "./readExpressions.ts";
import { textBefore } from "./surroundings.ts";

/** "In 02/17" names a month and a year, where "on 02/17" names a day. */
export function withMonthAndYear(expression: Expression, { grammar, folded, noteDay }: NoteSetting): Expression {
  const { first, second, year } = expression.slots;
  if (!first || year || second!.length < 2 || Number(first) > 12) return expression;
  const noteYear = noteDay === undefined ? LAST_LIKELY_YEAR : calendarDate(noteDay).year;
  const yearsBack = (noteYear - Number(second)) % 100;
  const namesMonth =
    (yearsBack < 60 || yearsBack === 99) && grammar.cues.monthFollows.test(textBefore(folded.text, expression));
  return namesMonth ? { ...expression, slots: { month: first, year: second! } } : expression;
}

/** A writer keeps to one order, so 25/03/2021 shows how to read 02/04/2021. Dates in both orders show nothing. */
export function orderShown(expressions: Expression[], { grammar, folded }: NoteSetting): DateOrder | undefined {
  const orders = new Set<DateOrder>();
  for (const expression of expressions) {
    const [first, second] = [Number(expression.slots.first), Number(expression.slots.second)];
    if (!(Math.min(first, second) <= 12 && Math.max(first, second) > 12)) continue;
    if (expression.slots.year || grammar.cues.surelyDate.test(textBefore(folded.text, expression))) {
      orders.add(first > 12 ? "dmy" : "mdy");
    }
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}
