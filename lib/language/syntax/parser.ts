import { createFeatures } from "../../learning/features.ts";
import { averagedWeights, createPerceptron, endStep, learn, update } from "../../learning/perceptron.ts";
import { createRandom, nextRandom, shuffled } from "../../learning/random.ts";
import { bestClass, scoreClasses, type Weights } from "../../learning/weights.ts";
import {
  attach,
  createState,
  headAfter,
  isAllowed,
  isFinished,
  LEFT,
  MOVES,
  moveFeatures,
  RIGHT,
  relationFeatures,
  SHIFT,
  type State,
  shift,
  startSentence,
} from "./parserState.ts";
import { MARGIN, type Schedule, type Words } from "./tagger.ts";
import { RELATIONS } from "./universalLabels.ts";

export interface Parser {
  moves: Weights;
  relations: Weights;
}

export interface ParserExample {
  words: Words;
  /** Index of each word's head in the sentence, or -1. */
  heads: number[];
  /** Index in RELATIONS. */
  relations: number[];
}

const TRAINING_MARGIN = 12;
/** How often, after the first epoch, training follows its own wrong move, to learn to recover from one. */
const EXPLORATION = 0.9;
const ANY_MOVE = 0b111;

const state = createState();
const features = createFeatures();
const moveScores = new Float64Array(MOVES);
const relationScores = new Float64Array(RELATIONS.length);

/** The best allowed move among those whose bit is set in `moves`, or -1. */
function bestMove(moves: number): number {
  let best = -1;
  for (let move = 0; move < MOVES; move++) {
    if (!(moves & (1 << move)) || !isAllowed(state, move)) continue;
    if (best < 0 || moveScores[move]! > moveScores[best]!) best = move;
  }
  return best;
}

/** Parses greedily, in linear time. The result is overwritten by the next call. */
export function parseWords(words: Words, parser: Parser): Pick<State, "heads" | "relations" | "root"> {
  for (startSentence(state, words.length); !isFinished(state); ) {
    let move = SHIFT;
    if (state.top >= MARGIN) {
      moveFeatures(state, words, features);
      scoreClasses(parser.moves, features, moveScores);
      move = bestMove(ANY_MOVE);
    }
    if (move === SHIFT) {
      shift(state);
      continue;
    }
    const head = headAfter(state, move);
    relationFeatures(state, words, head, features);
    scoreClasses(parser.relations, features, relationScores);
    attach(state, head, bestClass(relationScores));
  }
  return state;
}

/** The dynamic oracle of Goldberg and Nivre (2013): a bit for each allowed move that loses the fewest gold arcs. */
function cheapestMoves(goldHeads: Int32Array): number {
  const { stack, top, next, root } = state;
  const [s0, s1] = [stack[top]!, stack[top - 1]!];
  let orphans = 0;
  for (let word = next; word < root; word++) if (goldHeads[word] === s0) orphans++;
  const costs = [0, orphans, orphans];
  for (let depth = MARGIN; depth <= top; depth++) {
    if (goldHeads[stack[depth]!] === next) costs[SHIFT]!++;
    if (depth < top && goldHeads[next] === stack[depth]) costs[SHIFT]!++;
  }
  if (goldHeads[s0] === s1 || goldHeads[s0]! > next) costs[LEFT]!++;
  if (goldHeads[s0]! >= next) costs[RIGHT]!++;
  let [least, moves] = [Number.POSITIVE_INFINITY, 0];
  for (let move = 0; move < MOVES; move++) {
    if (!isAllowed(state, move) || costs[move]! > least) continue;
    moves = (costs[move] === least ? moves : 0) | (1 << move);
    least = costs[move]!;
  }
  return moves;
}

export function trainParser(examples: ParserExample[], { epochs, prune }: Schedule): Parser {
  const [moves, relations] = [createPerceptron(MOVES), createPerceptron(RELATIONS.length)];
  const random = createRandom(1);
  const goldHeads = new Int32Array(state.heads.length);

  function learnMove(words: Words, explore: boolean): number {
    moveFeatures(state, words, features);
    scoreClasses(moves.weights, features, moveScores);
    const cheapest = cheapestMoves(goldHeads);
    const [right, wrong] = [bestMove(cheapest), bestMove(~cheapest)];
    if (wrong >= 0 && moveScores[right]! - moveScores[wrong]! < TRAINING_MARGIN) {
      update(moves, features, right, 1);
      update(moves, features, wrong, -1);
    }
    endStep(moves);
    return explore && nextRandom(random) < EXPLORATION ? bestMove(ANY_MOVE) : right;
  }

  function learnArc(example: ParserExample, head: number): void {
    const dependent = state.stack[state.top]!;
    relationFeatures(state, example.words, head, features);
    if (goldHeads[dependent] === head) {
      attach(state, head, learn(relations, features, example.relations[dependent - MARGIN]!, relationScores, 3));
    } else {
      scoreClasses(relations.weights, features, relationScores);
      attach(state, head, bestClass(relationScores));
    }
  }

  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const example of shuffled(examples, random)) {
      startSentence(state, example.words.length);
      for (const [i, head] of example.heads.entries()) goldHeads[i + MARGIN] = head < 0 ? state.root : head + MARGIN;
      while (!isFinished(state)) {
        const move = state.top < MARGIN ? SHIFT : learnMove(example.words, epoch > 0);
        if (move === SHIFT) shift(state);
        else learnArc(example, headAfter(state, move));
      }
    }
  }
  return { moves: averagedWeights(moves, prune), relations: averagedWeights(relations, prune) };
}
