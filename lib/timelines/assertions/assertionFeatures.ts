import { addFeature, createFeatures, type Features } from "../../learning/features.ts";
import { hashText } from "../../learning/hash.ts";
import { createPerceptron, update } from "../../learning/perceptron.ts";
import type { Weights } from "../../learning/weights.ts";
import { namesEvent, type Reading } from "../events/reading.ts";
import { MODALITIES, POLARITIES, SUBJECTS } from "../timeline.ts";
import { hedgeScopes, suppositionScopes } from "./modality.ts";
import { negationScopes } from "./negation.ts";
import { relativeScopes } from "./relatives.ts";
import { REACH, type Scopes } from "./scopes.ts";

/** What is asserted of an event, and the values that each assertion can take. The first is the usual one. */
export const ASSERTIONS = { polarity: POLARITIES, modality: MODALITIES, subject: SUBJECTS };
export type Assertion = keyof typeof ASSERTIONS;

/** For each assertion, the scopes of the cues for its second, third… value. */
export type AssertionScopes = Record<Assertion, Scopes[]>;

export function findScopes(reading: Reading): AssertionScopes {
  return {
    polarity: [negationScopes(reading)],
    modality: [hedgeScopes(reading), suppositionScopes(reading)],
    subject: [relativeScopes(reading)],
  };
}

const VERDICT = 0;
/** How many updates the rules' verdict is worth before any training. Labels are few, and the rules cover more. */
const RULE_WEIGHT = 30;

/** Weights that follow the rules alone, for training to start from. */
export function ruleWeights(assertion: Assertion): Weights {
  const perceptron = createPerceptron(ASSERTIONS[assertion].length);
  for (const value of ASSERTIONS[assertion].keys()) {
    const features = createFeatures();
    addFeature(features, VERDICT, value);
    update(perceptron, features, value, RULE_WEIGHT);
  }
  return perceptron.weights;
}

/** The value that the rules give, by its position. */
function verdictOn(families: Scopes[], event: number): number {
  return 1 + families.findLastIndex(({ reach }) => reach[event]! >= REACH.LISTED);
}

/**
 * The rules' verdict where it is final: when no cue is near, and when a cue plainly governs a word known to name an
 * event. Corpora label such cases unevenly, and a classifier that learned that would store "possible stroke" as a stroke.
 */
export function settledValue(reading: Reading, families: Scopes[], event: number): number | undefined {
  const verdict = verdictOn(families, event);
  if (verdict > 0) return namesEvent(reading, event) ? verdict : undefined;
  return families.every(({ reach }) => reach[event] === REACH.NONE) ? 0 : undefined;
}

export function assertionFeatures(reading: Reading, families: Scopes[], event: number, features: Features): void {
  const { tokens, sentences, sections, terms } = reading;
  const token = tokens[event]!;
  const { firstToken, endToken, section } = sentences[token.sentence]!;
  const word = (i: number) => (i >= firstToken && i < endToken ? tokens[i]!.hash : 0);
  const [tag, relation] = [hashText(token.tag), hashText(token.relation)];
  const verdict = verdictOn(families, event);
  features.length = 0;
  addFeature(features, VERDICT, verdict);
  addFeature(features, 1, verdict, token.hash);
  addFeature(features, 2, verdict, terms[event], tag);
  addFeature(features, 3, verdict, word(event - 1));
  addFeature(features, 4, verdict, word(event + 1));
  addFeature(features, 5, verdict, word(token.head), relation);
  addFeature(features, 6, verdict, hashText(sections[section]?.topic ?? ""));
  addFeature(features, 7, verdict, terms[event], reading.style);
  addFeature(features, 8, verdict, tag, reading.style);
  for (const [family, { reach, cue }] of families.entries()) {
    const [how, from] = [reach[event]! * 4 + family, cue[event]!];
    if (from < 0) continue;
    const cueWord = tokens[from]!.hash;
    const head = token.head < 0 ? REACH.NONE : reach[token.head];
    addFeature(features, 10, how);
    addFeature(features, 11, how, cueWord);
    addFeature(features, 12, how, cueWord, tag);
    addFeature(features, 13, how, Math.min(32 - Math.clz32(Math.abs(event - from)), 5));
    addFeature(features, 14, how, relation, head);
    addFeature(features, 15, how, terms[event]);
    addFeature(features, 16, how, cueWord, tokens[from + 1]?.hash);
    addFeature(features, 17, how, word(token.head));
    addFeature(features, 18, how, word(event - 1));
    addFeature(features, 19, how, token.hash);
  }
}
