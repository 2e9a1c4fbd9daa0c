import { addFeature, createFeatures, type Features } from "../../learning/features.ts";
import { averagedWeights, createPerceptron, learn } from "../../learning/perceptron.ts";
import { createRandom, nextRandom, shuffled } from "../../learning/random.ts";
import { bestClass, scoreClasses, type Weights } from "../../learning/weights.ts";
import type { Token } from "../analysedText.ts";
import { LONGEST_SENTENCE } from "../text/sentenceEnd.ts";
import { lacksSmallLetters, prefixOf, shapeOf, suffixOf } from "../text/wordShape.ts";
import { CLOSED_CLASSES, learnTagDictionary, lookUpClass, OPEN_CLASS, type TagDictionary } from "./tagDictionary.ts";
import { TAG } from "./templates.ts";
import type { TreebankSentence } from "./treebank.ts";
import { WORD_CLASSES } from "./universalLabels.ts";
import { clusterOf, coarseClusterOf, type WordClusters } from "./wordClusters.ts";

/** The words of one sentence as numbers. Word i is at i + MARGIN, between zeros, so features need no range checks. */
export interface Words {
  length: number;
  hashes: Int32Array;
  shapes: Int32Array;
  endings: Int32Array;
  clusters: Int32Array;
  coarseClusters: Int32Array;
  /** Index in WORD_CLASSES, plus 1. */
  classes: Int32Array;
}

export interface Tagger {
  weights: Weights;
  dictionary: TagDictionary;
}

export interface Schedule {
  epochs: number;
  /** Features with no weight above this are dropped. */
  prune: number;
}

export const MARGIN = 3;
const TRAINING_MARGIN = 8;
/** Hiding a word now and then teaches the tagger to go by endings and context, as it must for most clinical words. */
const WORD_DROPOUT = 0.2;

export function createWords(capacity = LONGEST_SENTENCE): Words {
  const column = () => new Int32Array(capacity + 2 * MARGIN);
  return {
    length: 0,
    hashes: column(),
    shapes: column(),
    endings: column(),
    clusters: column(),
    coarseClusters: column(),
    classes: column(),
  };
}

export function describeWords(tokens: Token[], clusters: WordClusters, words = createWords(tokens.length)): Words {
  const ignoreCase = lacksSmallLetters(tokens, 0, tokens.length);
  words.length = tokens.length;
  for (let i = 0, at = MARGIN; i < tokens.length + MARGIN; i++, at++) {
    const token = i < tokens.length ? tokens[i] : undefined;
    words.hashes[at] = token ? token.hash : 0;
    words.shapes[at] = token ? shapeOf(token, ignoreCase) : 0;
    words.endings[at] = token ? suffixOf(token, 3) : 0;
    words.clusters[at] = token ? clusterOf(clusters, token.hash) + 1 : 0;
    words.coarseClusters[at] = token ? coarseClusterOf(clusters, token.hash) + 1 : 0;
    words.classes[at] = 0;
  }
  return words;
}

export function tagFeatures(token: Token, words: Words, at: number, hideWord: boolean, features: Features): void {
  const { hashes, shapes, endings, clusters, coarseClusters, classes } = words;
  features.length = 0;
  if (!hideWord) {
    addFeature(features, TAG.word, hashes[at]);
    addFeature(features, TAG.wordAndLastClass, hashes[at], classes[at - 1]);
    addFeature(features, TAG.wordAndNext, hashes[at], hashes[at + 1]);
    addFeature(features, TAG.wordAndLast, hashes[at], hashes[at - 1]);
    addFeature(features, TAG.wordAndNextCoarse, hashes[at], coarseClusters[at + 1]);
  }
  addFeature(features, TAG.suffix1AndLastClass, suffixOf(token, 1), classes[at - 1]);
  addFeature(features, TAG.suffix2, suffixOf(token, 2));
  addFeature(features, TAG.suffix3, endings[at]);
  addFeature(features, TAG.suffix4, suffixOf(token, 4));
  addFeature(features, TAG.prefix3, prefixOf(token, 3));
  addFeature(features, TAG.shapeAndOpening, shapes[at], at === MARGIN ? 1 : 0);
  addFeature(features, TAG.shapes, shapes[at], shapes[at - 1], shapes[at + 1]);
  addFeature(features, TAG.cluster, clusters[at]);
  addFeature(features, TAG.coarseAndLastClass, coarseClusters[at], classes[at - 1]);
  addFeature(features, TAG.coarseAndNext, coarseClusters[at], coarseClusters[at + 1]);
  addFeature(features, TAG.lastTwoClasses, classes[at - 1], classes[at - 2]);
  addFeature(features, TAG.lastWord, hashes[at - 1]);
  addFeature(features, TAG.secondLastWord, hashes[at - 2]);
  addFeature(features, TAG.nextWord, hashes[at + 1]);
  addFeature(features, TAG.nextSuffix, endings[at + 1]);
  addFeature(features, TAG.nextCluster, clusters[at + 1]);
  addFeature(features, TAG.secondNextCoarse, coarseClusters[at + 2]);
  addFeature(features, TAG.lastCluster, clusters[at - 1]);
  addFeature(features, TAG.suffix5, suffixOf(token, 5));
}

const features = createFeatures();
const scores = new Float64Array(WORD_CLASSES.length);

/** Fills `words.classes`, greedily from left to right. */
export function tagWords(tokens: Token[], words: Words, { weights, dictionary }: Tagger): void {
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i]!;
    let wordClass = lookUpClass(dictionary, token.hash);
    if (wordClass < 0) {
      tagFeatures(token, words, i + MARGIN, false, features);
      scoreClasses(weights, features, scores);
      if (wordClass === OPEN_CLASS) for (const closed of CLOSED_CLASSES) scores[closed] = Number.NEGATIVE_INFINITY;
      wordClass = bestClass(scores);
    }
    words.classes[i + MARGIN] = wordClass + 1;
  }
}

export function trainTagger(
  sentences: TreebankSentence[],
  clusters: WordClusters,
  { epochs, prune }: Schedule,
): Tagger {
  const perceptron = createPerceptron(WORD_CLASSES.length);
  const dictionary = learnTagDictionary(sentences);
  const random = createRandom(1);
  const examples = sentences.map((sentence) => ({ ...sentence, words: describeWords(sentence.tokens, clusters) }));
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { tokens, classes, words } of shuffled(examples, random)) {
      for (const [i, token] of tokens.entries()) {
        const known = lookUpClass(dictionary, token.hash);
        // Certain words are still learned from when hidden: they stand in for the rare words of their class.
        const hideWord = nextRandom(random) < WORD_DROPOUT;
        let predicted = known;
        if (known < 0 || hideWord) {
          tagFeatures(token, words, i + MARGIN, hideWord, features);
          predicted = learn(perceptron, features, classes[i]!, scores, TRAINING_MARGIN);
        }
        words.classes[i + MARGIN] = (known < 0 ? predicted : known) + 1;
      }
    }
  }
  return { weights: averagedWeights(perceptron, prune), dictionary };
}
