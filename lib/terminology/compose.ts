import type { Domain } from "./domains.ts";
import { ancestorsOf, type Concept, type Group, isA, sensesOf, type Terminology } from "./terminology.ts";
import { hashOfStems, keyOfStems } from "./termKey.ts";

/** The groups whose concepts may code a fact of each domain, best first. "HIV negative" is never the disease. */
const GROUPS_FOR: Record<Domain, Group[]> = {
  condition: ["condition", "allergy", "organism", "habit", "visit"],
  drug: ["drug", "substance", "procedure", "allergy"],
  procedure: ["procedure", "device", "measurement", "drug"],
  measurement: ["measurement", "procedure", "substance", "drug", "organism"],
  allergy: ["allergy", "drug", "substance", "device"],
  habit: ["habit", "condition", "drug"],
  visit: ["visit"],
};

/** The first concept of the best group for a domain. */
export function bestFor(domain: Domain, concepts: readonly Concept[]): Concept | undefined {
  return GROUPS_FOR[domain].flatMap((group) => concepts.find((concept) => concept.group === group) ?? [])[0];
}

/** Some words of a phrase, and what they mean by themselves. */
export interface Part {
  stems: readonly string[];
  concept: Concept | undefined;
}

const MOST_MODIFIERS = 6;
const MOST_SYNONYMS = 40;
/** How far above a head to look for a wording: an adenocarcinoma of the colon is a "colon cancer". */
const MOST_BROADER = 6;

interface Wording {
  stems: readonly string[];
  hash: number;
}

const wordingOf = (stems: readonly string[]): Wording => ({ stems, hash: hashOfStems(stems) });
const joined = (a: Wording, b: Wording): Wording => ({ stems: [...a.stems, ...b.stems], hash: (a.hash + b.hash) | 0 });

const synonyms = new WeakMap<Concept, Wording[]>();

/** A concept's shortest terms. */
function synonymsOf(terminology: Terminology, concept: Concept): Wording[] {
  if (!synonyms.has(concept)) {
    const terms = terminology.termsOf(concept.id).filter(({ senses }) => senses[0]!.source !== "literature");
    const wordings = terms.map(({ key }) => wordingOf(key.split(" "))).sort((a, b) => a.stems.length - b.stems.length);
    synonyms.set(concept, wordings.slice(0, MOST_SYNONYMS));
  }
  return synonyms.get(concept)!;
}

/** Every choice of one or more items, larger ones first, and among those the ones with earlier items. */
function subsetsOf<Item>(items: Item[]): Item[][] {
  const subsets = items.reduce<Item[][]>((all, item) => all.flatMap((some) => [[...some, item], some]), [[]]);
  return subsets.slice(0, -1).sort((a, b) => b.length - a.length);
}

/**
 * The most exact concept that a head names together with some of its modifiers, which come nearest first. Failing the
 * words as written, it tries other terms for the head and for a site: "CAT scan of the kidney" as "renal CT".
 */
export function compose(terminology: Terminology, head: Part, modifiers: Part[], domain: Domain): Concept | undefined {
  const named = (a: Wording, b: Wording) => {
    if (terminology.termsWithHash((a.hash + b.hash) | 0).length === 0) return undefined;
    const { stems, hash } = joined(b, a);
    const senses = sensesOf(terminology, keyOfStems(stems), hash).filter(
      ({ source, isAbbreviation }) => source !== "literature" && !isAbbreviation,
    );
    const concept = bestFor(
      domain,
      senses.map(({ conceptId }) => terminology.concept(conceptId)!),
    );
    const isBroader = concept && head.concept && isA(terminology, head.concept.id, concept.id);
    return isBroader || concept?.group !== (head.concept?.group ?? concept?.group) ? undefined : concept;
  };
  const firstNamed = (heads: Wording[], others: Wording[], accepts: (concept: Concept) => boolean) => {
    for (const other of others)
      for (const wording of heads) {
        const concept = named(wording, other);
        if (concept && accepts(concept)) return concept;
      }
    return undefined;
  };

  const nearest = modifiers.slice(0, MOST_MODIFIERS);
  const asWritten = subsetsOf(nearest).map((parts) => wordingOf(parts.flatMap(({ stems }) => stems)));
  const written = [wordingOf(head.stems)];
  const exact = firstNamed(written, asWritten, () => true);
  if (!head.concept) return exact;

  const sites = nearest.flatMap(({ concept }) =>
    concept?.group === "anatomy" ? synonymsOf(terminology, concept) : [],
  );
  const kindOf = (broader: Concept) => (concept: Concept) => isA(terminology, concept.id, broader.id);
  const reworded = () =>
    firstNamed(synonymsOf(terminology, head.concept!), [...asWritten, ...sites], kindOf(head.concept!));
  let concept = exact ?? firstNamed(written, sites, () => true) ?? reworded();
  if (sites.length > 0)
    for (const broader of ancestorsOf(terminology, head.concept.id).slice(0, MOST_BROADER))
      concept ??= firstNamed(synonymsOf(terminology, broader), sites, kindOf(broader));
  return concept ?? head.concept;
}
