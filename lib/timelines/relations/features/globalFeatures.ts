import { addFeature, createFeatures, type Features } from "../../../learning/features.ts";
import { scoreClasses, type Weights } from "../../../learning/weights.ts";
import { DOC_TIME_LABELS, linkDocTimeIndex } from "../../decoding/problem.ts";
import { GLOBAL } from "./templates.ts";

// Table 2. Each global feature is a context of labels, whose weights are for the label that completes it.
function contexts(template: number, count: number): Features[] {
  return Array.from({ length: count }, (_, context) => {
    const features = createFeatures();
    addFeature(features, template, context);
    return features;
  });
}

/** Φsdr: the DocTimeRel before an event's, and the two before it. */
export const BIGRAMS = contexts(GLOBAL.bigram, DOC_TIME_LABELS);
export const TRIGRAMS = contexts(GLOBAL.trigram, DOC_TIME_LABELS ** 2);
/** Φdrtl: the DocTimeRels of a link's two events. */
export const LINK_DOC_TIMES = contexts(GLOBAL.linkDocTimes, DOC_TIME_LABELS ** 2);

export function ngramWeights(docTimes: Weights, ngrams: Features[]): Float64Array {
  const weights = new Float64Array(ngrams.length * DOC_TIME_LABELS);
  for (const [context, features] of ngrams.entries())
    scoreClasses(docTimes, features, weights, context * DOC_TIME_LABELS);
  return weights;
}

export function linkDocTimeWeights(links: Weights): Float64Array {
  const weights = new Float64Array(links.classes * LINK_DOC_TIMES.length);
  const scores = new Float64Array(links.classes);
  for (const [context, features] of LINK_DOC_TIMES.entries()) {
    scoreClasses(links, features, scores);
    for (const [label, score] of scores.entries()) weights[linkDocTimeIndex(label, 0, 0) + context] = score;
  }
  return weights;
}
