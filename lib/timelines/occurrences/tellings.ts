import type { Domain } from "../../terminology/domains.ts";
import type { Day, DocTimeRel, EventDates, Modality, Polarity, Subject } from "../timeline.ts";
import { type Days, parseDay, parseDays } from "../times/calendar.ts";
import type { Precision } from "../times/foundTime.ts";

export interface Standing {
  polarity: Polarity;
  modality: Modality;
  subject: Subject;
  happened: boolean;
}

export type StartDates = Pick<EventDates, "startsWithin" | "bestDate" | "datePrecision" | "dateBasis">;

export interface OccurrenceMention extends StartDates, Standing {
  eventId: string;
  documentId: string;
  noteDate: Day | null;
  startOffset: number;
  phrase: string;
  docTimeRel: DocTimeRel;
  endsWithin: EventDates["endsWithin"];
  endDate: Day | null;
  domain: Domain | null;
  amount: string | null;
  /** It says that its drug, habit or condition is over. */
  stopped: boolean;
  /** It is of a disease that lasts, such as a cancer or diabetes. */
  chronic: boolean;
  /** It stands in a retelling of the past, which is no news of today. */
  history: boolean;
  /** Hashes of its sentence, then of that sentence with each of its neighbours. */
  wording: number[] | null;
}

/** What one mention says of when its event took place. */
export interface Telling<Mention extends OccurrenceMention = OccurrenceMention> {
  mention: Mention;
  /** Its rank in the order told. */
  index: number;
  /** Infinite for a note without a date, which counts as the last. */
  noteDay: number;
  starts: Days;
  ends: Days;
  day: number | undefined;
  precision: Precision | null;
  basis: EventDates["dateBasis"];
  endDate: Day | null;
  /** Its only date is that of the note at which it was seen or done. */
  seenAtVisit: boolean;
  /** It began before its note and goes on. */
  ongoing: boolean;
  /** An earlier note has the same sentence. */
  repeated: boolean;
}

/** How far from its best day an event may lie, when its bounds are open. */
const REACH: Record<Precision, number> = { day: 0, week: 4, month: 16, year: 183 };
/** For how many days after it was last seen a thing is taken to be the same one. 30 is OMOP's rule for its eras. */
const PERSISTENCE: Partial<Record<Domain, number>> = { condition: 30, drug: 90, habit: Infinity };

export const meet = (a: Days, b: Days): Days => ({ first: Math.max(a.first, b.first), last: Math.min(a.last, b.last) });
export const overlap = (a: Days, b: Days) => a.first <= b.last && b.first <= a.last;
export const isCurrent = ({ mention }: Telling) =>
  mention.docTimeRel === "OVERLAP" || mention.docTimeRel === "BEFORE/OVERLAP";
export const isStop = ({ mention, endDate }: Telling) => mention.stopped || endDate !== null;

/** Undefined for what is over once it is done, such as an operation or a test. */
export function persistenceOf({ mention: { chronic, domain } }: Telling): number | undefined {
  return chronic ? Infinity : PERSISTENCE[domain!];
}

/** The days in which it puts the start, if it has a date. */
export function claimOf({ starts, day, precision }: Telling): Days | undefined {
  if (day === undefined) return undefined;
  if (Number.isFinite(starts.last - starts.first)) return starts;
  const reach = REACH[precision ?? "day"];
  return meet(starts, { first: day - reach, last: day + reach });
}

const compare = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

export const inOrderTold = (a: OccurrenceMention, b: OccurrenceMention) =>
  compare(a.noteDate ?? "~", b.noteDate ?? "~") ||
  compare(a.documentId, b.documentId) ||
  a.startOffset - b.startOffset ||
  compare(a.eventId, b.eventId);

/** In the order told. What was copied forward keeps the dates that it had when it was first written. */
export function tellingsOf<Mention extends OccurrenceMention>(mentions: Mention[]): Telling<Mention>[] {
  const phrases = new Map<string, Map<number, Wording>>();
  return mentions.toSorted(inOrderTold).map((mention, index) => {
    const telling = tellingOf(mention, index);
    if (!mention.wording) return telling;
    if (!phrases.has(mention.phrase)) phrases.set(mention.phrase, new Map());
    const known = phrases.get(mention.phrase)!;
    const wordings = mention.wording.map((hash) => {
      if (!known.has(hash)) known.set(hash, { latest: [], note: undefined, count: 0 });
      return known.get(hash)!;
    });
    // A sentence may hold one phrase twice, with two dates.
    const own = wordings[0]!;
    own.count = own.note === mention.documentId ? own.count + 1 : 1;
    own.note = mention.documentId;
    const nth = own.count - 1;
    const sentence = own.latest[nth];
    telling.repeated = sentence !== undefined;
    // One sentence alone may be true twice: "She has had a cough for three days."
    const original = isStop(telling) ? sentence : (wordings[1]?.latest[nth] ?? wordings[2]?.latest[nth]);
    if (original && isStale(telling, original)) {
      const { starts, ends, day, precision, basis, endDate, seenAtVisit } = original;
      Object.assign(telling, { starts, ends, day, precision, basis, endDate, seenAtVisit });
    }
    for (const { latest } of wordings) latest[nth] = telling;
    return telling;
  });
}

/** What has been told of one phrase in one sentence or passage. */
interface Wording {
  /** The latest telling of the phrase's first place in the sentence, of its second, and so on. */
  latest: Telling[];
  /** The last note that had the sentence, and how often the phrase came in it. */
  note: string | undefined;
  count: number;
}

/** "Two weeks ago" is stale in a copy. "Infusion given today" may be a template, filled in at each visit. */
function isStale(copy: Telling, original: Telling): boolean {
  if (isStop(copy)) return true;
  return copy.day !== original.day && (copy.day !== copy.noteDay || copy.mention.domain === "condition");
}

function tellingOf<Mention extends OccurrenceMention>(mention: Mention, index: number): Telling<Mention> {
  const { bestDate, dateBasis, docTimeRel, noteDate } = mention;
  const noteDay = noteDate === null ? Infinity : parseDay(noteDate);
  const starts = parseDays(mention.startsWithin);
  // "Two weeks ago" names one day, but should meet a date that another note gives in that week.
  const slack = mention.datePrecision === "week" && starts.first === starts.last ? 3 : 0;
  const toldAfter = docTimeRel === "AFTER" ? Infinity : noteDay;
  return {
    mention,
    index,
    noteDay,
    starts: loosen(starts, slack, toldAfter),
    ends: loosen(endsOf(mention, noteDay), slack, toldAfter),
    day: bestDate === null ? undefined : parseDay(bestDate),
    precision: mention.datePrecision,
    basis: dateBasis,
    endDate: mention.endDate,
    seenAtVisit: dateBasis === "document",
    ongoing: docTimeRel === "BEFORE/OVERLAP",
    repeated: false,
  };
}

function loosen(days: Days, slack: number, toldAfter: number): Days {
  const { first, last } = days;
  return slack === 0 ? days : { first: first - slack, last: Math.max(last, Math.min(last + slack, toldAfter)) };
}

/** A stop may be told in a tense that has its event going on, and is surer than that tense. */
function endsOf({ endsWithin, endDate }: OccurrenceMention, noteDay: number): Days {
  const ends = parseDays(endsWithin);
  return endDate !== null && parseDay(endDate) < ends.first ? { first: -Infinity, last: noteDay } : ends;
}
