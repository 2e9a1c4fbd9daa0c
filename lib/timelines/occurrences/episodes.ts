import { firstWhere } from "../../collections.ts";
import { parseDay } from "../times/calendar.ts";
import { CANDIDATES, type Cluster } from "./clusterMentions.ts";
import { isCurrent, isStop, type Telling } from "./tellings.ts";

/** One spell of an event, from its start to its stop. */
export interface Episode<Told extends Telling = Telling> {
  /** In the order told. */
  members: Told[];
  /** The telling that ended it, which need not be a member. */
  stop: Telling | undefined;
  conflicting: boolean;
}

/** A course that is to end next week has not stopped yet. */
export const isOverBy = (stop: Telling, day: number) => stop.endDate === null || parseDay(stop.endDate) <= day;

/** It says that its event holds now, in words that are neither copied nor a retelling. */
const isNews = (telling: Telling) =>
  isCurrent(telling) && !isStop(telling) && !telling.repeated && !telling.mention.history;

/** What is current again after a stop is a new episode. A history that is copied forward reopens nothing. */
export function splitAtStops<Told extends Telling>({ members, conflicting }: Cluster<Told>): Episode<Told>[] {
  const episodes: Episode<Told>[] = [{ members: [], stop: undefined, conflicting }];
  const stoppedIn = new Set(members.filter(isStop).map(({ mention }) => mention.documentId));
  const reopens = (telling: Telling, stop: Telling) =>
    isNews(telling) &&
    (telling.day === undefined || telling.seenAtVisit) &&
    isOverBy(stop, telling.noteDay - 1) &&
    // The note that tells of the stop must prescribe it again, and not only name it.
    (!stoppedIn.has(telling.mention.documentId) ||
      (telling.mention.domain === "drug" && telling.mention.amount !== null));

  for (const telling of members.toSorted((a, b) => a.index - b.index)) {
    const { stop } = episodes.at(-1)!;
    if (stop && reopens(telling, stop)) {
      episodes.push({ members: [telling], stop: undefined, conflicting: false });
      continue;
    }
    const isCopiedStop = telling.repeated && isStop(telling);
    const tooLate = ({ members: [first] }: Episode) =>
      first !== undefined &&
      (isCopiedStop ? first.noteDay >= telling.starts.last : first.noteDay > telling.starts.last);
    const episode = episodes[Math.max(0, firstWhere(episodes, tooLate) - 1)]!;
    episode.members.push(telling);
    if (isStop(telling) && isBetterStop(telling, episode.stop)) episode.stop = telling;
  }
  return episodes;
}

/** A dated stop is better than an undated one, and a report better than a plan. Otherwise the narrower one wins. */
function isBetterStop(telling: Telling, stop: Telling | undefined): boolean {
  if (!stop || (!isOverBy(stop, stop.noteDay) && !telling.repeated && telling.noteDay > stop.noteDay)) return true;
  if (telling.endDate === null || stop.endDate === null) return telling.endDate !== null;
  return telling.ends.last - telling.ends.first < stop.ends.last - stop.ends.first;
}

/** Ends an episode that was left open at the first of these stops, in the order told, that came after its last news. */
export function endAtLaterStop(episode: Episode, stops: Telling[]): void {
  const current = episode.members.filter(isCurrent);
  if (episode.stop || current.length === 0) return;
  const lastNews = (current.findLast((telling) => !telling.repeated) ?? current[0]!).noteDay;
  const from = firstWhere(stops, ({ noteDay }) => noteDay > lastNews);
  episode.stop = stops.slice(from, from + CANDIDATES).find((stop) => stop.ends.last >= lastNews);
}
