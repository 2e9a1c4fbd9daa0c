import { withFields } from "../../../collections.ts";
import { createFeatures, type Features } from "../../../learning/features.ts";
import { choiceProbabilities } from "../../../learning/logLinear.ts";
import type { Weights } from "../../../learning/weights.ts";
import type { Days } from "../../times/calendar.ts";
import { daysOf, startOf } from "../bounds.ts";
import type { Dating, Estimate } from "../dating.ts";
import { isAtVisit } from "../rules/estimates.ts";
import { candidateFeatures } from "./candidateFeatures.ts";
import { type Candidate, candidatesOf } from "./candidates.ts";
import { type Belief, type Evidence, readStory, type Story } from "./story.ts";
import { subjectOf } from "./subject.ts";

/**
 * How likely a day must be to be given. One that the rules, a link or another mention propose has two methods behind it, and needs the
 * least. An earlier event that is dated to the visit looks like news, so the note's own date needs the most.
 */
const SURE = { proposed: 0.3, chosen: 0.7, document: 0.8 };
/** Bounds this many days apart date a fact, however unlikely that seems. */
const SETTLING_BOUNDS = 31;
/** A less likely day still passes from one fact to the next. */
const CARRIED = 0.3;
const SWEEPS = 2;

export interface Chooser extends Evidence {
  weights: Weights;
}

/** The probability of each candidate. `options` are their features, which the next call overwrites. */
export type Weigh = (event: number, candidates: Candidate[], options: Features[]) => number[];

/** Gives each fact that happened the likeliest of its candidate days, or no date where none is likely enough. */
export function chooseStarts(dating: Dating, chooser: Chooser): void {
  // A label can lie on white space, in a note that has nothing else.
  if (chooser.analysed.tokens.length === 0) return;
  const weigh: Weigh = (_fact, _candidates, options) => choiceProbabilities(chooser.weights, options);
  const story = readStory(dating, chooser);
  for (const [fact, candidates] of followStory(story, weigh)) {
    dating.estimates[fact] = decide(story, candidates, daysOf(dating.bounds, startOf(fact))) ?? null;
  }
  for (const fact of story.facts) dating.estimates[fact] ??= todayByLink(dating, fact);
}

/** "Admitted today with pneumonia": what is seen at the visit is dated with the event that it is linked to. */
function todayByLink(dating: Dating, fact: number): Estimate | null {
  const { links, estimates, noteDay } = dating;
  const linked = links[fact]!.filter(({ type }) => type === "OVERLAP" || type === "CONTAINS")
    .map(({ source, target }) => estimates[source === fact ? target : source])
    .find((other) => other && other.basis !== "document" && other.day === noteDay && other.precision === "day");
  return linked && isAtVisit(dating, fact) ? { ...linked, basis: "document" } : null;
}

function decide({ proposals }: Story, candidates: Weighed[], { first, last }: Days): Belief | undefined {
  const best = candidates[0];
  if (best && best.probability >= SURE[best.basis === "document" ? "document" : "chosen"]) return best;
  const isStatedElsewhere = best?.supports.some(
    ({ ground, from }) => ground === "namesake" && proposals[from!]?.basis === "stated",
  );
  if (best && isStatedElsewhere && best.probability >= SURE.proposed) return { ...best, basis: "inferred" };
  const proposed = candidates.find(
    ({ supports, basis }) =>
      basis !== "document" && supports.some(({ ground }) => ground === "rules" || ground === "linked"),
  );
  return proposed && (proposed.probability >= SURE.proposed || last - first <= SETTLING_BOUNDS) ? proposed : undefined;
}

/**
 * Reads the facts in order, so that each can lean on those before it, and then again, to lean on those after it. Gives
 * each fact's candidates as they were last weighed.
 */
export function followStory(story: Story, weigh: Weigh): Map<number, Weighed[]> {
  const beliefs = [...story.proposals];
  const choices = new Map<number, Weighed[]>();
  const lists: Features[] = [];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const fact of story.facts) {
      const candidates = candidatesOf(story, beliefs, fact);
      const subject = candidates.length > 0 ? subjectOf(story, beliefs, fact) : undefined;
      while (lists.length < candidates.length) lists.push(createFeatures());
      const options = candidates.map((candidate, place) =>
        candidateFeatures(story, beliefs, subject!, candidate, candidates.length - 1, lists[place]!),
      );
      const choice = weighed(candidates, weigh(fact, candidates, options));
      const best = choice[0];
      beliefs[fact] = best && best.probability >= CARRIED ? best : undefined;
      choices.set(fact, choice);
    }
  }
  return choices;
}

type Weighed = Candidate & { probability: number };

/** The likeliest first. Then candidates that agree share their probability: May 3 is also "in May". */
function weighed(candidates: Candidate[], probabilities: number[]): Weighed[] {
  const agree = (a: Candidate, b: Candidate) => Math.abs(a.day - b.day) <= Math.max(a.width, b.width) / 2;
  const shared = (one: Candidate) =>
    candidates.reduce((sum, other, place) => sum + (agree(one, other) ? probabilities[place]! : 0), 0);
  return candidates
    .map((_, place) => place)
    .sort((a, b) => probabilities[b]! - probabilities[a]!)
    .map((place) => withFields(candidates[place]!, { probability: shared(candidates[place]!) }));
}
