import type { Features } from "../../../learning/features.ts";
import { choiceProbabilities } from "../../../learning/logLinear.ts";
import type { Weights } from "../../../learning/weights.ts";
import type { Dating } from "../dating.ts";
import { candidateFeatures } from "./candidateFeatures.ts";
import { type Candidate, candidatesOf } from "./candidates.ts";
import { type Belief, type Beliefs, type Evidence, readStory, type Story } from "./story.ts";
import { subjectOf } from "./subject.ts";

/**
 * How likely a day must be to be given. An earlier event that is dated to the visit looks like news, so the note's own
 * date needs the most. A date that a link gives has two models behind it, and needs the least.
 */
export const SURE: Record<Belief["basis"], number> = { stated: 0.35, inferred: 0.55, document: 0.7 };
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
  const beliefs = followStory(story, (_, __, options) => choiceProbabilities(chooser.weights, options));
  for (const fact of story.facts) {
    const belief = beliefs[fact];
    dating.estimates[fact] = belief && belief.probability! >= SURE[belief.basis] ? belief : null;
  }
}

/** Reads the facts in order, so that each can lean on those before it, and then again, to lean on those after it. */
export function followStory(story: Story, weigh: Weigh): Beliefs {
  const beliefs = [...story.proposals];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const fact of story.facts) {
      const candidates = candidatesOf(story, beliefs, fact);
      const subject = subjectOf(story, beliefs, fact);
      const options = candidates.map((candidate) =>
        candidateFeatures(story, beliefs, subject, candidate, candidates.length - 1),
      );
      beliefs[fact] = likeliest(candidates, weigh(fact, candidates, options));
    }
  }
  return beliefs;
}

/** Candidates that agree share their probability: May 3 is also "in May". */
function likeliest(candidates: Candidate[], probabilities: number[]): Belief | undefined {
  if (candidates.length === 0) return undefined;
  const { supports, ...best } = candidates[probabilities.indexOf(Math.max(...probabilities))]!;
  const agrees = ({ day, width }: Candidate) => Math.abs(day - best.day) <= Math.max(width, best.width) / 2;
  const probability = candidates.reduce(
    (sum, candidate, place) => sum + (agrees(candidate) ? probabilities[place]! : 0),
    0,
  );
  return probability >= CARRIED ? { ...best, probability } : undefined;
}
