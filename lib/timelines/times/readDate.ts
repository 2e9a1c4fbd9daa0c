import type { DateOrder } from "../../language/languages.ts";
import type { Side, TimeGrammar } from "../../language/packs/timeGrammar.ts";
import { addMonths, calendarDate, type Days, isoWeek, mondayOf, twoDigits, weekdayOf } from "./calendar.ts";
import type { FoundTime, Placement, Precision } from "./foundTime.ts";
import { meaningOf, numberOf } from "./grammars.ts";
import type { Slots } from "./matchExpressions.ts";
import { daysOfValue, oneDay, placeWithin, valueAt } from "./timeValues.ts";

export interface DateSetting {
  grammar: TimeGrammar;
  dateOrder: DateOrder;
  /** The day from which a partial date is completed: the note's, or another date's in a range or a story. */
  reference: number | undefined;
  /** The side of the reference that the sentence suggests. */
  tense: Side;
  /** Whether that side is certain, as in a range or for a date of birth. */
  certain?: boolean;
}

export interface DateMeaning {
  value?: string | undefined;
  placement?: Placement | undefined;
  doubt?: FoundTime["doubt"];
}

/** With no note date to go by, years up to this one are taken for dates, and two digits for a year up to it. */
export const LAST_LIKELY_YEAR = 2039;

/** How much farther a date seems on each side of the reference, by tense. Notes tell of the past more than of plans. */
const STRETCH = { [-1]: { past: 1, future: 30 }, 0: { past: 1, future: 2.5 }, 1: { past: 12, future: 1 } };

const ROMAN_MONTHS = "i ii iii iv v vi vii viii ix x xi xii".split(" ");

export const isNearDate = ({ nearDay, weekday, weekend, unit, month, first }: Slots) =>
  Boolean(nearDay ?? weekend) || (Boolean(weekday ?? unit) && !month && !first);

export function readDate(slots: Slots, setting: DateSetting): DateMeaning {
  if (slots.nth) return readPartOfMonth(slots, setting);
  if (slots.weeksOn ?? slots.daysOn) return readWeeksOn(slots, setting);
  const { words } = setting.grammar;
  const meaning = isNearDate(slots) ? readNearDate(slots, setting) : readCalendarDate(slots, setting);
  const days = meaning.value === undefined ? undefined : daysOfValue(meaning.value);
  if (!days) return meaning;
  const placement = placeWithin(days);
  const edge = meaningOf(words.edges, slots.edge);
  if (edge && placement.likeliest !== undefined)
    placement.likeliest += edge * Math.floor(0.4 * (days.last - days.first));
  return { ...meaning, placement };
}

/** The first Monday of next month, the last week of April. */
function readPartOfMonth({ nth, weekday, stretch, ...month }: Slots, setting: DateSetting): DateMeaning {
  const { grammar } = setting;
  const whole = readDate(month, setting);
  if (!whole.placement) return whole;
  const { first, last, precision } = whole.placement;
  const days = meaningOf(grammar.words.stretches, stretch) ?? 7;
  const length = precision === "year" && days > 14 ? 183 : days;
  const isLast = meaningOf(grammar.words.sides, nth) === -1;
  const start = Math.min(isLast ? last - length + 1 : first + (numberOf(grammar, nth)! - 1) * length, last);
  if (!weekday) return { ...whole, placement: placeWithin({ first: start, last: Math.min(start + length - 1, last) }) };
  const day = start + ((meaningOf(grammar.words.weekdays, weekday)! - weekdayOf(start) + 7) % 7);
  return day > last ? { doubt: "impossible" } : onDay(day);
}

/** A week from Friday. French counts both ends, so "en huit" is one week on and "en quinze" two. */
function readWeeksOn({ weeksOn, daysOn, side, ...near }: Slots, setting: DateSetting): DateMeaning {
  const direction = meaningOf(setting.grammar.words.sides, side) ?? 1;
  const from = readDate(near, { ...setting, tense: direction });
  const weeks = Math.round(numberOf(setting.grammar, weeksOn ?? daysOn)! / (daysOn ? 7 : 1));
  return from.placement ? onDay(from.placement.first + 7 * weeks * direction) : from;
}

const onDay = (day: number): DateMeaning => ({ value: valueAt(day, "day"), placement: placeWithin(oneDay(day)) });

/** Yesterday, on Monday, last week. */
function readNearDate(slots: Slots, { grammar: { words }, reference, tense }: DateSetting): DateMeaning {
  if (reference === undefined) return { doubt: "noNoteDate" };
  const side = meaningOf(words.sides, slots.side);
  const nearDay = meaningOf(words.nearDays, slots.nearDay);
  if (nearDay !== undefined) return { value: valueAt(reference + nearDay, "day") };

  const direction = side || tense || -1;
  if (slots.weekend) {
    const lastWeek = direction < 0 && (weekdayOf(reference) < 6 || side === -1);
    return { value: `${isoWeek(lastWeek ? reference - 7 : reference)}-WE` };
  }
  const weekday = meaningOf(words.weekdays, slots.weekday);
  if (weekday !== undefined) {
    if (slots.unit) return { value: valueAt(mondayOf(reference) + 7 * side! + weekday - 1, "day") };
    const distance = (direction * (weekday - weekdayOf(reference)) + 7) % 7;
    return { value: valueAt(reference + direction * (distance || (side || tense ? 7 : 0)), "day") };
  }
  const unit = meaningOf(words.units, slots.unit)![0] as Precision;
  const steps = side ?? 0;
  const day = unit === "week" ? reference + 7 * steps : addMonths(reference, unit === "year" ? 12 * steps : steps);
  return { value: valueAt(day, unit) };
}

/** A date of the calendar, of which the year, or the year and month, may be left out. */
function readCalendarDate(slots: Slots, setting: DateSetting): DateMeaning {
  const { grammar, reference } = setting;
  if (slots.decade) return { value: (slots.decade.length === 2 ? `19${slots.decade}` : slots.decade).slice(0, 3) };
  const { month, day, doubt } = monthAndDay(slots, setting);
  const season = meaningOf(grammar.words.seasons, slots.season);
  const quarter = slots.quarter && `Q${numberOf(grammar, slots.quarter)}`;
  const inYear = [season, quarter, month, day]
    .flatMap((part) => (part === undefined ? [] : `-${typeof part === "number" ? twoDigits(part) : part}`))
    .join("");

  const side = meaningOf(grammar.words.sides, slots.side);
  const here = reference === undefined ? undefined : calendarDate(reference);
  const year = slots.year ? fullYear(slots.year, setting) : slots.unit && here ? here.year + side! : undefined;
  const dayAlone = day !== undefined && month === undefined;
  const leapYear = 2000;
  if (!daysOfValue(`${year ?? leapYear}${dayAlone ? "-01" : ""}${inYear}`)) return { doubt: "impossible" };
  if (year !== undefined && !dayAlone) return { value: year + inYear, doubt };
  if (reference === undefined) return { value: `XXXX${dayAlone ? "-XX" : ""}${inYear}`, doubt: "noNoteDate" };

  const candidates = [-1, 0, 1].map(
    (step) => (dayAlone ? valueAt(addMonths(reference, step), "month") : here!.year + step) + inYear,
  );
  const value = nearest(candidates, reference, side || setting.tense, Boolean(side) || setting.certain, Boolean(side));
  return value ? { value, doubt } : { doubt: "impossible" };
}

function monthAndDay(slots: Slots, { grammar, dateOrder }: DateSetting) {
  const holiday = meaningOf(grammar.words.holidays, slots.holiday);
  if (holiday) return { month: holiday[0], day: holiday[1] };
  if (!slots.first) {
    const roman = ROMAN_MONTHS.indexOf(slots.month ?? "") + 1;
    const month = meaningOf(grammar.words.months, slots.month) ?? (roman || numberOf(grammar, slots.month));
    return { month, day: numberOf(grammar, slots.day) };
  }
  const [first, second] = [Number(slots.first), Number(slots.second)];
  const [month, day] = dateOrder === "mdy" ? [first, second] : [second, first];
  return month > 12 && day <= 12 ? { month: day, day: month, doubt: "otherOrder" as const } : { month, day };
}

/** Two digits mean the latest such year that the sentence allows. */
function fullYear(digits: string, { reference, tense, certain }: DateSetting): number {
  if (digits.length === 4) return Number(digits);
  const ahead = tense > 0 ? 20 : certain ? 0 : 5;
  const latest = reference === undefined ? LAST_LIKELY_YEAR : calendarDate(reference).year + ahead;
  return latest - ((latest - Number(digits)) % 100);
}

/** "Last March" is never the March that holds the reference: `apart` rules that one out. */
function nearest(values: string[], reference: number, side: Side, certain: boolean | undefined, apart: boolean) {
  const stretch = STRETCH[side];
  const distance = ({ first, last }: Days) => {
    if (first > reference) return certain && side < 0 ? Infinity : (first - reference) * stretch.future;
    if (last < reference) return certain && side > 0 ? Infinity : (reference - last) * stretch.past;
    return apart ? Infinity : 0;
  };
  let best: { value?: string; distance: number } = { distance: Infinity };
  for (const value of values) {
    const days = daysOfValue(value);
    if (days && distance(days) < best.distance) best = { value, distance: distance(days) };
  }
  return best.value;
}
