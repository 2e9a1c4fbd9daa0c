import type { Sex } from "../../../documents/document.ts";

export type Comparison = ">" | ">=" | "<" | "<=";

/** A fact of any of these terms, as `find_facts` reads them. */
export interface FactCriterion {
  kind: "had" | "ongoing" | "no" | "allergy" | "family";
  terms: string[];
}

export interface SequenceCriterion {
  kind: "later";
  terms: string[];
  days: number;
  earlier: string[];
  /** Whether a pair counts if its dates only leave it possible. */
  possibly: boolean;
}

/** Where the values of a term are found. */
export interface ValueSource {
  term: string;
  /** Exactly these: the kinds of a measurement, such as HDL of cholesterol, are other quantities. None goes by words. */
  conceptIds: string[];
  /** A concept whose results are pairs, and the half that counts. */
  pair?: { conceptId: string; column: "value" | "second_value" } | undefined;
}

export interface ValueCriterion extends ValueSource {
  kind: "value";
  comparison: Comparison;
  threshold: number;
  /** The threshold in each unit that is written, and in each range of bare numbers. Without it, units are ignored. */
  converted?: {
    written: [unit: string, threshold: number][];
    bare: [least: number, most: number, threshold: number][];
  };
}

/** In whole years at the last note, both ends included. */
export interface AgeCriterion {
  kind: "age";
  from: number | undefined;
  to: number | undefined;
}

export type Criterion = FactCriterion | SequenceCriterion | ValueCriterion | AgeCriterion | { kind: "sex"; sex: Sex };

/** The patients of an institution who meet every criterion. */
export interface Cohort {
  institution: string;
  criteria: Criterion[];
}
