import { groupBy } from "../../collections.ts";
import type { Day, DocTimeRel, EventDates, Modality, Polarity, Subject } from "../timeline.ts";
import { type Days, formatDay, formatDays, middleOf, parseDay, parseDays } from "../times/calendar.ts";
import { finer, precisionOf } from "../times/timeValues.ts";
import { type Cluster, clusterMentions, type Telling } from "./clusterMentions.ts";

interface Standing {
  polarity: Polarity;
  modality: Modality;
  subject: Subject;
  happened: boolean;
}

export interface OccurrenceMention extends EventDates, Standing {
  eventId: string;
  documentId: string;
  noteDate: Day | null;
  offset: number;
  docTimeRel: DocTimeRel;
}

export interface Occurrence extends EventDates, Standing {
  /** Oldest mention first. */
  eventIds: string[];
  firstEventId: string;
  lastEventId: string;
  firstMentioned: Day | null;
  lastMentioned: Day | null;
  planned: boolean;
  /** Another occurrence may be this same one, told with a date that cannot be reconciled. */
  conflicting: boolean;
}

const compare = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/** Notes without a date come last. */
const inOrderTold = (a: OccurrenceMention, b: OccurrenceMention) =>
  compare(a.noteDate ?? "~", b.noteDate ?? "~") ||
  compare(a.documentId, b.documentId) ||
  a.offset - b.offset ||
  compare(a.eventId, b.eventId);

/** The real-world occurrences behind one patient's mentions of one phrase, in the order of their first mention. */
export function mergeOccurrences(mentions: OccurrenceMention[]): Occurrence[] {
  const told = mentions.toSorted(inOrderTold);
  const standings = groupBy(told.entries(), ([, { polarity, modality, subject, happened, docTimeRel }]) =>
    [polarity, modality, subject, happened, docTimeRel === "AFTER"].join(),
  );
  return [...standings.values()]
    .map((group) => group.map(([index, mention]) => tellingOf(mention, index)))
    .flatMap(clusterMentions)
    .map((cluster) => ({ ...cluster, members: cluster.members.toSorted((a, b) => a - b) }))
    .sort((a, b) => a.members[0]! - b.members[0]!)
    .map((cluster) =>
      occurrenceOf(
        cluster,
        cluster.members.map((index) => told[index]!),
      ),
    );
}

function tellingOf(mention: OccurrenceMention, index: number): Telling {
  const { bestDate, dateBasis, docTimeRel, documentId, noteDate } = mention;
  const starts = parseDays(mention.startsWithin);
  // "Two weeks ago" names one day, but should meet a date that another note gives in that week.
  const slack = mention.datePrecision === "week" && starts.first === starts.last ? 3 : 0;
  const toldAfter = docTimeRel === "AFTER" || noteDate === null ? Infinity : parseDay(noteDate);
  const loosen = ({ first, last }: Days) => ({
    first: first - slack,
    last: Math.max(last, Math.min(last + slack, toldAfter)),
  });
  return {
    index,
    documentId,
    noteDay: noteDate === null ? undefined : parseDay(noteDate),
    starts: loosen(starts),
    ends: loosen(parseDays(mention.endsWithin)),
    day: bestDate === null ? undefined : parseDay(bestDate),
    precision: mention.datePrecision,
    seenAtVisit: dateBasis === "document",
    ongoing: docTimeRel === "BEFORE/OVERLAP",
  };
}

function occurrenceOf(cluster: Cluster, members: OccurrenceMention[]): Occurrence {
  const [first, last] = [members[0]!, members.at(-1)!];
  const noteDates = members.flatMap(({ noteDate }) => noteDate ?? []);
  return {
    eventIds: members.map(({ eventId }) => eventId),
    firstEventId: first.eventId,
    lastEventId: last.eventId,
    firstMentioned: noteDates[0] ?? null,
    lastMentioned: noteDates.at(-1) ?? null,
    polarity: first.polarity,
    modality: first.modality,
    subject: first.subject,
    happened: first.happened,
    planned: first.docTimeRel === "AFTER",
    conflicting: cluster.conflicting,
    startsWithin: formatDays(cluster.starts),
    endsWithin: formatDays(cluster.ends),
    ...bestOf(members, cluster.starts),
  };
}

const TRUST = ["stated", "inferred", "document", "day", "week", "month", "year"];

/** The date of the best-dated mention, never an average. */
function bestOf(members: OccurrenceMention[], starts: Days): Omit<EventDates, "startsWithin" | "endsWithin"> {
  // The visit at which something is seen dates it, unless it had been going on.
  const ongoing = members.some(({ docTimeRel }) => docTimeRel === "BEFORE/OVERLAP");
  const rank = ({ dateBasis, datePrecision }: OccurrenceMention) =>
    10 * TRUST.indexOf(datePrecision!) + TRUST.indexOf(dateBasis!) + (ongoing && dateBasis === "document" ? 100 : 0);
  const [best] = members.filter(({ bestDate }) => bestDate !== null).sort((a, b) => rank(a) - rank(b));
  if (!best) return { bestDate: null, datePrecision: null, dateBasis: null };
  const day = parseDay(best.bestDate!);
  const nearest = Math.min(Math.max(day, starts.first), starts.last);
  const inside = nearest === day || !Number.isFinite(starts.last - starts.first) ? nearest : middleOf(starts);
  return {
    bestDate: formatDay(inside),
    datePrecision: finer(best.datePrecision!, precisionOf(starts)),
    dateBasis: best.dateBasis,
  };
}
