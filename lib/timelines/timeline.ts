import type { DateOrder, Language } from "../language/languages.ts";
import type { Block, Span } from "../language/text/layout.ts";
import type { Checked } from "../learning/checked.ts";
import type { Domain } from "../terminology/domains.ts";

export const DOC_TIME_RELS = ["BEFORE", "BEFORE/OVERLAP", "OVERLAP", "AFTER"] as const;
export const LINK_TYPES = ["CONTAINS", "BEFORE", "OVERLAP", "BEGINS-ON", "ENDS-ON"] as const;
export const POLARITIES = ["POS", "NEG"] as const;
export const MODALITIES = ["ACTUAL", "HEDGED", "HYPOTHETICAL", "GENERIC"] as const;
export const SUBJECTS = ["PATIENT", "OTHER"] as const;
export const TIME_CLASSES = ["DATE", "TIME", "DURATION", "SET", "QUANTIFIER", "PREPOSTEXP"] as const;

export type DocTimeRel = (typeof DOC_TIME_RELS)[number];
export type LinkType = (typeof LINK_TYPES)[number];
export type Polarity = (typeof POLARITIES)[number];
export type Modality = (typeof MODALITIES)[number];
export type Subject = (typeof SUBJECTS)[number];
export type TimeClass = (typeof TIME_CLASSES)[number];

/** A calendar day, as YYYY-MM-DD. */
export type Day = string;

/** Days from `first` to `last`, both included. Null leaves that side open. */
export interface DayRange {
  first: Day | null;
  last: Day | null;
}

export interface Note {
  text: string;
  language: Language;
  createdAt?: Day | undefined;
  dateOrder?: DateOrder | undefined;
  blocks?: Block[] | undefined;
}

/** An event as a label file gives it. A missing property is unknown. */
export interface EventLabel extends Span {
  kind: "event";
  /** The parts of a discontinuous mention; `start` and `end` cover them all. */
  pieces?: Span[];
  docTimeRel?: DocTimeRel;
  polarity?: Polarity;
  modality?: Modality;
  subject?: Subject;
  /** THYME's Degree and Type, which only the paper's features read. */
  degree?: string;
  eventType?: string;
  /** The kind of fact. In a note whose labels give some, an event without one is no fact. */
  domain?: Domain;
  /** The fact's usual name, in any wording that the terminology knows. */
  name?: string;
  /** A result or a dose, as written. */
  amount?: string;
  /** When a person dates the fact, for scoring: "2007-10", "~2007-10-08" or "2007-10-01..2007-10-09". */
  starts?: string;
  ends?: string;
}

export interface TimeLabel extends Span {
  kind: "time";
  pieces?: Span[];
  class?: TimeClass;
  /** TimeML value. */
  value?: string;
}

export type MentionLabel = EventLabel | TimeLabel;

/** `source` and `target` are indexes in `mentions`. */
export interface Link {
  source: number;
  type: LinkType;
  target: number;
}

/** Mentions are sorted by `start`, then `end`. Links may contradict each other. */
export interface NoteLabels {
  mentions: MentionLabel[];
  links: Link[];
}

export interface LabelledNote extends Note {
  name: string;
  patientId?: string | undefined;
  labels: NoteLabels;
  /** Given if `labels` are predictions, of which a person checked some events. */
  checked?: Checked<EventLabel> | undefined;
}

/** An event found in a note, before it is related to anything. Its span is the head word. */
export interface EventMention extends EventLabel {
  phrase: Span;
  polarity: Polarity;
  modality: Modality;
  subject: Subject;
  /** The words that decided that it did not happen. */
  cue?: Span;
  concept?: { id: string; name: string };
  quantity?: Quantity;
}

/** What a fact's `amount` and the words around it say. */
export interface Quantity {
  value?: number;
  /** The 80 of 140/80. */
  secondValue?: number;
  /** In UCUM. */
  unit?: string;
  route?: string;
  frequency?: string;
}

export interface TimeMention extends TimeLabel {
  class: TimeClass;
  /** The days that the expression covers, when it names any. */
  period?: DayRange;
}

export type Mention = EventMention | TimeMention;

export interface EventDates {
  startsWithin: DayRange;
  endsWithin: DayRange;
  bestDate: Day | null;
  datePrecision: "day" | "week" | "month" | "year" | null;
  dateBasis: "stated" | "inferred" | "document" | null;
  /** The day on which it stopped, where the note says so. */
  endDate?: Day;
  /** This mention says that the drug, habit or condition is over, with or without a date. */
  stopped?: boolean;
}

export interface TimelineEvent extends EventMention, EventDates {
  docTimeRel: DocTimeRel;
  happened: boolean;
  sentence: Span;
  /** The heading above the event, as written. */
  section: string | null;
}

export interface ScoredLink extends Link {
  /** The margin over leaving the pair unlinked; null for a link from a label file. */
  score: number | null;
}

/** A timeline that is possible. It is also a `NoteLabels`, so it can be scored and exported as one. */
export interface Timeline {
  mentions: (TimelineEvent | TimeMention)[];
  links: ScoredLink[];
  /** False when decoding ran past its budget and dropped links to stay consistent. */
  optimal: boolean;
  warnings: string[];
}
