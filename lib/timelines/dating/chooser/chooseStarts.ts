import { withFields } from "../../../collections.ts";
import type { Features } from "../../../learning/features.ts";
import { choiceProbabilities } from "../../../learning/logLinear.ts";
import type { Weights } from "../../../learning/weights.ts";
import type { Days } from "../../times/calendar.ts";
import { daysOf, startOf } from "../bounds.ts";
import type { Dating } from "../dating.ts";
import { candidateFeatures } from "./candidateFeatures.ts";
import { type Candidate, candidatesOf } from "./candidates.ts";
import { type Belief, type Evidence, readStory, type Story } from "./story.ts";
import { subjectOf } from "./subject.ts";

/**
 * How likely a day must be to be given. One that the rules or a link propose has two methods behind it, and needs the
 * least. An earlier event that is dated to the visit looks like news, so the note's own date needs the most.
 */
export const SURE = { proposed: 0.3, chosen: 0.7, document: 0.8 };
/** Bounds this many days apart date a fact, however unlikely that seems. */
const SETTLING_BOUNDS = 31;
/** A less likely day still passes from one fact to the next. */
const CARRIED = 0.3;
const SWEEPS = 2;

export interface Chooser extends Evidence {
  weights: Weights;
}

export type Weigh = (event: number, candidates: Candidate[], options: Features[]) => number[];

/** Gives each fact that happened the likeliest of its candidate days, or no date where none is likely enough. */
export function chooseStarts(dating: Dating, chooser: Chooser): void {
  // A label can lie on white space, in a note that has nothing else.
  if (chooser.analysed.tokens.length === 0) return;
  const story = readStory(dating, chooser);
  const verdicts = new Map<number, Belief | undefined>();
  followStory(story, (fact, candidates, options) => {
    const probabilities = choiceProbabilities(chooser.weights, options);
    verdicts.set(fact, decide(weighed(candidates, probabilities), daysOf(dating.bounds, startOf(fact))));
    return probabilities;
  });
  for (const [fact, verdict] of verdicts) dating.estimates[fact] = verdict ?? null;
}

function decide(candidates: Weighed[], { first, last }: Days): Belief | undefined {
  const best = candidates[0];
  if (best && best.probability >= SURE[best.basis === "document" ? "document" : "chosen"]) return best;
  const proposed = candidates.find(
    ({ supports, basis }) =>
      basis !== "document" && supports.some(({ ground }) => ground === "rules" || ground === "linked"),
  );
  return proposed && (proposed.probability >= SURE.proposed || last - first <= SETTLING_BOUNDS) ? proposed : undefined;
}

/** Reads the facts in order, so that each can lean on those before it, and then again, to lean on those after it. */
export function followStory(story: Story, weigh: Weigh): void {
  const beliefs = [...story.proposals];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const fact of story.facts) {
      const candidates = candidatesOf(story, beliefs, fact);
      const subject = candidates.length > 0 ? subjectOf(story, beliefs, fact) : undefined;
      const options = candidates.map((candidate) =>
        candidateFeatures(story, beliefs, subject!, candidate, candidates.length - 1),
      );
      const [best] = weighed(candidates, weigh(fact, candidates, options));
      beliefs[fact] = best && best.probability >= CARRIED ? best : undefined;
    }
  }
}

type Weighed = Candidate & { probability: number };

/** The likeliest first. Then candidates that agree share their probability: May 3 is also "in May". */
function weighed(candidates: Candidate[], probabilities: number[]): Weighed[] {
  const agree = (a: Candidate, b: Candidate) => Math.abs(a.day - b.day) <= Math.max(a.width, b.width) / 2;
  const shared = (one: Candidate) =>
    candidates.reduce((sum, other, place) => sum + (agree(one, other) ? probabilities[place]! : 0), 0);
  return [...candidates.keys()]
    .sort((a, b) => probabilities[b]! - probabilities[a]!)
    .map((place) => withFields(candidates[place]!, { probability: shared(candidates[place]!) }));
}
