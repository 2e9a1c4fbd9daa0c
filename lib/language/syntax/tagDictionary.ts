import { createWeights, ensureRow, rowOf, type Weights } from "../../learning/weights.ts";
import type { TreebankSentence } from "./treebank.ts";
import { WORD_CLASSES } from "./universalLabels.ts";

/** For the hash of each frequent word and each function word, its only class plus 1, or 0 if it has several. */
export type TagDictionary = Weights;

/** A word that the treebanks never show as a function word, and too rarely to be sure of its class. */
export const OPEN_CLASS = -2;

const FEWEST_OCCURRENCES = 30;
const LEAST_SHARE = 0.995;
const CLOSED_TAGS = new Set(["DET", "ADP", "PRON", "CCONJ", "SCONJ", "PART", "AUX"]);

export const CLOSED_CLASSES = [...WORD_CLASSES.keys()].filter((index) => CLOSED_TAGS.has(WORD_CLASSES[index]!.tag));

/** A word's index in WORD_CLASSES, OPEN_CLASS, or -1 if it may have any class. */
export function lookUpClass(dictionary: TagDictionary, hash: number): number {
  const row = rowOf(dictionary, hash);
  return row < 0 ? OPEN_CLASS : (dictionary.values[row]! | 0) - 1;
}

/** How often each word, by its hash, has each class. */
export function countClasses(sentences: TreebankSentence[]): Map<number, Int32Array> {
  const counts = new Map<number, Int32Array>();
  for (const { tokens, classes } of sentences) {
    for (const [i, { hash }] of tokens.entries()) {
      if (!counts.has(hash)) counts.set(hash, new Int32Array(WORD_CLASSES.length));
      counts.get(hash)![classes[i]!]!++;
    }
  }
  return counts;
}

export function learnTagDictionary(sentences: TreebankSentence[]): TagDictionary {
  const dictionary = createWeights(1);
  for (const [hash, times] of countClasses(sentences)) {
    const [most, total] = [Math.max(...times), times.reduce((sum, count) => sum + count)];
    const isCertain = total >= FEWEST_OCCURRENCES && most >= LEAST_SHARE * total;
    if (!isCertain && !CLOSED_CLASSES.some((closed) => times[closed]! > 0)) continue;
    const row = ensureRow(dictionary, hash);
    dictionary.values[row] = isCertain ? times.indexOf(most) + 1 : 0;
  }
  return dictionary;
}
