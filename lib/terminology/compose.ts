import type { Domain } from "./domains.ts";
import { rememberingFor } from "./remembering.ts";
import { type Concept, type Group, isA, sensesOf, type Terminology } from "./terminology.ts";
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
  const best = GROUPS_FOR[domain].find((group) => concepts.some((concept) => concept.group === group));
  return concepts.find(({ group }) => group === best);
}

/** Some words of a phrase, and what they mean by themselves. */
export interface Part {
  stems: readonly string[];
  concept: Concept | undefined;
  /** Other words that may stand for them. */
  alternatives?: readonly (readonly string[])[] | undefined;
}

const MOST_MODIFIERS = 6;
const MOST_SYNONYMS = 40;
/** MeSH names a tumour by its site or by its tissue. Carcinomas of the common tissues are sought by their site. */
const CARCINOMAS = ["MESH:D002277", "MESH:D000230", "MESH:D002294", "MESH:D002295"];
const NEOPLASM = "MESH:D009369";

interface Wording {
  stems: readonly string[];
  hash: number;
}

const wordingOf = (stems: readonly string[]): Wording => ({ stems, hash: hashOfStems(stems) });
const joined = (a: Wording, b: Wording): Wording => ({ stems: [...a.stems, ...b.stems], hash: (a.hash + b.hash) | 0 });

/** A concept's shortest terms. */
const synonymsOf = rememberingFor((terminology: Terminology, id) =>
  terminology
    .termsOf(id)
    .filter(({ senses }) => senses[0]!.source !== "literature")
    .map(({ key }) => wordingOf(key.split(" ")))
    .sort((a, b) => a.stems.length - b.stems.length)
    .slice(0, MOST_SYNONYMS),
);

/** Every choice of one or more parts, larger ones first, and among those the ones with earlier parts. */
function choicesOf(parts: Part[]): Wording[] {
  let choices = [wordingOf([])];
  for (const part of parts.map(({ stems }) => wordingOf(stems)))
    choices = choices.flatMap((choice) => [joined(choice, part), choice]);
  return choices.slice(0, -1).sort((a, b) => b.stems.length - a.stems.length);
}

/**
 * The concept that a head names together with some of its modifiers, which come nearest first. Failing the words as
 * written, it tries other terms for the head and for a site: "CAT scan of the kidney" as "renal CT".
 */
export function compose(terminology: Terminology, head: Part, modifiers: Part[], domain: Domain): Concept | undefined {
  function firstNamed(heads: Wording[], others: Wording[], accepts: (concept: Concept) => boolean) {
    for (const other of others)
      for (const wording of heads) {
        if (terminology.termsWithHash((wording.hash + other.hash) | 0).length === 0) continue;
        const concepts = sensesOf(terminology, keyOfStems(joined(other, wording).stems))
          .filter(({ source, isAbbreviation }) => source !== "literature" && !isAbbreviation)
          .map(({ conceptId }) => terminology.concept(conceptId)!);
        const concept = bestFor(domain, concepts);
        if (concept && accepts(concept)) return concept;
      }
    return undefined;
  }

  if (modifiers.length === 0) return undefined;
  const nearest = modifiers.slice(0, MOST_MODIFIERS);
  const choices = choicesOf(nearest);
  const sites = nearest.flatMap(({ concept }) =>
    concept?.group === "anatomy" ? synonymsOf(terminology, concept.id) : [],
  );
  const own = head.concept;
  const saysMore = ({ id, group }: Concept) =>
    !own || ((group === own.group || group === domain) && !isA(terminology, own.id, id));
  const written = firstNamed([wordingOf(head.stems)], [...choices, ...sites], saysMore);
  if (written) return written;
  const others = [...choices, ...sites, ...nearest.flatMap(({ alternatives = [] }) => alternatives.map(wordingOf))];
  const isTrue = (concept: Concept) =>
    saysMore(concept) && (own?.domain !== domain || isA(terminology, concept.id, own.id));
  const varied = firstNamed([head.stems, ...(head.alternatives ?? [])].map(wordingOf), others, isTrue);
  if (varied || !own) return varied;

  const reworded = (broader: string, others: Wording[]) =>
    firstNamed(
      synonymsOf(terminology, broader),
      others,
      (each) => saysMore(each) && isA(terminology, each.id, broader),
    );
  const bySite = () => (CARCINOMAS.includes(own.id) ? reworded(NEOPLASM, sites) : undefined);
  return reworded(own.id, [...choices, ...sites]) ?? bySite();
}
