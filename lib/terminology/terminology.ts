import type { Language } from "../language/languages.ts";
import { DOMAINS, type Domain } from "./domains.ts";
import { rememberingFor } from "./remembering.ts";
import { hashOfKey, termKey } from "./termKey.ts";

/** What a concept is: a kind of fact, or something that facts speak of. Models refer to these by position. */
export const GROUPS = [...DOMAINS, "substance", "device", "anatomy", "organism"] as const;
export type Group = (typeof GROUPS)[number];

export interface Concept {
  /** `MESH:D009203`, `CS:ejection-fraction`, or an institution's own. */
  id: string;
  name: string;
  group: Group;
  /** Null for what is no fact by itself, such as an organ. */
  domain: Domain | null;
  /** What it is a kind of. A combination of drugs has its ingredients here. */
  parents: readonly string[];
  /** A class of drugs, as against an ingredient or a combination. */
  isDrugClass: boolean;
  /** How many of the shipped concepts lie under it. */
  descendants: number;
}

/** Where a term came from. The earlier wins. */
export const SOURCES = ["own", "lexicon", "name", "synonym", "drug list", "abbreviation list", "literature"] as const;
export type Source = (typeof SOURCES)[number];

/** One thing that a term can mean. */
export interface Sense {
  conceptId: string;
  source: Source;
  languages: readonly Language[];
  isAbbreviation: boolean;
  /** The term often means something else, perhaps nothing clinical. */
  isDoubtful: boolean;
}

export interface Term {
  key: string;
  /** The usual one first. */
  senses: readonly Sense[];
}

/** Stems: those in the common terms, those of everyday prose, and those that are spelled right, clinical or not. */
export type WordList = "terms" | "everyday" | "known";

export interface Terminology {
  concept(id: string): Concept | undefined;
  /** The terms whose key has this `hashOfKey`: nearly always one or none. */
  termsWithHash(hash: number): readonly Term[];
  /** The terms that can mean a concept. */
  termsOf(id: string): readonly Term[];
  hasWord(list: WordList, language: Language, stem: string): boolean;
}

export const domainOf = (group: Group): Domain | null => DOMAINS.find((domain) => domain === group) ?? null;

export function sensesOf(terminology: Terminology, key: string, hash = hashOfKey(key)): readonly Sense[] {
  return terminology.termsWithHash(hash).find((term) => term.key === key)?.senses ?? [];
}

/** The concept that an id or a whole term names, in any language and with no context. */
export function lookUp(terminology: Terminology, term: string): Concept | undefined {
  const id = term.trim();
  const byId = terminology.concept(id) ?? terminology.concept(`MESH:${id.toUpperCase().replace(/^MESH:/, "")}`);
  if (byId) return byId;
  const [usual] = sensesOf(terminology, termKey(term));
  return usual && terminology.concept(usual.conceptId);
}

/** All that the concept with an id is a kind of, nearest first, without itself. */
export const ancestorsOf = rememberingFor((terminology: Terminology, id): readonly Concept[] => {
  const ids = new Set([id]);
  for (const next of ids) for (const parent of terminology.concept(next)?.parents ?? []) ids.add(parent);
  return [...ids].slice(1).flatMap((ancestor) => terminology.concept(ancestor) ?? []);
});

/** True if a concept is another, or a kind of it. */
export function isA(terminology: Terminology, id: string, broaderId: string): boolean {
  return id === broaderId || ancestorsOf(terminology, id).some((ancestor) => ancestor.id === broaderId);
}

/**
 * The keys under which a search finds a concept. A word finds its usual sense in each group, so that "potassium" finds
 * the test and the drug. An abbreviation finds only its usual sense.
 */
export function keysOf(terminology: Terminology, id: string): string[] {
  const groupOf = (conceptId: string) => terminology.concept(conceptId)?.group;
  const findsIt = ({ senses }: Term) =>
    senses.find((sense, i) => (i === 0 || !sense.isAbbreviation) && groupOf(sense.conceptId) === groupOf(id))
      ?.conceptId === id;
  return terminology
    .termsOf(id)
    .filter(findsIt)
    .map(({ key }) => key);
}

/** "COPD", "HbA1c" and "K+", but not "Lasix". */
export function looksAbbreviated(term: string): boolean {
  const capitals = term.match(/\p{Lu}/gu)?.length ?? 0;
  return capitals > 0 && !term.includes(" ") && capitals > (term.match(/\p{Ll}/gu)?.length ?? 0);
}

export interface FoundTerm {
  /** Indexes of its first and last tokens. */
  first: number;
  last: number;
  /** The likeliest meaning here. */
  concept: Concept;
  /** Every meaning that it may have here, likeliest first. */
  concepts: Concept[];
  /** False where the words may well mean nothing clinical: "cold", a section's heading, a corrected spelling. */
  isSure: boolean;
}
