import { firstWhere } from "../../collections.ts";
import type { Days } from "../times/calendar.ts";
import type { Precision } from "../times/foundTime.ts";
import { claimOf, isCurrent, isStop, meet, overlap, persistenceOf, type Telling } from "./tellings.ts";

/** Tellings that agree on when one event started. Whether it has ended is settled later, since that is news. */
export interface Cluster<Told extends Telling = Telling> {
  members: Told[];
  documents: Set<string>;
  starts: Days;
  /** The days in which every dated member puts the start. Undefined if none has a date. */
  claim: Days | undefined;
  /** The telling that opened the cluster, which is its most precise. */
  opener: Told;
  ongoing: boolean;
  stopped: boolean;
  /** The last day on which it is known to have held. */
  lastSeen: number;
  conflicting: boolean;
}

/** Dates of two notes that miss each other by no more than this are more likely a slip than two events. */
const SLIP: Record<Precision, number> = { day: 7, week: 14, month: 31, year: 31 };
/** A mention is tried against this many clusters, so that thousands of mentions take near-linear time. */
export const CANDIDATES = 32;
const YEAR = 366;

/**
 * Groups tellings, given in the order told, that can be of one event. The most precise go first, so that a vague one
 * joins an event and never bridges two. With `guessing`, an undated one that fits several joins the last of them.
 */
export function clusterMentions<Told extends Telling>(tellings: Told[], guessing: boolean): Cluster<Told>[] {
  if (tellings.length === 1) return [clusterOf(tellings[0]!)];
  const rest = tellings.filter(({ day, seenAtVisit }) => day === undefined || seenAtVisit);
  const dated = clusterDated(tellings.filter(({ day, seenAtVisit }) => day !== undefined && !seenAtVisit));
  const undated: Cluster<Told>[] = [];
  const lastUndated = () => undated.slice(-CANDIDATES).reverse();
  const joinFirst = (clusters: Cluster<Told>[], telling: Told) =>
    clusters[0] ? join(clusters[0], telling) : undated.push(clusterOf(telling));

  // Something that goes on is one occurrence, however many visits see it.
  for (const telling of rest.filter(({ ongoing }) => ongoing)) {
    const goesOn = (cluster: Cluster) =>
      cluster.ongoing ||
      isStop(telling) ||
      overlap(cluster.opener.ends, telling.ends) ||
      stillHolds(cluster, telling, telling.noteDay);
    const candidates = [...lastUpTo(dated, telling.starts.last).filter(goesOn), ...lastUndated()];
    joinFirst(
      candidates.filter((cluster) => fits(cluster, telling)),
      telling,
    );
  }
  // Otherwise each visit has its own, unless it is of a kind that persists.
  for (const telling of rest.filter(({ seenAtVisit, ongoing }) => seenAtVisit && !ongoing)) {
    const day = telling.day!;
    const covers = (cluster: Cluster) =>
      (cluster.claim ?? cluster.starts).first <= day &&
      (Math.max(cluster.lastSeen, cluster.claim?.last ?? -Infinity) >= day || stillHolds(cluster, telling, day));
    const cluster = [...lastUpTo(dated, day + YEAR), ...lastUndated()].find(covers);
    if (cluster) join(cluster, telling);
    else open(dated, telling);
  }
  // "The colonoscopy" is the one that its own note dates, else the only one that it can be.
  for (const telling of rest.filter(({ seenAtVisit, ongoing }) => !seenAtVisit && !ongoing)) {
    const fitting = (clusters: Cluster<Told>[]) => clusters.filter((cluster) => fits(cluster, telling));
    const [possible, vague] = [fitting(lastUpTo(dated, telling.starts.last + YEAR)), fitting(lastUndated())];
    const own = possible.filter(({ documents }) => documents.has(telling.mention.documentId));
    const best = own.length > 0 ? own : possible;
    if (isStop(telling))
      joinFirst(
        [...possible, ...vague].sort((a, b) => b.lastSeen - a.lastSeen || 0),
        telling,
      );
    else joinFirst(best.length === 1 || guessing ? [...best, ...vague] : vague, telling);
  }
  return [...dated, ...undated];
}

/** Sorted by their openers' days. */
function clusterDated<Told extends Telling>(tellings: Told[]): Cluster<Told>[] {
  const width = (telling: Telling) => claimOf(telling)!.last - claimOf(telling)!.first;
  const clusters: Cluster<Told>[] = [];
  for (const telling of tellings.toSorted((a, b) => width(a) - width(b) || a.day! - b.day! || a.index - b.index)) {
    const claim = claimOf(telling)!;
    const distance = ({ opener }: Cluster) => Math.abs(opener.day! - telling.day!);
    const [nearest] = lastUpTo(clusters, telling.day! + width(telling))
      .filter((cluster) => overlap(cluster.claim!, claim) && fits(cluster, telling))
      .sort((a, b) => distance(a) - distance(b));
    if (!nearest) open(clusters, telling);
    else {
      nearest.claim = meet(nearest.claim!, claim);
      join(nearest, telling);
    }
  }
  const merged: Cluster<Told>[] = [];
  for (const cluster of clusters) {
    const previous = merged.at(-1);
    // Each test that shows a chronic disease dates it anew, but does not start another.
    const isSeenAgain = previous && cluster.opener.mention.chronic && cluster.claim!.first - previous.lastSeen <= YEAR;
    if (isSeenAgain) for (const telling of cluster.members) join(previous, telling);
    else merged.push(cluster);
  }
  flagConflicts(merged);
  return merged;
}

function countUpTo(clusters: Cluster[], day: number): number {
  return firstWhere(clusters, ({ opener }) => opener.day! > day);
}

/** The latest first. */
function lastUpTo<Told extends Telling>(clusters: Cluster<Told>[], day: number): Cluster<Told>[] {
  const end = countUpTo(clusters, day);
  return clusters.slice(Math.max(0, end - CANDIDATES), end).reverse();
}

/** Splicing moves memory, which stays cheap at any size that one patient has. */
function open<Told extends Telling>(clusters: Cluster<Told>[], telling: Told): void {
  clusters.splice(countUpTo(clusters, telling.day!), 0, clusterOf(telling));
}

export function clusterOf<Told extends Telling>(opener: Told): Cluster<Told> {
  const cluster: Cluster<Told> = {
    members: [],
    documents: new Set(),
    starts: opener.starts,
    claim: claimOf(opener),
    opener,
    ongoing: false,
    stopped: false,
    lastSeen: -Infinity,
    conflicting: false,
  };
  join(cluster, opener);
  return cluster;
}

const fits = ({ starts, claim }: Cluster, telling: Telling) =>
  overlap(starts, telling.starts) && (!claim || overlap(claim, telling.starts));

/** Whether what was last seen in the cluster is taken to be still there on that day. */
export function stillHolds(cluster: Cluster, telling: Telling, day: number): boolean {
  const persistence = persistenceOf(telling);
  return persistence !== undefined && day - cluster.lastSeen <= persistence;
}

export function join<Told extends Telling>(cluster: Cluster<Told>, telling: Told): void {
  if (fits(cluster, telling)) cluster.starts = meet(cluster.starts, telling.starts);
  cluster.members.push(telling);
  cluster.documents.add(telling.mention.documentId);
  cluster.ongoing ||= telling.ongoing;
  cluster.stopped ||= isStop(telling);
  const seen = telling.ongoing ? telling.noteDay : (telling.day ?? (isCurrent(telling) ? telling.noteDay : -Infinity));
  cluster.lastSeen = Math.max(cluster.lastSeen, seen);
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
    if (a.opener.noteDay < b.claim!.first && b.starts.first <= b.opener.noteDay) continue;
    const slip = Math.max(SLIP[a.opener.precision ?? "day"], SLIP[b.opener.precision ?? "day"]);
    if ((a.ongoing && b.ongoing && !a.stopped) || b.claim!.first - a.claim!.last <= slip)
      a.conflicting = b.conflicting = true;
  }
}
