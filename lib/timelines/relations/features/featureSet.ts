import type { Features } from "../../../learning/features.ts";
import type { Candidate } from "../candidates.ts";

/** The local feature functions φdr and φtl for one note. Each adds to the list that it is given. */
export interface FeatureSet {
  candidates: Candidate[];
  /** How many of LINK_LABELS a candidate may take. */
  linkLabels: number;
  ofEvent(site: number, features: Features): void;
  ofPair(candidate: Candidate, features: Features): void;
  /**
   * The features of one end of a candidate depend only on its site and its `context`, a number below END_CONTEXTS, so they are
   * scored once for all the candidates that share both.
   */
  contextOf(candidate: Candidate, isTarget: boolean): number;
  ofEnd(site: number, context: number, features: Features): void;
}

export const END_CONTEXTS = 20;
