import { addFeature, type Features } from "../../learning/features.ts";
import { LONGEST_SENTENCE } from "../text/sentenceEnd.ts";
import { MARGIN, type Words } from "./tagger.ts";
import { ARC, MOVE } from "./templates.ts";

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
  addFeature(features, MOVE.s0wS0t, word[s0], tag[s0]);
  addFeature(features, MOVE.n0wN0t, word[n0], tag[n0]);
  addFeature(features, MOVE.s1wS0t, word[s1], tag[s0]);
  addFeature(features, MOVE.n1wN0t, word[n0 + 1], tag[n0]);
  addFeature(features, MOVE.s0wN0w, word[s0], word[n0]);
  addFeature(features, MOVE.s0wN0t, word[s0], tag[n0]);
  addFeature(features, MOVE.s0tN0w, tag[s0], word[n0]);
  addFeature(features, MOVE.s0tN0tDistance, tag[s0], tag[n0], distance);
  addFeature(features, MOVE.s1tS0w, tag[s1], word[s0]);
  addFeature(features, MOVE.s1tS0tDistance, tag[s1], tag[s0], Math.min(s0 - s1, 6));
  addFeature(features, MOVE.s1tS0tN0t, tag[s1], tag[s0], tag[n0]);
  addFeature(features, MOVE.s2tS1tS0t, tag[stack[top - 2]!], tag[s1], tag[s0]);
  addFeature(features, MOVE.s0tN0tN1t, tag[s0], tag[n0], tag[n0 + 1]);
  addFeature(features, MOVE.n0tN1tN2t, tag[n0], tag[n0 + 1], tag[n0 + 2]);
  addFeature(features, MOVE.s0tN0wN1tN2t, tag[s0], word[n0], tag[n0 + 1], tag[n0 + 2]);
  addFeature(features, MOVE.s0LeftRelation, tag[s0], tag[n0], relations[leftmost[s0]!]);
  addFeature(features, MOVE.s0RightRelation, tag[s0], tag[n0], relations[rightmost[s0]!]);
  addFeature(features, MOVE.n0LeftWord, tag[s0], tag[n0], word[leftmost[n0]!]);
  addFeature(features, MOVE.s0LeftWord, tag[s1], tag[s0], word[leftmost[s0]!]);
  addFeature(features, MOVE.s1RightRelation, tag[s1], tag[s0], relations[rightmost[s1]!]);
  addFeature(features, MOVE.stackLeftWords, tag[s1], tag[s0], word[leftmost[s1]!], word[leftmost[s0]!]);
  addFeature(features, MOVE.s0Dependents, tag[s0], dependents[s0]);
  addFeature(features, MOVE.n0Dependents, tag[n0], dependents[n0], tag[s0]);
  addFeature(features, MOVE.s1Dependents, tag[s1], dependents[s1]);
  addFeature(features, MOVE.s1wS0LeftWord, word[s1], word[leftmost[s0]!]);
  addFeature(features, MOVE.n0wS0LeftWord, tag[s0], word[leftmost[s0]!], word[n0]);
  addFeature(
    features,
    MOVE.s0LeftRelations,
    tag[s1],
    relations[leftmost[s0]!],
    relations[secondLeftmost[s0]!],
    tag[s0],
  );
  addFeature(features, MOVE.s0cN0t, clusters[s0], tag[n0]);
  addFeature(features, MOVE.s0tN0c, tag[s0], clusters[n0]);
  addFeature(features, MOVE.s0N0Coarse, coarse[s0], coarse[n0]);
  addFeature(features, MOVE.s1S0Coarse, coarse[s1], coarse[s0]);
  addFeature(features, MOVE.s1cN0w, clusters[s1], word[n0]);
  addFeature(features, MOVE.s0cN0w, clusters[s0], word[n0]);
  addFeature(features, MOVE.s1tS0tN0wN1t, tag[s1], tag[s0], word[n0], tag[n0 + 1]);
  addFeature(features, MOVE.tagsBefore, tag[s0 - 1], tag[s0], tag[n0 - 1], tag[n0]);
  addFeature(features, MOVE.s0N0LeftWords, word[leftmost[s0]!], word[leftmost[n0]!], tag[n0]);
}

/** For naming the arc from `head` to the top of the stack. */
export function relationFeatures(state: State, words: Words, head: number, features: Features): void {
  const { hashes: word, classes: tag, clusters } = words;
  const dependent = state.stack[state.top]!;
  const side = head < dependent ? 0 : 1;
  const opener = word[state.leftmost[dependent]!];
  features.length = 0;
  addFeature(features, ARC.tags, side, tag[dependent], tag[head]);
  addFeature(features, ARC.word, side, word[dependent]);
  addFeature(features, ARC.headWord, side, word[head], tag[dependent]);
  addFeature(features, ARC.dependents, side, tag[dependent], state.dependents[dependent]);
  addFeature(features, ARC.headDependents, side, tag[dependent], state.dependents[head]);
  addFeature(features, ARC.opener, side, opener, tag[dependent], tag[head]);
  addFeature(features, ARC.cluster, side, clusters[dependent], tag[head]);
  addFeature(features, ARC.headCluster, side, clusters[head], tag[dependent]);
  addFeature(features, ARC.tagsAround, tag[dependent - 1], tag[dependent], tag[dependent + 1]);
  addFeature(features, ARC.distance, side, tag[dependent], Math.min(Math.abs(head - dependent), 5), tag[head]);
}
