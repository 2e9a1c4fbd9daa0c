import type { DayPart, Side, Unit } from "../../language/packs/timeGrammar.ts";
import type { EventDates, TimeMention } from "../timeline.ts";
import type { Days } from "./calendar.ts";

export type Precision = NonNullable<EventDates["datePrecision"]>;

/** Where something lies in the calendar. */
export interface Placement extends Days {
  /** The best single day, when the bounds are close enough to choose one. */
  likeliest: number | undefined;
  precision: Precision;
}

/** An amount of time. `least` and `most` differ for "5-6 years" and "several days". */
export interface Length {
  unit: Unit;
  least: number;
  most: number;
  approximate: boolean;
  /** "More than" (1) or "less than" (-1) that much. */
  beyond: Side;
}

/** A time that is counted from something else in the note, and so is placed only once events are dated. */
export interface Offset {
  length: Length;
  side: Side;
  /** "named" is the event that the next words name; "course" is whatever a bare "day 3" or "J3" counts from. */
  from: "previousTime" | "named" | "surgery" | "admission" | "course";
  /** A numbered day, of which the first may be the event's own. */
  numbered: boolean;
  /** It may tell where the patient is today: "POD 3 after colectomy, doing well". */
  status: boolean;
  dayPart: DayPart | undefined;
}

/** A time mention, with what dating needs to know of it. */
export interface FoundTime extends TimeMention {
  placement?: Placement;
  length?: Length;
  /** What a duration measures: an event from start to end, or from its start to the moment of telling. */
  measures?: "whole" | "soFar";
  /** The tense of a duration's clause. */
  tense?: Side;
  offset?: Offset;
  /** A date of birth, which dates nothing else. */
  birth?: boolean;
  /** What kept it from being read as written. */
  doubt?: "noNoteDate" | "impossible" | "otherOrder" | "orderShown";
}
