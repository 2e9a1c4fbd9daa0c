import type { Result } from "../../language/packs/criteriaWords.ts";
import type { Domain } from "../../terminology/domains.ts";
import { type Formula, foldFormula } from "../logic/formula.ts";

/** Tests on a patient, joined by and, or and not. An `and` of nothing holds for everyone: "in all patients". */
export type Criteria = Formula<Test>;

export type Test = FactTest | ValueTest | AgeTest | SexTest | OtherTest;

export interface Bounds {
  least?: number;
  most?: number;
  excludesLeast?: boolean;
  excludesMost?: boolean;
}

export interface Period {
  count: number;
  unit: "day" | "week" | "month" | "year";
}

export interface Coded {
  id: string;
  name: string;
}

/** How a fact must stand: it holds now, ever did, has ended, is at least suspected, is to be done, or is a relative's. */
export type Standing = "present" | "ever" | "stopped" | "suspected" | "planned" | "family";

export interface FactTest {
  kind: "fact";
  words: string;
  concept: Coded;
  domain: Domain;
  standing: Standing;
  /** Words that the concept does not cover, and that the note must also use: "severe". */
  qualifiers?: string;
  /** It took place at most, or at least, this long ago. */
  within?: Period;
  before?: Period;
  /** How long it has lasted, in days. */
  lasting?: Bounds;
}

/** On the latest result: a number within `bounds`, or a `result` in words. */
export interface ValueTest {
  kind: "value";
  words: string;
  concept: Coded;
  bounds?: Bounds;
  /** UCUM. */
  unit?: string;
  result?: Result;
  within?: Period;
}

/** At least `from`, and not yet `below`. */
export interface AgeTest {
  kind: "age";
  words: string;
  from?: Period;
  below?: Period;
}

export interface SexTest {
  kind: "sex";
  words: string;
  sex: "female" | "male";
}

/** What no record can answer, or what could not be parsed. */
export interface OtherTest {
  kind: "other";
  words: string;
  reason: "no known term" | "words around a term" | "amount" | "unclear logic" | "too long";
}

/** What carries out a recommendation: a fact of this concept or, if it `stops`, the end of one. */
export interface Action {
  words: string;
  concept: Coded;
  domain: Domain;
  stops: boolean;
}

export const ALWAYS: Criteria = { and: [] };

export const isAlways = (criteria: Criteria) => "and" in criteria && criteria.and.length === 0;

export const testing = (test: Test): Criteria => ({ condition: test });

export const unanswerable = (words: string, reason: OtherTest["reason"]) => testing({ kind: "other", words, reason });

export function allOf(parts: Criteria[]): Criteria {
  const and = parts.flatMap((part) => ("and" in part ? part.and : part));
  return and.length === 1 ? and[0]! : { and };
}

export function anyOf(parts: Criteria[]): Criteria {
  const or = parts.flatMap((part) => ("or" in part ? part.or : part));
  return or.some(isAlways) ? ALWAYS : or.length === 1 ? or[0]! : { or };
}

export const negated = (criteria: Criteria): Criteria => ("not" in criteria ? criteria.not : { not: criteria });

/** Each test once, in order, and whether it counts against its condition. */
export function testsIn(criteria: Criteria): Map<Test, boolean> {
  type Signed = [Test, boolean][];
  const all = (parts: Signed[]) => parts.flat();
  return new Map(
    foldFormula<Test, Signed>(criteria, {
      and: all,
      or: all,
      not: (part) => part.map(([test, isNegated]) => [test, !isNegated]),
      condition: (test) => [[test, false]],
    }),
  );
}

export const isParsed = (criteria: Criteria) => [...testsIn(criteria).keys()].every(({ kind }) => kind !== "other");

/** A recommendation's formula, with each condition's tests in its place. */
export function expandFormula(formula: Formula, criteriaOf: (condition: number) => Criteria): Criteria {
  return foldFormula(formula, { and: allOf, or: anyOf, not: (not) => ({ not }), condition: criteriaOf });
}
