import { groupBy } from "../collections.ts";
import { LANGUAGES, type Language } from "../language/languages.ts";
import type { Domain } from "./domains.ts";
import {
  type Concept,
  isA,
  looksAbbreviated,
  type Sense,
  sensesOf,
  type Term,
  type Terminology,
} from "./terminology.ts";
import { hashOfKey, termKey } from "./termKey.ts";

/** A term of an institution, for a shipped concept or for one of its own. */
export interface OwnTerm {
  term: string;
  conceptId: string;
  /** A new concept needs a name and a domain, in one of its rows. For a shipped one, they replace the shipped ones. */
  name?: string | null | undefined;
  domain?: Domain | null | undefined;
  /** Added to those that it has. */
  parents?: readonly string[] | null | undefined;
  /** Every language, if left out. */
  language?: Language | null | undefined;
}

const MOST_WORDS = 10;

function ownConcepts(shipped: Terminology, rows: readonly OwnTerm[]): Map<string, Concept> {
  const concepts = new Map<string, Concept>();
  for (const [id, ofConcept] of groupBy(rows, (row) => row.conceptId)) {
    const base = shipped.concept(id);
    const name = ofConcept.find((row) => row.name)?.name ?? base?.name;
    const domain = ofConcept.find((row) => row.domain)?.domain ?? base?.domain ?? null;
    const group = domain ?? base?.group;
    const parents = [...new Set([...(base?.parents ?? []), ...ofConcept.flatMap((row) => row.parents ?? [])])];
    if (name && group)
      concepts.set(id, { isDrugClass: false, descendants: 0, ...base, id, name, group, domain, parents });
  }
  return concepts;
}

/** A terminology in which an institution's terms and concepts win. Check the rows first, with `faultsOfOwnTerms`. */
export function withOwnTerms(shipped: Terminology, rows: readonly OwnTerm[]): Terminology {
  if (rows.length === 0) return shipped;
  const concepts = ownConcepts(shipped, rows);
  const known = rows.filter((row) => concepts.has(row.conceptId));
  const senseOf = ({ term, conceptId, language }: OwnTerm): Sense => ({
    conceptId,
    source: "own",
    languages: language ? [language] : LANGUAGES,
    isAbbreviation: looksAbbreviated(term),
    isDoubtful: false,
  });
  // A new concept is also found by its name, unless that already means something.
  const names = [...concepts.values()]
    .filter(({ name }) => sensesOf(shipped, termKey(name)).length === 0)
    .map(({ id, name }) => ({ term: name, conceptId: id }));
  const terms = [...groupBy([...known, ...names], (row) => termKey(row.term))].map(([key, ofKey]): Term => {
    const own = ofKey.map(senseOf);
    // An own "ALL" leaves the word "all" as it was, and a French term leaves English notes alone.
    const kept = sensesOf(shipped, key).flatMap((sense) => {
      const rivals = own.filter(({ isAbbreviation }) => sense.isAbbreviation || !isAbbreviation);
      const languages = sense.languages.filter((language) => !rivals.some((each) => each.languages.includes(language)));
      return languages.length > 0 ? { ...sense, languages } : [];
    });
    return { key, senses: [...own, ...kept] };
  });

  const keys = new Set(terms.map(({ key }) => key));
  const stems = new Set(terms.flatMap(({ key }) => key.split(" ")));
  const byHash = groupBy(terms, ({ key }) => hashOfKey(key));
  const byConcept = groupBy(
    terms.flatMap((term) => [...new Set(term.senses.map((sense) => sense.conceptId))].map((id) => ({ id, term }))),
    ({ id }) => id,
  );
  const notReplaced = (others: readonly Term[]) => others.filter(({ key }) => !keys.has(key));
  return {
    concept: (id) => concepts.get(id) ?? shipped.concept(id),
    termsWithHash: (hash) => [...(byHash.get(hash) ?? []), ...notReplaced(shipped.termsWithHash(hash))],
    termsOf: (id) => [...(byConcept.get(id) ?? []).map(({ term }) => term), ...notReplaced(shipped.termsOf(id))],
    hasWord: (list, language, stem) =>
      (list !== "everyday" && stems.has(stem)) || shipped.hasWord(list, language, stem),
  };
}

/** What is wrong with each row that cannot be used. */
export function faultsOfOwnTerms(shipped: Terminology, rows: readonly OwnTerm[]): { index: number; fault: string }[] {
  const terminology = withOwnTerms(shipped, rows);
  function faultOf({ term, conceptId, name, domain, parents }: OwnTerm): string | undefined {
    const key = termKey(term);
    if (!/[a-z]/.test(key)) return "its term has no word in Latin letters";
    if (key.split(" ").length > MOST_WORDS) return `its term has more than ${MOST_WORDS} words`;
    const concept = terminology.concept(conceptId);
    if (!concept) return `${conceptId} is not a known concept; a new one needs a name and a domain`;
    if ((name && name !== concept.name) || (domain && domain !== concept.domain))
      return `an earlier row gives ${conceptId} another name or domain`;
    const unknown = parents?.find((parent) => !terminology.concept(parent));
    if (unknown) return `its parent ${unknown} is not a known concept`;
    const isUnder = (id: string) => isA(terminology, id, conceptId);
    return parents?.some(isUnder) ? `its parents would make ${conceptId} a kind of itself` : undefined;
  }
  return rows.flatMap((row, index) => {
    const fault = faultOf(row);
    return fault ? { index, fault } : [];
  });
}
