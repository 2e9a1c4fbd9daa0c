import { addFeature, type Features } from "../../../learning/features.ts";
import { mix } from "../../../learning/hash.ts";
import { dependencyPath } from "../../relations/dependencyPath.ts";
import { band } from "../../relations/noteView.ts";
import type { FoundTime } from "../../times/foundTime.ts";
import type { RelatedEvent } from "../dating.ts";
import type { Support } from "./candidates.ts";
import type { Beliefs, Story } from "./story.ts";
import { hash, type Subject, verdict } from "./subject.ts";
import { DATES as T } from "./templates.ts";

const NEAR_TOKENS = 10;

/** How the event and the mention that gives the day lie in the text. */
export function addPlace(
  features: Features,
  { dating, view }: Story,
  { event, relation, topic }: Subject,
  { from, rank }: Support,
  key: number,
): void {
  const [site, other] = [view.sites[event]!, view.sites[from!]!];
  const { sentences, tokens } = dating.analysed;
  const [here, there] = [sentences[site.sentence]!, sentences[other.sentence]!];
  const layout =
    Number(here.section === there.section) +
    2 * Number(here.paragraph === there.paragraph) +
    4 * Number(view.lineOf[site.sentence] === view.lineOf[other.sentence]);
  addFeature(features, T.distance, key, band(Math.abs(site.sentence - other.sentence)), layout, Math.min(rank, 1));
  addFeature(features, T.topics, key, topic, view.topics[other.sentence]!);
  const link = dating.links[event]!.find(({ source, target }) => source === from || target === from);
  addFeature(features, T.link, key, link ? mix(hash(link.type), Number(link.source === event)) : 0, relation);
  if (here !== there) {
    const opening = here.firstToken;
    addFeature(features, T.opening, key, view.role[opening] || view.word[opening]!);
    return;
  }
  const path = dependencyPath(view, other.head, site.head);
  addFeature(features, T.path, key, path?.relations ?? 0, path?.conjuncts ?? 0);
  addFeature(features, T.markedPath, key, path?.marked ?? 0);
  const [first, end] = from! < event ? [other.last + 1, site.first] : [site.last + 1, other.first];
  addFeature(features, T.clause, key, band(Math.max(0, end - first)), Number(site.clause === other.clause));
  let separators = 0;
  for (let token = Math.max(first, end - 3 * NEAR_TOKENS); token < end; token++) {
    const { tag, text } = tokens[token]!;
    separators |= 1 << (["CCONJ", "VERB", "ADP", ",", ";", "(", ")", ":"].indexOf(tag === "PUNCT" ? text : tag) + 1);
    if (view.role[token]) addFeature(features, T.roleBetween, key, view.role[token]!);
    if (end - first <= NEAR_TOKENS && tag !== "NOUN" && tag !== "PROPN")
      addFeature(features, T.wordBetween, key, view.word[token]!);
  }
  addFeature(features, T.separators, key, separators >> 1, Math.min(Math.abs(from! - event), 3));
}

export function addTime(
  features: Features,
  { dating, view, endTimes }: Story,
  { event, relation }: Subject,
  from: number,
  key: number,
): void {
  const { first, last, word, sort } = view.sites[from]!;
  const { length, offset, measures, tense } = dating.mentions[from] as FoundTime;
  addFeature(features, T.wordBeforeTime, key, view.word[first - 1] ?? 0, relation);
  addFeature(features, T.roleBeforeTime, key, view.role[first - 1] ?? 0);
  addFeature(features, T.wordAfterTime, key, view.word[last + 1] ?? 0);
  addFeature(features, T.timeWords, key, word);
  addFeature(features, T.timeSort, key, sort, hash((length ?? offset?.length)?.unit));
  addFeature(features, T.timeCounts, key, mix(hash(measures ?? offset?.from), tense ?? offset?.side ?? 0), relation);
  const hasOwnTime = dating.links[event]!.some(
    ({ source, target }) =>
      source !== from && target !== from && dating.mentions[source === event ? target : source]!.kind === "time",
  );
  addFeature(
    features,
    T.timeLinks,
    key,
    Math.min(dating.links[from]!.length, 2),
    Number(endTimes.has(from)),
    Number(hasOwnTime),
  );
}

export function addEvent(
  features: Features,
  story: Story,
  beliefs: Beliefs,
  { event, relation, sort }: Subject,
  from: number,
  key: number,
): void {
  const { dating, view } = story;
  const [mention, other] = [dating.mentions[event], dating.mentions[from]] as [RelatedEvent, RelatedEvent];
  const site = view.sites[from]!;
  addFeature(features, T.otherSort, key, sort, hash(other.docTimeRel), hash(other.domain));
  addFeature(features, T.otherKind, key, site.kind, hash(mention.domain));
  addFeature(features, T.otherBelief, key, verdict(beliefs[from]), relation);
  const phraseOf = ({ phrase }: RelatedEvent) => dating.analysed.text.slice(phrase.start, phrase.end).toLowerCase();
  const sameConcept = mention.concept && other.concept ? Number(mention.concept.id === other.concept.id) : 2;
  addFeature(
    features,
    T.sameName,
    key,
    sameConcept + 4 * Number(phraseOf(mention) === phraseOf(other)) + 8 * Number(site.word === view.sites[event]!.word),
    hash(mention.domain),
  );
  addFeature(features, T.mentionsApart, key, band(Math.abs(from - event)), relation);
}
