import { firstWhere } from "../../collections.ts";
import type { Days } from "../times/calendar.ts";
import type { Precision } from "../times/foundTime.ts";

/** What one mention says of when its event took place. */
export interface Telling {
  /** Its rank in the order told. */
  index: number;
  documentId: string;
  noteDay: number | undefined;
  starts: Days;
  ends: Days;
  day: number | undefined;
  precision: Precision | null;
  /** Its only date is that of the note at which it was seen or done. */
  seenAtVisit: boolean;
  ongoing: boolean;
}

export interface Cluster {
  members: number[];
  documents: Set<string>;
  starts: Days;
  ends: Days;
  /** The days in which every dated member puts the start. Undefined if none has a date. */
  claim: Days | undefined;
  /** The telling that opened the cluster, which is its most precise. */
  opener: Telling;
  ongoing: boolean;
  conflicting: boolean;
}

/** How far from its best day an event may lie, when its bounds are open. */
const REACH: Record<Precision, number> = { day: 0, week: 4, month: 16, year: 183 };
/** Dates of two notes that miss each other by no more than this are more likely a slip than two events. */
const SLIP: Record<Precision, number> = { day: 7, week: 14, month: 31, year: 31 };
/** A mention is tried against this many clusters, so that thousands of mentions take near-linear time. */
const CANDIDATES = 32;

const meet = (a: Days, b: Days): Days => ({ first: Math.max(a.first, b.first), last: Math.min(a.last, b.last) });
const isEmpty = ({ first, last }: Days) => first > last;

function claimOf({ starts, day, precision }: Telling): Days | undefined {
  if (day === undefined) return undefined;
  if (Number.isFinite(starts.last - starts.first)) return starts;
  const reach = REACH[precision ?? "day"];
  return meet(starts, { first: day - reach, last: day + reach });
}

/**
 * Groups tellings, given in the order told, that can be of one event. The most precise go first, so that a vague one
 * joins an event and never bridges two.
 */
export function clusterMentions(tellings: Telling[]): Cluster[] {
  const width = (claim: Days) => claim.last - claim.first;
  const dated = tellings
    .filter(({ day, seenAtVisit }) => day !== undefined && !seenAtVisit)
    .sort((a, b) => width(claimOf(a)!) - width(claimOf(b)!) || a.day! - b.day! || a.index - b.index);

  // By the opener's day. Splicing moves memory, which stays cheap at any size that one patient has.
  const clusters: Cluster[] = [];
  const open = (telling: Telling) => clusters.splice(countUpTo(clusters, telling.day!), 0, clusterOf(telling));
  const lastUpTo = (day: number) => {
    const end = countUpTo(clusters, day);
    return clusters.slice(Math.max(0, end - CANDIDATES), end).reverse();
  };

  for (const telling of dated) {
    const claim = claimOf(telling)!;
    const near = lastUpTo(telling.day! + width(claim))
      .filter((cluster) => !isEmpty(meet(cluster.claim!, claim)))
      .sort((a, b) => Math.abs(a.opener.day! - telling.day!) - Math.abs(b.opener.day! - telling.day!));
    if (!near.some((cluster) => join(cluster, telling, claim))) open(telling);
  }
  flagConflicts(clusters);

  // Something that goes on is one occurrence, however many visits see it. Otherwise each visit has its own.
  const undated: Cluster[] = [];
  const joinUndated = (telling: Telling) =>
    undated.slice(-CANDIDATES).findLast((cluster) => join(cluster, telling)) ?? undated.push(clusterOf(telling));
  const rest = tellings.filter(({ day, seenAtVisit }) => day === undefined || seenAtVisit);
  for (const telling of rest.filter(({ ongoing }) => ongoing)) {
    if (!lastUpTo(telling.starts.last).some((cluster) => join(cluster, telling))) joinUndated(telling);
  }
  for (const telling of rest.filter(({ seenAtVisit, ongoing }) => seenAtVisit && !ongoing)) {
    const covers = (cluster: Cluster) =>
      (cluster.ongoing && (cluster.ends.first >= telling.day! || cluster.documents.has(telling.documentId))) ||
      (cluster.claim !== undefined && cluster.claim.first <= telling.day! && cluster.claim.last >= telling.day!);
    const candidates = [...lastUpTo(telling.day! + 366), ...undated.slice(-CANDIDATES)];
    if (!candidates.some((cluster) => covers(cluster) && join(cluster, telling))) open(telling);
  }
  // "The colonoscopy" is the one that its own note dates, else the only one that it can be.
  for (const telling of rest.filter(({ seenAtVisit, ongoing }) => !seenAtVisit && !ongoing)) {
    const possible = lastUpTo(telling.starts.last + 366).filter((cluster) => merged(cluster, telling));
    const own = possible.filter(({ documents }) => documents.has(telling.documentId));
    const [only, another] = own.length > 0 ? own : possible;
    if (only && !another) join(only, telling);
    else joinUndated(telling);
  }
  return [...clusters, ...undated];
}

function countUpTo(clusters: Cluster[], day: number): number {
  return firstWhere(clusters, ({ opener }) => opener.day! > day);
}

function clusterOf(opener: Telling): Cluster {
  const { index, documentId, starts, ends, ongoing } = opener;
  const documents = new Set([documentId]);
  return { members: [index], documents, starts, ends, claim: claimOf(opener), opener, ongoing, conflicting: false };
}

/** The bounds that both allow, if there are any. */
function merged(cluster: Cluster, telling: Telling): { starts: Days; ends: Days } | undefined {
  const [starts, ends] = [meet(cluster.starts, telling.starts), meet(cluster.ends, telling.ends)];
  starts.last = Math.min(starts.last, ends.last);
  ends.first = Math.max(ends.first, starts.first);
  if (isEmpty(starts) || isEmpty(ends) || (cluster.claim && isEmpty(meet(cluster.claim, starts)))) return undefined;
  return { starts, ends };
}

function join(cluster: Cluster, telling: Telling, claim?: Days): boolean {
  const bounds = merged(cluster, telling);
  if (!bounds) return false;
  Object.assign(cluster, bounds);
  if (claim) cluster.claim = meet(cluster.claim!, claim);
  cluster.members.push(telling.index);
  cluster.documents.add(telling.documentId);
  cluster.ongoing ||= telling.ongoing;
  return true;
}

/**
 * Two notes conflict when they give near but different dates, or two starts for something that still goes on. A note
 * that tells of both shows that there were two, and so does one written before the second took place.
 */
function flagConflicts(clusters: Cluster[]): void {
  for (let index = 1; index < clusters.length; index++) {
    const [a, b] = [clusters[index - 1]!, clusters[index]!];
    const [fewer, more] = a.documents.size < b.documents.size ? [a, b] : [b, a];
    if ([...fewer.documents].some((id) => more.documents.has(id))) continue;
    if ((a.opener.noteDay ?? Infinity) < b.claim!.first && b.starts.first <= (b.opener.noteDay ?? Infinity)) continue;
    const slip = Math.max(SLIP[a.opener.precision ?? "day"], SLIP[b.opener.precision ?? "day"]);
    if ((a.ongoing && b.ongoing) || b.claim!.first - a.claim!.last <= slip) a.conflicting = b.conflicting = true;
  }
}
