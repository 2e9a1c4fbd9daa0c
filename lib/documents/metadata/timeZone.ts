import { InputError } from "../../errors.ts";
import type { Day } from "../../timelines/timeline.ts";
import type { Metadata } from "../document.ts";

const CLOCK = /(?<![\d:+-])(\d\d?)[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([AP])M)?(.*)/i;
/** The time in HL7's 20190304103000+0100. */
const COMPACT_CLOCK = /^\d{8}[T ]?(\d\d)(\d\d)(\d\d)?(?:\.\d+)?()(.*)/;
const ZONE = /^ ?(?=\S)(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?(?: \d{4})?$/i;

/** The moment that a timestamp on `day` names, in milliseconds since 1970. One with no zone is taken as UTC. */
export function momentOf(value: string, day: Day): { moment: number; zoned: boolean } {
  if (/^\d{13}$/.test(value)) return { moment: Number(value), zoned: true };
  const [, hour = 0, minute = 0, second = 0, half, rest = ""] = COMPACT_CLOCK.exec(value) ?? CLOCK.exec(value) ?? [];
  const [zone, sign, zoneHours = 0, zoneMinutes = 0] = ZONE.exec(rest) ?? [];
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === "P" ? 12 : 0) : Number(hour);
  const offset = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const seconds = (hours * 60 + Number(minute) - offset) * 60 + Number(second);
  return { moment: Date.parse(day) + seconds * 1000, zoned: zone !== undefined };
}

/** Undefined with no zone, and for midnight on the dot in UTC, which is how exports write a day that has no time. */
export function instantOf(value: string, day: Day): number | undefined {
  const { moment, zoned } = momentOf(value, day);
  return zoned && moment !== Date.parse(day) ? moment : undefined;
}

const calendars = new Map<string, Intl.DateTimeFormat>();

function calendarOf(timeZone: string): Intl.DateTimeFormat {
  const key = timeZone.toLowerCase();
  if (!calendars.has(key)) {
    calendars.set(key, new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" }));
  }
  return calendars.get(key)!;
}

export function checkedTimeZone(name: string): string {
  try {
    calendarOf(name);
    return name;
  } catch {
    throw new InputError("`time_zone` is not known: use a name such as America/New_York or Europe/Paris");
  }
}

/** Dates a note by the day that it was in its `timeZone`, which may come from another place than its timestamp. */
export function inTimeZone({ instant, ...metadata }: Metadata): Metadata {
  if (instant === undefined || !metadata.timeZone) return metadata;
  const [month, day, year] = calendarOf(metadata.timeZone).format(instant).split("/");
  return { ...metadata, createdAt: `${year}-${month}-${day}` };
}
