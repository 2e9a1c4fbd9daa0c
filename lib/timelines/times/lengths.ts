import type { Side, TimeGrammar, Unit } from "../../language/packs/timeGrammar.ts";
import { addMonths, isWritable, weekdayOf } from "./calendar.ts";
import type { Length, Placement, Precision } from "./foundTime.ts";
import { meaningOf, numberOf } from "./grammars.ts";
import type { Slots } from "./matchExpressions.ts";
import { coarser, daysOfValue, placeWithin, valueAt } from "./timeValues.ts";

const UNITS: Record<Unit, { days: number; designator: string; precision: Precision }> = {
  second: { days: 1 / 86_400, designator: "S", precision: "day" },
  minute: { days: 1 / 1440, designator: "M", precision: "day" },
  hour: { days: 1 / 24, designator: "H", precision: "day" },
  day: { days: 1, designator: "D", precision: "day" },
  week: { days: 7, designator: "W", precision: "week" },
  month: { days: 365.25 / 12, designator: "M", precision: "month" },
  year: { days: 365.25, designator: "Y", precision: "year" },
};

/** The amount that the slots spell, with its TimeML value if it is one number. */
export function readLength(slots: Slots, grammar: TimeGrammar): { length: Length; value: string | undefined } {
  const [unit, multiple] = meaningOf(grammar.words.units, slots.unit ?? slots.units) ?? ["day", 1];
  const loose = meaningOf(grammar.words.looseCounts, slots.count);

  const count = (numberOf(grammar, slots.count) ?? 1) + (slots.half ? 0.5 : 0);
  const [least, most] = loose ?? (slots.units ? [2, Infinity] : [count, numberOf(grammar, slots.upTo) ?? count]);
  const length: Length = {
    unit,
    least: Math.min(least, most) * multiple,
    most: Math.max(least, most) * multiple,
    approximate: Boolean(slots.about ?? loose),
    beyond: slots.more ? 1 : slots.less ? -1 : 0,
  };
  if (least !== most) return { length, value: undefined };

  const value = periodValue(length.least, unit);
  const extra = numberOf(grammar, slots.extraCount);
  if (extra === undefined) return { length, value };
  const [extraUnit] = meaningOf(grammar.words.units, slots.extraUnit) ?? ["minute"];
  const total = Math.round((length.least * UNITS[unit].days) / UNITS[extraUnit].days) + extra;
  return { length: { ...length, unit: extraUnit, least: total, most: total }, value: periodValue(total, extraUnit) };
}

const isWeek = ({ first, last }: Placement) => last - first === 6 && weekdayOf(first) === 1;

export function periodValue(count: number, unit: Unit): string {
  return `P${UNITS[unit].days < 1 ? "T" : ""}${count}${UNITS[unit].designator}`;
}

function addUnits(day: number, count: number, unit: Unit): number {
  const months = unit === "year" ? count * 12 : unit === "month" ? count : Number.NaN;
  if (Number.isInteger(months)) return addMonths(day, months);
  return day + Math.sign(count) * Math.round(Math.abs(count) * UNITS[unit].days - 1e-9);
}

/**
 * The time that lies a length before or after another. Months and years give a month and a year as value, and at least
 * those as bounds. An approximate length keeps its value, but its bounds are as wide as its unit.
 */
export function shift(
  from: Placement,
  length: Length,
  side: Side,
): { value?: string; placement: Placement } | undefined {
  const { unit, least, most, approximate } = length;
  if (most === Infinity) return undefined;
  const { days, precision: unitPrecision } = UNITS[unit];
  const [back, forth] = side < 0 ? [-most, -least] : [side * least, side * most];
  const loose = approximate || (least !== most && days > 7);
  const slack = loose && days >= 1 ? Math.max(1, Math.floor(days / 2)) : 0;
  const bounds = { first: addUnits(from.first, back, unit) - slack, last: addUnits(from.last, forth, unit) + slack };
  // With the hour unknown, six hours later may or may not be tomorrow.
  if (days < 1 && side < 0) bounds.first = from.first + Math.floor(back * days + 1 / 48);
  if (days < 1 && side > 0) bounds.last = from.last + Math.ceil(forth * days - 1 / 48);
  if (!isWritable({ first: bounds.first - 366, last: bounds.last + 366 })) return undefined;

  const precision = coarser(from.precision, unitPrecision);
  if (least !== most || from.likeliest === undefined) {
    const placement = placeWithin(bounds);
    return { placement: { ...placement, precision: coarser(placement.precision, precision) } };
  }
  const likeliest = addUnits(from.likeliest, back, unit);
  const value = valueAt(likeliest, precision === "week" && !isWeek(from) ? "day" : precision);
  const named = daysOfValue(value)!;
  let [first, last] = [Math.min(bounds.first, named.first), Math.max(bounds.last, named.last)];
  if (length.beyond > 0) [first, last] = side < 0 ? [-Infinity, last] : [first, Infinity];
  if (length.beyond < 0) [first, last] = side < 0 ? [first, from.last] : [from.first, last];
  return { value, placement: { first, last, likeliest, precision } };
}
