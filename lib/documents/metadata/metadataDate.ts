import { InputError } from "../../errors.ts";
import type { DateOrder } from "../../language/languages.ts";
import { DEFAULT_LANGUAGE, inAnyLanguage } from "../../language/languages.ts";
import type { Day } from "../../timelines/timeline.ts";
import { dayNumber, formatDay, isRealDate } from "../../timelines/times/calendar.ts";
import { readDay } from "../../timelines/times/readDay.ts";

const AT = inAnyLanguage(({ documents }) => documents.at);
const TIME = String.raw`(?:(?:T|[,:_]? ?(?:${AT} )?)(?<=\D)\d{1,2}[:h.]\d.{0,40}|T\d{4,6}.{0,16}|Z|[+-]\d\d:\d\d)?`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)${TIME}$`);
const YEAR_LAST = new RegExp(String.raw`^(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)${TIME}$`);
/** HL7's 20190304 and 20190304103000+0100. */
const COMPACT = /^((?:19|2\d)\d\d)(\d\d)(\d\d)(?:[T ]?(?:\d\d:?){2,3}(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?)?$/;

/** Oracle's 04-MAR-19 and SAS's 04MAR2019:10:30:00; 2019-Mar-04; Java's Mon Mar 04 10:30:00 CET 2019. */
const MACHINE_FORMS = [
  /^(?<day>\d\d?)[-/ ]?(?<month>\p{L}{3,9})\.?[-/ ]?(?<year>\d{4}|\d\d)(?!\d)/u,
  /^(?<year>\d{4})[-/ ](?<month>\p{L}{3,9})[-/ ](?<day>\d\d?)(?!\d)/u,
  /^\w{3} (?<month>\w{3}) +(?<day>\d\d?) [\d:]{8} (?:\S+ )?(?<year>\d{4})$/,
];

const EXCEL_EPOCH = dayNumber(1899, 12, 30);
const DAY_MS = 86_400_000;
const ORDER_WORDS = { mdy: "month first", dmy: "day first" };

/** A timestamp gives the day as it is written. Only a stated `time_zone` moves it: see timeZone.ts. */
export function metadataDate(value: string, order: DateOrder | undefined): Day {
  const readings = numericReadings(value);
  const day = readings ? choose(readings, order) : unambiguousDay(value);
  if (!day) throw new InputError("`created_at` is not a whole date that exists: write it as YYYY-MM-DD");
  return day;
}

/** Undefined if it cannot be read. A year of two digits is the last such year before the note. */
export function birthDay(value: string, order: DateOrder | undefined, noteDay: Day | undefined): Day | undefined {
  // Milliseconds since 1970 are fewer, or negative, for a birth.
  if (/^-?\d{9,13}$/.test(value) && Number(value) % DAY_MS === 0)
    return formatDay(dayNumber(1970, 1, 1) + Number(value) / DAY_MS);
  const day = readableDay(value, order);
  if (!day || /\d{4}/.test(value)) return day;
  if (!noteDay) return undefined;
  const century = Number(noteDay.slice(0, 2)) - (day.slice(2) > noteDay.slice(2) ? 1 : 0);
  return readableDay(century + day.slice(2), order);
}

export function readableDay(value: string, order: DateOrder | undefined): Day | undefined {
  try {
    return metadataDate(value, order);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The order in which alone a date makes sense, as 25/03/2019 does day first. */
export function orderShownBy(value: string): DateOrder | undefined {
  const { mdy, dmy } = numericReadings(value) ?? {};
  if (mdy && !dmy) return "mdy";
  return dmy && !mdy ? "dmy" : undefined;
}

export function excelDay(serial: number): Day {
  return formatDay(EXCEL_EPOCH + Math.floor(serial));
}

type Readings = Record<DateOrder, Day | undefined>;

function numericReadings(value: string): Readings | undefined {
  const [, first, second, year] = YEAR_LAST.exec(value)?.map(Number) ?? [];
  if (year === undefined) return undefined;
  return { mdy: calendarDay(fullYear(year), first!, second!), dmy: calendarDay(fullYear(year), second!, first!) };
}

function choose({ mdy, dmy }: Readings, order: DateOrder | undefined): Day | undefined {
  if (mdy === dmy) return mdy;
  if (order) {
    const day = { mdy, dmy }[order];
    if (day) return day;
    throw new InputError(
      `\`created_at\` is no date when read ${ORDER_WORDS[order]}: state the right \`date_order\` (mdy or dmy)`,
    );
  }
  if (!mdy || !dmy) return mdy ?? dmy;
  throw new InputError(
    "`created_at` could be day first or month first: state `date_order` (dmy or mdy), or write it as YYYY-MM-DD",
  );
}

function unambiguousDay(value: string): Day | undefined {
  const [, year, month, day] = (YEAR_FIRST.exec(value) ?? COMPACT.exec(value))?.map(Number) ?? [];
  if (year !== undefined) return calendarDay(year, month!, day!);
  // An Excel date that lost its format, from 1982 to 2064. Smaller numbers could be SAS dates, which count from 1960.
  if (/^[3-5]\d{4}([.,]\d+)?$/.test(value)) return excelDay(Number.parseInt(value, 10));
  // Milliseconds since 1970, as pandas writes dates in JSON.
  if (/^\d{13}$/.test(value)) return new Date(Number(value)).toISOString().slice(0, 10);
  return value.length <= 80 ? dayWithMonthName(value) : undefined;
}

function dayWithMonthName(value: string): Day | undefined {
  const { day, month, year } = MACHINE_FORMS.map((form) => form.exec(value)?.groups).find(Boolean) ?? {};
  const spelled = year ? `${day} ${month} ${year.length > 2 ? year : fullYear(Number(year))}` : value;
  const [mdy, dmy] = [readDay(spelled, DEFAULT_LANGUAGE, "mdy"), readDay(spelled, DEFAULT_LANGUAGE, "dmy")];
  return mdy === dmy ? mdy : undefined;
}

function fullYear(year: number): number {
  return year < 100 ? year + (year < 50 ? 2000 : 1900) : year;
}

function calendarDay(year: number, month: number, day: number): Day | undefined {
  // Databases put 1753, 1899, 2999 or 9999 where a date is unknown. MIMIC shifts its dates into later centuries.
  const plausible = year >= 1900 && year < 2999;
  return plausible && isRealDate(year, month, day) ? formatDay(dayNumber(year, month, day)) : undefined;
}
