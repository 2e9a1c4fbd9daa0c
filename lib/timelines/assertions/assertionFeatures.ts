import { addFeature, createFeatures, type Features } from "../../learning/features.ts";
import { hashText } from "../../learning/hash.ts";
import { createPerceptron, update } from "../../learning/perceptron.ts";
import type { Weights } from "../../learning/weights.ts";
import { type CuedNote, namesEvent } from "../events/cuedNote.ts";
import { MODALITIES, POLARITIES, SUBJECTS } from "../timeline.ts";
import { hedgeReaches, suppositionReaches } from "./modality.ts";
import { negationReaches } from "./negation.ts";
import { REACH, type Reaches } from "./reach.ts";
import { relativeReaches } from "./relatives.ts";
import { ASSERTION } from "./templates.ts";

/** What is asserted of an event, and the values that each assertion can take. The first is the usual one. */
export const ASSERTIONS = { polarity: POLARITIES, modality: MODALITIES, subject: SUBJECTS };
export type Assertion = keyof typeof ASSERTIONS;

/** For each assertion, the reaches of the cues for its second, third… value. */
export type AssertionReaches = Record<Assertion, Reaches[]>;

export function findReaches(note: CuedNote): AssertionReaches {
  return {
    polarity: [negationReaches(note)],
    modality: [hedgeReaches(note), suppositionReaches(note)],
    subject: [relativeReaches(note)],
  };
}

/** How many updates the rules' verdict is worth before any training. Labels are few, and the rules cover more. */
const RULE_WEIGHT = 30;

/** Weights that follow the rules alone, for training to start from. */
export function ruleWeights(assertion: Assertion): Weights {
  const perceptron = createPerceptron(ASSERTIONS[assertion].length);
  for (const value of ASSERTIONS[assertion].keys()) {
    const features = createFeatures();
    addFeature(features, ASSERTION.verdict, value);
    update(perceptron, features, value, RULE_WEIGHT);
  }
  return perceptron.weights;
}

/** The value that the rules give, by its position. */
function verdictOn(families: Reaches[], event: number): number {
  return 1 + families.findLastIndex(({ reach }) => reach[event]! >= REACH.LISTED);
}

/**
 * The rules' verdict where it is final: when no cue is near, and when a cue plainly governs a word known to name an
 * event. Corpora label such cases unevenly, and a classifier that learned that would store "possible stroke" as a stroke.
 */
export function settledValue(note: CuedNote, families: Reaches[], event: number): number | undefined {
  const verdict = verdictOn(families, event);
  if (verdict > 0) return namesEvent(note, event) ? verdict : undefined;
  return families.every(({ reach }) => reach[event] === REACH.NONE) ? 0 : undefined;
}

export function assertionFeatures(note: CuedNote, families: Reaches[], event: number, features: Features): void {
  const { tokens, sentences, sections, terms } = note;
  const token = tokens[event]!;
  const { firstToken, endToken, section } = sentences[token.sentence]!;
  const word = (i: number) => (i >= firstToken && i < endToken ? tokens[i]!.hash : 0);
  const [tag, relation] = [hashText(token.tag), hashText(token.relation)];
  const verdict = verdictOn(families, event);
  features.length = 0;
  addFeature(features, ASSERTION.verdict, verdict);
  addFeature(features, ASSERTION.word, verdict, token.hash);
  addFeature(features, ASSERTION.kindAndTag, verdict, terms[event], tag);
  addFeature(features, ASSERTION.lastWord, verdict, word(event - 1));
  addFeature(features, ASSERTION.nextWord, verdict, word(event + 1));
  addFeature(features, ASSERTION.headWord, verdict, word(token.head), relation);
  addFeature(features, ASSERTION.topic, verdict, hashText(sections[section]?.topic ?? ""));
  addFeature(features, ASSERTION.kindAndStyle, verdict, terms[event], note.style);
  addFeature(features, ASSERTION.tagAndStyle, verdict, tag, note.style);
  for (const [family, { reach, cue }] of families.entries()) {
    const [how, from] = [reach[event]! * 4 + family, cue[event]!];
    if (from < 0) continue;
    const cueWord = tokens[from]!.hash;
    const head = token.head < 0 ? REACH.NONE : reach[token.head];
    addFeature(features, ASSERTION.reach, how);
    addFeature(features, ASSERTION.cue, how, cueWord);
    addFeature(features, ASSERTION.cueAndTag, how, cueWord, tag);
    addFeature(features, ASSERTION.distance, how, Math.min(32 - Math.clz32(Math.abs(event - from)), 5));
    addFeature(features, ASSERTION.headReach, how, relation, head);
    addFeature(features, ASSERTION.reachAndKind, how, terms[event]);
    addFeature(features, ASSERTION.cueAndNext, how, cueWord, tokens[from + 1]?.hash);
    addFeature(features, ASSERTION.reachAndHead, how, word(token.head));
    addFeature(features, ASSERTION.reachAndLast, how, word(event - 1));
    addFeature(features, ASSERTION.reachAndWord, how, token.hash);
  }
}
