import { groupBy } from "../../collections.ts";
import { type Cluster, clusterMentions, clusterOf, join } from "./clusterMentions.ts";
import { type Episode, endAtLaterStop, splitAtStops } from "./episodes.ts";
import { type Occurrence, occurrenceOf } from "./occurrenceOf.ts";
import { isStop, type OccurrenceMention, type Telling, tellingsOf } from "./tellings.ts";
import { directionOf } from "./wording.ts";

/** The real-world occurrences behind one patient's mentions of one phrase, in the order of their first mention. */
export function mergeOccurrences(mentions: OccurrenceMention[]): Occurrence[] {
  const told = tellingsOf(mentions);
  const episodes = splitByDirection(told)
    .flatMap((group) => [...groupBy(group, standingOf).values()])
    .flatMap((group) => {
      const stops = group.filter(isStop);
      const ofGroup = clusterAlike(group, false).flatMap(splitAtStops);
      for (const episode of ofGroup) endAtLaterStop(episode, stops);
      return ofGroup;
    });
  return episodes.sort(byFirstMention).map(occurrenceOf);
}

const byFirstMention = (a: Episode, b: Episode) => a.members[0]!.index - b.members[0]!.index;

/** Only tellings of one standing merge. */
export function standingOf({ mention: { polarity, modality, subject, happened, docTimeRel } }: Telling): string {
  return `${polarity} ${modality} ${subject} ${happened} ${docTimeRel === "AFTER"}`;
}

/** Clusters tellings of one standing. What is denied, feared or another's is one row, but for the days that it names. */
export function clusterAlike<Told extends Telling>(tellings: Told[], guessing: boolean): Cluster<Told>[] {
  const { happened, docTimeRel, polarity, modality, domain } = tellings[0]!.mention;
  const isPlan = docTimeRel === "AFTER" && polarity === "POS" && modality === "ACTUAL";
  if (happened || isPlan) return clusterMentions(tellings, guessing);
  const hasOwnDate = ({ basis, day, noteDay }: Telling) =>
    basis === "stated" && day !== noteDay && domain !== "allergy";
  const [first, ...others] = tellings.filter((telling) => !hasOwnDate(telling));
  if (!first || (polarity === "POS" && tellings.some(hasOwnDate))) return clusterMentions(tellings, guessing);
  const cluster = clusterOf(first);
  for (const telling of others) join(cluster, telling);
  return [cluster, ...clusterMentions(tellings.filter(hasOwnDate), guessing)];
}

/** A phrase's key ignores word order, and so is the same for "left to right" and "right to left". */
export function splitByDirection<Told extends Telling>(tellings: Told[]): Told[][] {
  const phrases = new Set(tellings.map(({ mention }) => mention.phrase));
  if (phrases.size === 1) return [tellings];
  const directions = new Map([...phrases].map((phrase) => [phrase, directionOf(phrase)]));
  if (new Set([...directions.values()].filter(Boolean)).size < 2) return [tellings];
  return [...groupBy(tellings, ({ mention }) => directions.get(mention.phrase)).values()];
}
