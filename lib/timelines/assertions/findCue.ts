import type { Span } from "../../language/text/layout.ts";
import { createFeatures } from "../../learning/features.ts";
import { scoreClasses, type Weights } from "../../learning/weights.ts";
import { isWord, topicAt } from "../events/cuedNote.ts";
import { type Assertion, addWordFeatures, FAMILIES, WORDS_AFTER, WORDS_BEFORE } from "./assertionFeatures.ts";
import type { AnalysedNote, Family } from "./findReaches.ts";
import { REACH } from "./reach.ts";

/** A word with less weight than this decides nothing by itself. */
const LEAST_WEIGHT = 4;

/** The cue of a family that reaches a token at least so surely. */
export function cueReaching(note: AnalysedNote, family: Family, token: number, least: number): Span | undefined {
  const { reach, cue, cueEnd } = note.reaches[family];
  if (reach[token]! < least) return undefined;
  return { start: note.tokens[cue[token]!]!.start, end: note.tokens[cueEnd[token]! - 1]!.end };
}

/**
 * The words that gave an event an unusual `value`: a rule's cue, else the word that the weights lean on most, else its
 * own word ("nontender").
 */
export function cueOfAssertion(
  note: AnalysedNote,
  assertion: Assertion,
  value: number,
  event: number,
  weights: Weights,
): Span {
  const { tokens, sentences } = note;
  const families: Family[] = FAMILIES[assertion];
  const family = families[Math.min(value, families.length) - 1]!;
  const byRule = cueReaching(note, family, event, REACH.ASIDE);
  if (byRule) return byRule;

  const { firstToken, endToken } = sentences[tokens[event]!.sentence]!;
  const [features, scores] = [createFeatures(), new Float64Array(weights.classes)];
  let best = { token: -1, weight: LEAST_WEIGHT };
  for (let i = Math.max(firstToken, event - WORDS_BEFORE); i < Math.min(endToken, event + WORDS_AFTER + 1); i++) {
    if (i === event || tokens[i]!.tag === "PUNCT" || isWord(note, i, "hisOrHer")) continue;
    features.length = 0;
    addWordFeatures(note, event, i, features);
    scoreClasses(weights, features, scores);
    if (scores[value]! - scores[0]! > best.weight) best = { token: i, weight: scores[value]! - scores[0]! };
  }
  const { start, end } = tokens[best.token] ?? cueReaching(note, family, event, REACH.BEYOND) ?? tokens[event]!;
  return { start, end };
}

/** The words that put an event ahead: "will", "recommended", or the heading of a plan. */
export function cueOfPlan(note: AnalysedNote, event: number): Span | undefined {
  const heading = note.sections[note.sentences[note.tokens[event]!.sentence]!.section]?.heading;
  return cueReaching(note, "planned", event, REACH.BEYOND) ?? (topicAt(note, event) === "plan" ? heading : undefined);
}
