import { countBelow } from "../../../collections.ts";
import { addFeature, type Features } from "../../../learning/features.ts";
import { mix } from "../../../learning/hash.ts";
import { type Candidate, GROUNDS, type Support } from "./candidates.ts";
import { type Beliefs, dayOf, type Story } from "./story.ts";
import { ageOf, bitsOf, hash, type Subject } from "./subject.ts";
import { addEvent, addPlace, addTime } from "./supportFeatures.ts";
import { DATES as T } from "./templates.ts";

const AT_VISIT = -1;
const GAP_DAYS = [0, 7, 60];

/** Fills `features` anew. `rivals` is the number of other candidates. */
export function candidateFeatures(
  story: Story,
  beliefs: Beliefs,
  subject: Subject,
  candidate: Candidate,
  rivals: number,
  features: Features,
): Features {
  features.length = 0;
  const { event, relation, sort, topic, clock } = subject;
  const { day, basis, supports } = candidate;
  const age = basis === "document" ? AT_VISIT : ageOf(story.dating, day);
  const [atVisit, precision] = [Number(age === AT_VISIT), hash(candidate.precision)];
  const [toLast, toNext] = [gapOf(day, dayOf(story, clock.before)), gapOf(day, dayOf(story, clock.after))];
  addFeature(features, T.age, age, precision, sort);
  addFeature(features, T.ageInSection, age, topic, relation);
  addFeature(features, T.sandwich, toLast, toNext, relation);
  addFeature(features, T.nextDate, toNext, topic, Number(toLast === 0), relation);
  addFeature(features, T.rivals, Math.min(rivals, 5), relation, atVisit);
  addFeature(features, T.grounds, relation, bitsOf(supports.map(({ ground }) => GROUNDS.indexOf(ground))));
  addFeature(
    features,
    T.proposal,
    relation,
    hash(story.proposals[event]?.basis),
    Number(supports[0]!.ground === "rules"),
  );
  for (const trait of subject.broad) addFeature(features, T.trait, atVisit, trait);
  for (const trait of subject.narrow) addFeature(features, T.trait, atVisit, trait);

  for (const [place, support] of supports.entries()) {
    const { ground, from, rank } = support;
    // A thing that is named ten times is no surer than one named twice.
    if (ground === "namesake" && place > 0 && supports[place - 1]?.ground === ground) continue;
    const key = mix(hash(ground), ground === "rules" ? hash(basis) : sideOf(story, event, support));
    addFeature(features, T.groundRank, key, rank, relation);
    addFeature(features, T.groundAge, key, precision, age);
    for (const trait of subject.broad) addFeature(features, T.groundTrait, key, trait);
    if (from === undefined) continue;
    addPlace(features, story, subject, support, key);
    if (story.dating.mentions[from]!.kind === "time") addTime(features, story, subject, from, key);
    else addEvent(features, story, beliefs, subject, from, key);
  }
  return features;
}

/** Whether what gives the day comes before the event or after it, in its sentence or in another. */
function sideOf({ dating: { sentences } }: Story, event: number, { from }: Support): number {
  if (from === undefined) return 0;
  return (from < event ? 1 : 2) + (sentences[from] === sentences[event] ? 0 : 2);
}

/** How far it is to another day, in signed bands. */
function gapOf(from: number, to: number | undefined): number {
  if (to === undefined) return 9;
  return Math.sign(to - from) * countBelow(GAP_DAYS, Math.abs(to - from));
}
