import type { Constraint } from "../decoding/labelConstraints.ts";

/** Φsdr is both kinds of n-gram together. */
export const GLOBAL_FEATURES = ["bigrams", "trigrams", "drtl"] as const;
export const NEGATIVES = ["loss-augmented", "random", "all"] as const;
export const CLOSURES = ["add", "accept", "none"] as const;

/** How links and DocTimeRel are learned. A model file keeps them, since its weights mean nothing without them. */
export interface Settings {
  /** "paper" is the paper's tokens, candidates and features, and one set of weights for all genres. */
  features: "wide" | "paper";
  globalFeatures: readonly (typeof GLOBAL_FEATURES)[number][];
  constraints: readonly Constraint[];
  /** Whether `constraints` hold in training too, or only in prediction. */
  constrainedTraining: boolean;
  /** Whether DocTimeRel and links are learned together, or one after the other. */
  joint: boolean;
  /** Passes of the local perceptrons that initialise the structured one (section 3.5.2). */
  localIterations: number;
  /** Passes of Algorithm 1. With none, the model is the paper's local baseline. */
  iterations: number;
  /** Which unlinked pairs a pass learns from (section 3.5.1). */
  negatives: (typeof NEGATIVES)[number];
  /** Links that follow from the labelled ones are added to them, as in the paper, or accepted but not required. */
  closure: (typeof CLOSURES)[number];
  /** By how much a right label must win in training. One update moves a score by about the number of features. */
  margin: number;
  /** The share of features hidden from each candidate in the local passes. */
  dropout?: number;
  /** The size of Algorithm 1's updates. A note has so many decisions that whole steps overshoot. */
  linkStep: number;
  /** Added to the score of every link in prediction, to trade precision for recall. */
  linkBias: number;
  /** Added to the score of AFTER in prediction, since a plan that is taken for a fact is the worse mistake. */
  planBias?: number;
  /** How many times Algorithm 1 is run, in different orders, and averaged. */
  runs: number;
  seed: number;
}

export const DEFAULT_SETTINGS: Settings = {
  features: "wide",
  globalFeatures: ["bigrams"],
  constraints: [],
  constrainedTraining: false,
  joint: true,
  localIterations: 6,
  iterations: 2,
  negatives: "all",
  closure: "accept",
  margin: 240,
  dropout: 0.25,
  linkStep: 0.25,
  linkBias: 105,
  planBias: 50,
  runs: 1,
  seed: 1,
};

/** The row "SP" of Table 5. */
export const PAPER_SETTINGS: Settings = {
  features: "paper",
  globalFeatures: [],
  constraints: [],
  constrainedTraining: false,
  joint: true,
  localIterations: 8,
  iterations: 32,
  negatives: "loss-augmented",
  closure: "add",
  margin: 0,
  dropout: 0,
  linkStep: 1,
  linkBias: 0,
  planBias: 0,
  runs: 1,
  seed: 1,
};
