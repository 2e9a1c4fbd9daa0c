import { addFeature, type Features } from "../../learning/features.ts";
import { LONGEST_SENTENCE } from "../text/sentenceEnd.ts";
import { MARGIN, type Words } from "./tagger.ts";

// The arc-hybrid system (Kuhlmann et al., 2011). Words are named by their place in `Words`, where 0 is no word and the
// place after the last word is the root.
export const SHIFT = 0;
/** The top of the stack becomes a dependent of the next word. */
export const LEFT = 1;
/** The top of the stack becomes a dependent of the word under it. */
export const RIGHT = 2;
export const MOVES = 3;

const column = () => new Int32Array(LONGEST_SENTENCE + 2 * MARGIN);

export function createState() {
  return {
    /** Its first MARGIN places stay 0. */
    stack: column(),
    top: 0,
    next: 0,
    root: 0,
    heads: column(),
    /** Index in RELATIONS, plus 1. */
    relations: column(),
    leftmost: column(),
    secondLeftmost: column(),
    rightmost: column(),
    /** A bit for each relation among a word's dependents. */
    dependents: column(),
  };
}

export type State = ReturnType<typeof createState>;

export function startSentence(state: State, length: number): void {
  state.top = MARGIN - 1;
  state.next = MARGIN;
  state.root = MARGIN + length;
  for (let at = MARGIN; at <= state.root; at++) {
    state.leftmost[at] = state.secondLeftmost[at] = state.rightmost[at] = state.dependents[at] = 0;
  }
}

export const isFinished = ({ top, next, root }: State) => top < MARGIN && next === root;

export function isAllowed({ top, next, root }: State, move: number): boolean {
  if (move === SHIFT) return next < root;
  // Only the last word on the stack may take the root as its head, so that a sentence is one tree.
  return move === RIGHT ? top > MARGIN : top === MARGIN || (top > MARGIN && next < root);
}

export const headAfter = (state: State, move: number) => (move === LEFT ? state.next : state.stack[state.top - 1]!);

export function shift(state: State): void {
  state.stack[++state.top] = state.next++;
}

export function attach(state: State, head: number, relation: number): void {
  const dependent = state.stack[state.top--]!;
  state.heads[dependent] = head;
  state.relations[dependent] = relation + 1;
  state.dependents[head]! |= 1 << relation;
  if (dependent > head) state.rightmost[head] = dependent;
  else {
    state.secondLeftmost[head] = state.leftmost[head]!;
    state.leftmost[head] = dependent;
  }
}

/** After Zhang and Nivre (2011), with clusters for words that the treebanks lack. */
export function moveFeatures(state: State, words: Words, features: Features): void {
  const { stack, top, next: n0, leftmost, secondLeftmost, rightmost, relations, dependents } = state;
  const { hashes: word, classes: tag, clusters, coarseClusters: coarse } = words;
  const s0 = stack[top]!;
  const s1 = stack[top - 1]!;
  const distance = Math.min(n0 - s0, 6);
  features.length = 0;
  addFeature(features, 1, word[s0], tag[s0]);
  addFeature(features, 2, word[n0], tag[n0]);
  addFeature(features, 3, word[s1], tag[s0]);
  addFeature(features, 4, word[n0 + 1], tag[n0]);
  addFeature(features, 5, word[s0], word[n0]);
  addFeature(features, 6, word[s0], tag[n0]);
  addFeature(features, 7, tag[s0], word[n0]);
  addFeature(features, 8, tag[s0], tag[n0], distance);
  addFeature(features, 9, tag[s1], word[s0]);
  addFeature(features, 10, tag[s1], tag[s0], Math.min(s0 - s1, 6));
  addFeature(features, 11, tag[s1], tag[s0], tag[n0]);
  addFeature(features, 12, tag[stack[top - 2]!], tag[s1], tag[s0]);
  addFeature(features, 13, tag[s0], tag[n0], tag[n0 + 1]);
  addFeature(features, 14, tag[n0], tag[n0 + 1], tag[n0 + 2]);
  addFeature(features, 15, tag[s0], word[n0], tag[n0 + 1], tag[n0 + 2]);
  addFeature(features, 16, tag[s0], tag[n0], relations[leftmost[s0]!]);
  addFeature(features, 17, tag[s0], tag[n0], relations[rightmost[s0]!]);
  addFeature(features, 18, tag[s0], tag[n0], word[leftmost[n0]!]);
  addFeature(features, 19, tag[s1], tag[s0], word[leftmost[s0]!]);
  addFeature(features, 20, tag[s1], tag[s0], relations[rightmost[s1]!]);
  addFeature(features, 21, tag[s1], tag[s0], word[leftmost[s1]!], word[leftmost[s0]!]);
  addFeature(features, 22, tag[s0], dependents[s0]);
  addFeature(features, 23, tag[n0], dependents[n0], tag[s0]);
  addFeature(features, 24, tag[s1], dependents[s1]);
  addFeature(features, 25, word[s1], word[leftmost[s0]!]);
  addFeature(features, 26, tag[s0], word[leftmost[s0]!], word[n0]);
  addFeature(features, 27, tag[s1], relations[leftmost[s0]!], relations[secondLeftmost[s0]!], tag[s0]);
  addFeature(features, 28, clusters[s0], tag[n0]);
  addFeature(features, 29, tag[s0], clusters[n0]);
  addFeature(features, 30, coarse[s0], coarse[n0]);
  addFeature(features, 31, coarse[s1], coarse[s0]);
  addFeature(features, 32, clusters[s1], word[n0]);
  addFeature(features, 33, clusters[s0], word[n0]);
  addFeature(features, 34, tag[s1], tag[s0], word[n0], tag[n0 + 1]);
  addFeature(features, 35, tag[s0 - 1], tag[s0], tag[n0 - 1], tag[n0]);
  addFeature(features, 36, word[leftmost[s0]!], word[leftmost[n0]!], tag[n0]);
}

/** For naming the arc from `head` to the top of the stack. */
export function relationFeatures(state: State, words: Words, head: number, features: Features): void {
  const { hashes: word, classes: tag, clusters } = words;
  const dependent = state.stack[state.top]!;
  const side = head < dependent ? 0 : 1;
  const opener = word[state.leftmost[dependent]!];
  features.length = 0;
  addFeature(features, 1, side, tag[dependent], tag[head]);
  addFeature(features, 2, side, word[dependent]);
  addFeature(features, 3, side, word[head], tag[dependent]);
  addFeature(features, 4, side, tag[dependent], state.dependents[dependent]);
  addFeature(features, 5, side, tag[dependent], state.dependents[head]);
  addFeature(features, 6, side, opener, tag[dependent], tag[head]);
  addFeature(features, 7, side, clusters[dependent], tag[head]);
  addFeature(features, 8, side, clusters[head], tag[dependent]);
  addFeature(features, 9, tag[dependent - 1], tag[dependent], tag[dependent + 1]);
  addFeature(features, 10, side, tag[dependent], Math.min(Math.abs(head - dependent), 5), tag[head]);
}
