import type { Language } from "../language/languages.ts";
import type { Block, Span } from "../language/text/layout.ts";
import type { Checked } from "../learning/checked.ts";
import type { Action, Criteria } from "./criteria/criteria.ts";
import type { Formula } from "./logic/formula.ts";

export interface Guideline {
  text: string;
  language: Language;
  blocks: Block[];
}

export interface Segment extends Span {
  kind: "condition" | "recommendation";
}

/** `parent` is the nearest condition that governs `child`; both are indexes in `segments`. */
export interface Edge {
  parent: number;
  child: number;
}

/** Segments are sorted by `start`, then `end`. A chain of edges means AND, and several parents mean OR. */
export interface GuidelineLabels {
  segments: Segment[];
  edges: Edge[];
}

export interface LabelledGuideline extends Guideline {
  name: string;
  labels: GuidelineLabels;
  /** Given if `labels` are predictions, of which a person checked some segments and what governs them. */
  checked?: Checked<Segment> | undefined;
}

export interface ScopeNode extends Segment {
  /** The words that open the node's list ("Do not offer:"), without which it can say the opposite. */
  leadIn: string | null;
  /** As written: "grade B", "Strong for". Null for a condition. */
  grade: string | null;
  section: string | null;
  page: number | null;
  /** The words of every condition above the node, outermost first. */
  conditions: string[];
  /** How those conditions combine, by their indexes in `segments`. Null when there are none. */
  formula: Formula | null;
  /** The formula in the guideline's words: `A AND (B OR C)`. */
  logic: string | null;
  /** For a recommendation that is also given elsewhere, as in a summary: the index of its main statement. */
  repeats?: number | null;
  /** A condition's tests on a patient, and what carries out a recommendation. `withCriteria` adds them. */
  criteria?: Criteria | undefined;
  actions?: Action[];
}

export interface ScopeEdge extends Edge {
  /** Null for an edge from a label file. */
  score: number | null;
  /** The path through the decision tree that decided the edge. */
  reason: string;
  /** The same in plain words: "It is in the list that this condition opens." */
  explanation?: string;
}

/**
 * Whom the whole guideline is for: "asthma", "depression in adults". A disease that it prevents, screens for or
 * diagnoses is left out, since a patient need not have it.
 */
export interface Population extends Span {
  text: string;
  criteria?: Criteria | undefined;
}

/** A guideline's structure. It is also a `GuidelineLabels`, so it can be scored and exported as one. */
export interface ScopeTree {
  segments: ScopeNode[];
  edges: ScopeEdge[];
  population?: Population | null;
  optimal: boolean;
  warnings: string[];
}
