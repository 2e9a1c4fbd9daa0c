/**
 * How a language writes time. Patterns are regular expressions over folded text: lower case, no accents, plain
 * apostrophes and hyphens, and one space for any white space but a paragraph break, which is "\n". A match begins and
 * ends at a word's edge, and the leftmost, longest one wins. Named groups are the `Slot`s that carry its meaning.
 */
export interface TimeGrammar {
  patterns: Record<Form, string[]>;
  words: TimeWords;
  cues: TimeCues;
  stops: StopWords;
  /** Whether a bare "day 1" is the first day of a course, and not the day after. */
  countsFromOne: boolean;
}

export type Form =
  | "date" // 3 March 2020, last week, Monday
  | "bareDate" // 5/10, 2010: a date only where no measurement is meant
  | "clock" // 6:20 pm, in the evening
  | "shift" // two years ago
  | "futureShift" // in two weeks, unless the sentence is in the past
  | "offset" // three weeks after, the next day, at that time
  | "dayCount" // POD 3, J3
  | "duration"
  | "frequency"
  | "present" // currently
  | "undated" // recently, at the age of 12
  | "someWhile" // for a while
  | "quantifier" // three times
  | "perioperative";

export type Slot =
  | "year"
  | "month"
  | "day"
  | "first" // of two numbers that are day and month in either order
  | "second"
  | "decade"
  | "season"
  | "quarter"
  | "holiday"
  | "weekday"
  | "weekend"
  | "nth" // the first Monday, or the last week, of a month
  | "stretch" // the week of "the last week of April"
  | "weeksOn" // a week from Friday
  | "daysOn" // jeudi en huit
  | "nearDay" // yesterday
  | "side" // last, this, next
  | "edge" // early, mid, late
  | "hour"
  | "minute"
  | "meridiem"
  | "dayPart"
  | "about"
  | "more" // more than
  | "less"
  | "count"
  | "upTo"
  | "half"
  | "unit"
  | "extraCount" // the 3 days of "30 weeks and 3 days"
  | "extraUnit"
  | "units" // "for months": a plural with no count
  | "rate" // daily
  | "named" // marks an offset whose event is named next; being empty, it is made optional with "|", not "?"
  | "surgery" // marks a count from surgery
  | "admission"; // marks a count from admission

export type Unit = "second" | "minute" | "hour" | "day" | "week" | "month" | "year";
export type Season = "SP" | "SU" | "FA" | "WI";
export type DayPart = "MO" | "AF" | "EV" | "NI";
/** Back in time, at the reference, or forward. */
export type Side = -1 | 0 | 1;

/** Meanings by spelling. A key lists its spellings, folded and separated by "|". */
export type WordTable<Meaning> = Record<string, Meaning>;

export interface TimeWords {
  /** Cardinals and ordinals. The words of a compound are added up. */
  numbers: WordTable<number>;
  /** The least and the most that a loose count can mean. */
  looseCounts: WordTable<[number, number]>;
  /** A unit, and how many of it the word means. */
  units: WordTable<[Unit, number]>;
  months: WordTable<number>;
  weekdays: WordTable<number>;
  seasons: WordTable<Season>;
  holidays: WordTable<[month: number, day: number]>;
  /** The days in a part of a month. */
  stretches: WordTable<number>;
  nearDays: WordTable<number>;
  sides: WordTable<Side>;
  edges: WordTable<Side>;
  dayParts: WordTable<DayPart>;
  hours: WordTable<number>;
  /** The TimeML period of a frequency in one word. */
  rates: WordTable<string>;
}

/** Tests on the folded text around an expression. Those on what precedes it end in `$`; those on what follows begin with `^`. */
export interface TimeCues {
  /** The whole gap between a day and its time of day, in either order. */
  dayAndClock: RegExp;
  /** The whole gap between the two dates of a range, and of a list. */
  range: RegExp;
  list: RegExp;
  /** Precedes a date, and never a measurement. */
  surelyDate: RegExp;
  /** Precedes a date more often than not. */
  likelyDate: RegExp;
  /** Precedes a month, and never a day: "in 02/17" is February 2017. */
  monthFollows: RegExp;
  /** The whole gap between a year and a date in it: "in 2016, on March 3". */
  withinYear: RegExp;
  /** Precedes, or follows, a date or a year that is part of a name: a street, a ward, a car. */
  nameBefore: RegExp;
  nameAfter: RegExp;
  /** Precedes a year even where a measurement is being told of, and a number that is never a year. */
  yearFollows: RegExp;
  valueFollows: RegExp;
  /** Precedes a score, a test result or an identifier, within a few words. */
  measurement: RegExp;
  /** Follows a dose, a size or a score. */
  measured: RegExp;
  /** Precedes the start of something that goes on. */
  since: RegExp;
  /** Precedes an end. */
  until: RegExp;
  birth: RegExp;
  /** Opens a list of things past: "a history of". Tested on the start of an event's sentence. */
  history: RegExp;
  /** Precedes an event that is only recalled: "status post". */
  earlier: RegExp;
  /** Precedes the time that an event takes. */
  lasting: RegExp;
  /** Precedes, or follows, the time that an event has lasted so far. */
  soFarBefore: RegExp;
  soFarAfter: RegExp;
  /** Follows a duration that lies within something else: "the last two days of her stay". */
  partOf: RegExp;
  /** Precedes a count that tells where the patient is today: "she is now POD 3". */
  status: RegExp;
  /** Global. Words that put their clause in the future or in the past, whatever the tagger made of them. */
  future: RegExp;
  past: RegExp;
  /** The auxiliary that makes a past tense of a participle. */
  perfect: RegExp;
  /** Suggests a plan where no verb says otherwise. */
  plan: RegExp;
  /** Precedes the length of a course that is being prescribed. */
  dosing: RegExp;
  /** A word that tells of another event's start: "developed". */
  onset: RegExp;
  /** A preposition that may lead from such a word to what begins. */
  onsetOf: RegExp;
  /** A word that puts the events on its two sides at different times. Tested on lower case with accents. */
  otherTime: RegExp;
  /** Joins a numbered day to what it is a day of. */
  dayOf: RegExp;
  /** Single words that name the events from which days are counted. */
  surgery: RegExp;
  anySurgery: RegExp;
  admission: RegExp;
  visit: RegExp;
  discharge: RegExp;
  /** A single word that tells of the patient's going home. */
  leaving: RegExp;
}

export type StopKind =
  | "stop" // discontinued
  | "hold"
  | "abstain" // off, quit: a state, so that a length of time counts back to the stop
  | "complete"
  | "recover" // resolved
  | "former"; // ex-smoker

/** How a language says that something is over. All are tests on folded text. */
export interface StopWords {
  /** Global. */
  cues: Record<StopKind, RegExp>;
  /** Precedes a stop that is denied, wished for or planned. */
  notYet: RegExp;
  /** The cues that speak only of what follows them, and those that stop something at the visit. */
  needsObject: RegExp;
  order: RegExp;
  /** A word that may stand between a cue and its object. */
  beforeObject: RegExp;
  /** Follows a cue that speaks of something else: "quit his job", "held in place". */
  otherObject: RegExp;
  /** A word for a treatment that lasts, though it is no drug. */
  therapy: RegExp;
}

/** A pattern for every spelling in the tables, longest first. */
export function anyOf(...tables: WordTable<unknown>[]): string {
  const spellings = tables.flatMap((table) => Object.keys(table).flatMap((key) => key.split("|")));
  return `(?:${spellings
    .sort((a, b) => b.length - a.length)
    .join("|")
    .replaceAll(".", "\\.")})`;
}

/** Numbers the entries of a list from `first`. */
export function numbered(first: number, spellings: string): WordTable<number> {
  return Object.fromEntries(spellings.split(/,\s*/).map((key, index) => [key, first + index]));
}

/** Looks behind for one of these words and a space, which stay outside the expression. */
export function after(words: string): string {
  return `(?<=\\b(?:${words}) )`;
}

export function notAfter(words: string): string {
  return `(?<!\\b(?:${words}) )`;
}

export function notBefore(words: string): string {
  return `(?![ -](?:${words})\\b)`;
}

/** De-identified records are shifted as far as the 23rd century. */
const CENTURY = "(?:19|2[0-2])";
export const YEAR = `(?<year>${CENTURY}\\d\\d)`;
/** Of two digits or four. */
export const ANY_YEAR = `(?<year>${CENTURY}?\\d\\d)`;
/** A number that is not the tail of a longer one, as in 120/80 or 2.5. */
export const NUMBER_START = "(?<!\\d[/.,:]|#)";
export const NUMBER_END = "(?![/.,:]\\d)";

const dayAndMonth = (separator: string) => `(?<first>\\d\\d?)${separator}(?<second>\\d\\d?)`;

/** Dates and times in figures, which every language shares. */
export const FIGURES = {
  date: [
    `${NUMBER_START}${dayAndMonth(" ?/ ?")} ?/ ?${YEAR}(?!/\\d)`,
    `${NUMBER_START}(?<!\\d-)(?:${dayAndMonth("-")}-|${dayAndMonth("\\.")}\\.)${YEAR}(?!\\.\\d)`,
    `${NUMBER_START}${YEAR}(?:-(?<month>\\d\\d?)-|/(?<month>\\d\\d?)/|\\.(?<month>\\d\\d)\\.)(?<day>\\d\\d?)(?!-\\d{1,3}\\b|[/.]\\d)` +
      "(?:t(?<hour>\\d\\d):(?<minute>\\d\\d)(?::\\d\\d(?:\\.\\d{1,9})?)?(?:z|[+-]\\d\\d:?\\d\\d)?)?",
  ],
  bareDate: [
    `${NUMBER_START}${dayAndMonth("/")}/(?<year>\\d\\d)(?!/\\d)`,
    `${NUMBER_START}(?<!\\d-)(?:${dayAndMonth("-")}-|(?<first>\\d\\d?)\\.(?<second>\\d\\d)\\.)(?<year>\\d\\d)(?![-.]\\d)`,
    `${NUMBER_START}${dayAndMonth("/")}${NUMBER_END}`,
    `${NUMBER_START}(?<month>0?[1-9]|1[0-2])(?:/${ANY_YEAR}|(?<=\\d\\d)[-.]${YEAR})${NUMBER_END}`,
    `${NUMBER_START}(?<![a-z]-|\\b\\d{1,3}-|\\d{5}-)${YEAR}(?:-(?<month>0[1-9]|1[0-2]))?${NUMBER_END}(?!-\\d{3}\\b|-\\d{5})`,
  ],
};
