import type { WordClusters } from "../../language/syntax/wordClusters.ts";
import { addFeature, createFeatures, type Features } from "../../learning/features.ts";
import { createPerceptron, update } from "../../learning/perceptron.ts";
import type { Weights } from "../../learning/weights.ts";
import { DOMAINS } from "../../terminology/domains.ts";
import { assertionFeatures } from "../assertions/assertionFeatures.ts";
import type { AnalysedNote } from "../assertions/findReaches.ts";
import { ASSERTION } from "../assertions/templates.ts";
import { domainFeatures } from "../facts/domainFeatures.ts";
import { DOMAIN } from "../facts/templates.ts";
import { type EventLabel, MODALITIES, POLARITIES, SUBJECTS } from "../timeline.ts";
import type { EventInTurn, EventTokens } from "./eventTokens.ts";

/** What is decided of each event, and the values that it can take. The first is the usual one. */
export const VALUES = {
  domain: [undefined, ...DOMAINS],
  polarity: POLARITIES,
  modality: MODALITIES,
  subject: SUBJECTS,
} as const;

export type Property = keyof typeof VALUES;
export const PROPERTIES = Object.keys(VALUES) as Property[];

/** The position of each label's value, or -1 where it is unknown. A missing domain is known only beside others. */
export function labelledValues(labels: readonly EventLabel[], property: Property, hasDomains = false): number[] {
  const values: readonly (string | undefined)[] = VALUES[property];
  const isKnown = property !== "domain" || hasDomains || labels.some(({ domain }) => domain);
  return labels.map((label) => (isKnown ? values.indexOf(label[property]) : -1));
}

/**
 * Goes through the events in text order, since each sees the value of the one before. `decide` gets an event's index and
 * a way to ask for its features, and gives its value.
 */
export function decideInTurn(
  note: AnalysedNote,
  events: readonly EventTokens[],
  property: Property,
  clusters: WordClusters,
  decide: (event: number, featuresOf: () => Features) => number,
): number[] {
  const values = events.map(() => 0);
  const features = createFeatures();
  let previous: EventInTurn["previous"];
  for (const index of [...events.keys()].sort((a, b) => events[a]!.head - events[b]!.head)) {
    const { head } = events[index]!;
    const value = decide(index, () => {
      if (property === "domain") domainFeatures(note, { head, previous }, clusters, features);
      else assertionFeatures(note, property, { head, previous }, clusters, features);
      return features;
    });
    values[index] = value;
    previous = { head, value };
  }
  return values;
}

/** How many updates the rules' verdict is worth before any training. Labels are few, and the rules cover more. */
const RULE_WEIGHT = 60;

/** Weights that follow the rules alone, for training to start from. */
export function ruleWeights(property: Property): Weights {
  const perceptron = createPerceptron(VALUES[property].length);
  for (const value of VALUES[property].keys()) {
    const features = createFeatures();
    addFeature(features, property === "domain" ? DOMAIN.verdict : ASSERTION.verdict, value);
    update(perceptron, features, value, RULE_WEIGHT);
  }
  return perceptron.weights;
}
