import { groupBy, withFields } from "../../collections.ts";
import type { Side } from "../../language/packs/recordWords.ts";
import type { Domain } from "../../terminology/domains.ts";
import type { Day } from "../timeline.ts";
import { absorbVaguer, type Hierarchy, type Topic } from "./absorbVaguer.ts";
import { type Episode, endAtLaterStop, splitAtStops } from "./episodes.ts";
import { familiesOf } from "./families.ts";
import { clusterAlike, splitByDirection, standingOf } from "./mergeOccurrences.ts";
import { lastCurrent, type Occurrence, occurrenceOf } from "./occurrenceOf.ts";
import { inOrderTold, isStop, type OccurrenceMention, persistenceOf, type Telling, tellingsOf } from "./tellings.ts";

interface FactFields {
  phraseKey: string;
  domain: Domain | null;
  conceptId: string | null;
  conceptName: string | null;
  side: Side | null;
  amount: string | null;
  value: number | null;
  secondValue: number | null;
  unit: string | null;
  route: string | null;
  frequency: string | null;
  endDate: Day | null;
  cue: string | null;
}

export interface FactMention extends OccurrenceMention, FactFields {
  /** A part of the body that its phrase names and its concept does not: "finger numbness", coded as numbness. */
  site: string | null;
}

export interface Fact extends Occurrence, FactFields {
  /** Whether it still held at its last mention. */
  ongoing: boolean;
  /** The `topicOf` each of its mentions. */
  topics: string[];
}

type Told = Telling<FactMention>;

/** What a fact is about: its concept, or its words if it has none. */
export const topicOf = ({ conceptId, phraseKey }: Pick<FactFields, "conceptId" | "phraseKey">) =>
  conceptId ?? phraseKey;

/** The real-world facts behind one patient's mentions, in the order of their first mention. */
export function mergeFacts(mentions: FactMention[], { ancestorsOf, isGeneral }: Hierarchy): Fact[] {
  // Merging counts ancestors, and mentions in between. Nothing outside a family may bear on either count.
  const topics = new Set(mentions.map(topicOf));
  const above = new Map([...topics].map((id) => [id, ancestorsOf(id).filter((each) => topics.has(each))]));
  const hierarchy = { ancestorsOf: (id: string) => above.get(id)!, isGeneral };
  const families = familiesOf([...topics], hierarchy);
  const byFamily = groupBy(mentions, (mention) => families.get(topicOf(mention)));
  return [...byFamily.values()]
    .flatMap((akin) => episodesOf(akin, hierarchy))
    .sort((a, b) => inOrderTold(a.members[0]!.mention, b.members[0]!.mention))
    .map((episode) => factOf(episode, hierarchy));
}

function episodesOf(mentions: FactMention[], hierarchy: Hierarchy): Episode<Told>[] {
  const told = tellingsOf(mentions);
  const byTopic = (tellings: Told[]) => groupBy(tellings, ({ mention }) => topicOf(mention));
  const endings = told.filter(endsWhatWasTaken);
  const [stopsAndDenials, stops] = [byTopic(endings), byTopic(endings.filter(isStop))];
  const facts: [Episode<Told>, Topic<Told>][] = [];
  for (const alike of groupBy(told, (telling) => `${telling.mention.domain} ${standingOf(telling)}`).values()) {
    const topics = topicsOf(alike);
    absorbVaguer(topics, hierarchy);
    for (const topic of topics) {
      for (const episode of topic.clusters.flatMap(splitAtStops)) facts.push([episode, topic]);
    }
  }
  for (const [episode, { id }] of facts) {
    if (!isTaken(episode.members[0]!) || !episode.members[0]!.mention.happened) continue;
    endAtLaterStop(episode, stopsAndDenials.get(id) ?? []);
    // "Completed chemotherapy" ends each of its drugs.
    for (const broader of hierarchy.ancestorsOf(id)) {
      if (hierarchy.isGeneral(broader)) endAtLaterStop(episode, stops.get(broader) ?? []);
    }
  }
  return facts.map(([episode]) => episode);
}

const isTaken = ({ mention: { domain } }: Telling) => domain === "drug" || domain === "habit";

/** A stop, or a denial such as "does not smoke". */
function endsWhatWasTaken(telling: Told): boolean {
  const { happened, polarity, modality, subject, docTimeRel } = telling.mention;
  const isDenial =
    polarity === "NEG" && modality === "ACTUAL" && subject === "PATIENT" && docTimeRel.endsWith("OVERLAP");
  return isTaken(telling) && (happened ? isStop(telling) : isDenial && !telling.repeated);
}

/** Each measured value is a fact of its own, while a drug stays one fact as its dose changes. */
function resultOf({ domain, amount, value, secondValue }: FactMention): string | null {
  if (domain !== "measurement" || amount === null) return null;
  return value === null ? amount.toLowerCase() : `${value}/${secondValue}`;
}

const detailsOf = (mention: FactMention) => [mention.side, mention.site, resultOf(mention)];

function topicsOf(alike: Told[]): Topic<Told>[] {
  const groups = groupBy(alike, ({ mention }) => JSON.stringify([topicOf(mention), detailsOf(mention)]));
  return [...groups.values()].map((tellings) => {
    const { mention } = tellings[0]!;
    const byWords = groupBy(tellings, (telling) => telling.mention.phraseKey);
    const isDirected = [...byWords.values()].some((same) => splitByDirection(same).length > 1);
    const clusters = (isDirected ? splitByDirection(tellings) : [tellings]).flatMap((each) => clusterAlike(each, true));
    // Two values that are alike and days apart are two tests.
    if (mention.domain === "measurement") for (const cluster of clusters) cluster.conflicting = false;
    return { id: topicOf(mention), details: detailsOf(mention), clusters };
  });
}

function factOf(episode: Episode<Told>, hierarchy: Hierarchy): Fact {
  const mentions = episode.members.map(({ mention }) => mention);
  const depth = (mention: FactMention) => hierarchy.ancestorsOf(topicOf(mention)).length;
  const { conceptId, conceptName } = mentions.reduce((best, each) => (depth(each) > depth(best) ? each : best));
  const { phraseKey, domain, cue, polarity, modality, subject } = mentions[0]!;
  const latest = <Key extends keyof FactFields>(key: Key) =>
    mentions.findLast((each) => each[key] !== null)?.[key] ?? null;
  const { amount, value, secondValue, unit } = mentions.findLast((each) => each.amount !== null) ?? mentions[0]!;
  const holds = (telling: Telling) => telling.ongoing || persistenceOf(telling) !== undefined || domain === "allergy";
  return withFields(occurrenceOf(episode), {
    phraseKey,
    domain,
    conceptId,
    conceptName,
    amount,
    value,
    secondValue,
    unit,
    cue,
    side: latest("side"),
    route: latest("route"),
    frequency: latest("frequency"),
    endDate: episode.stop?.endDate ?? null,
    ongoing: polarity === "POS" && modality === "ACTUAL" && subject === "PATIENT" && lastCurrent(episode).some(holds),
    topics: [...new Set(mentions.map(topicOf))],
  });
}
