import { groupBy } from "../../collections.ts";
import { termKey } from "../../terminology/termKey.ts";

/** A concept of ours, with the keys of all its terms. */
export interface SourceConcept {
  conceptId: string;
  name: string;
  domain: string | null;
  keys: string[];
}

export interface Mapping {
  /** The standard concept, or 0. */
  standardId: number;
  /** Its `domain_id`. */
  domain?: string;
  /** OMOP's concept for the same MeSH code, or 0. */
  sourceId: number;
}

export interface Vocabulary {
  concepts: Map<string, Mapping>;
  /** By UCUM code. */
  units: Map<string, number>;
}

export const VOCABULARY_COLUMNS = {
  CONCEPT: [
    "concept_id",
    "concept_name",
    "domain_id",
    "vocabulary_id",
    "concept_class_id",
    "standard_concept",
    "concept_code",
  ],
  CONCEPT_RELATIONSHIP: ["concept_id_1", "concept_id_2", "relationship_id", "invalid_reason"],
  CONCEPT_SYNONYM: ["concept_id", "concept_synonym_name"],
};

/** Streams a vocabulary table, each row as the cells of `VOCABULARY_COLUMNS`. */
export type ReadTable = (table: keyof typeof VOCABULARY_COLUMNS) => AsyncIterable<string[]>;

/** The OMOP domains in which a name can mean a concept of each domain of ours, the fittest first. */
const DOMAINS_BY_NAME: Record<string, string[]> = {
  condition: ["Condition", "Observation"],
  drug: ["Drug"],
  procedure: ["Procedure", "Measurement"],
  measurement: ["Measurement", "Observation"],
  visit: ["Visit", "Observation"],
};
const OTHER_DOMAINS = ["Drug", "Observation", "Condition"];
const LONGEST_NAME = 100;
const BY = { code: 0, name: 1, term: 2, synonym: 3 };

/**
 * Maps by MeSH code, then by name. Only rows that concern these concepts are kept, so memory does not grow with the
 * vocabulary; the price is reading CONCEPT twice.
 */
export async function mapConcepts(sources: SourceConcept[], read: ReadTable): Promise<Vocabulary> {
  const byCode = new Map(sources.map((source) => [source.conceptId, source]));
  const byKey = groupBy(
    sources.flatMap((source) => [...new Set([termKey(source.name), ...source.keys])].map((key) => ({ key, source }))),
    ({ key }) => key,
  );
  const candidates = new Map<string, { source: SourceConcept; by: number }[]>();
  const propose = (id: string, source: SourceConcept, by: number) =>
    candidates.set(id, [...(candidates.get(id) ?? []), { source, by }]);
  function proposeByName(id: string, name: string, isSynonym: boolean): void {
    for (const { key, source } of (name.length <= LONGEST_NAME && byKey.get(termKey(name))) || []) {
      propose(id, source, isSynonym ? BY.synonym : key === termKey(source.name) ? BY.name : BY.term);
    }
  }

  const meshRows = new Map<string, SourceConcept>();
  const units = new Map<string, number>();
  for await (const [id, name, domain, vocabulary, conceptClass, standard, code] of read("CONCEPT")) {
    const source = vocabulary === "MeSH" ? byCode.get(`MESH:${code}`) : undefined;
    if (source) meshRows.set(id!, source);
    if (standard !== "S") continue;
    if (vocabulary === "UCUM") units.set(code!, Number(id));
    // A note names an ingredient, and products are most of a vocabulary.
    else if (domain !== "Drug" || conceptClass === "Ingredient" || vocabulary === "CVX")
      proposeByName(id!, name!, false);
  }
  if (meshRows.size > 0) {
    for await (const [from, to, relationship, invalid] of read("CONCEPT_RELATIONSHIP")) {
      if (relationship === "Maps to" && !invalid && meshRows.has(from!)) propose(to!, meshRows.get(from!)!, BY.code);
    }
  }
  for await (const [id, name] of read("CONCEPT_SYNONYM")) proposeByName(id!, name!, true);

  const concepts = new Map<string, Mapping>(
    sources.map(({ conceptId }) => [conceptId, { standardId: 0, sourceId: 0 }]),
  );
  for (const [id, { conceptId }] of meshRows) concepts.get(conceptId)!.sourceId = Number(id);
  const ranks = new Map<SourceConcept, number>();
  for await (const [id, , domain, , , standard] of read("CONCEPT")) {
    for (const { source, by } of (standard === "S" && candidates.get(id!)) || []) {
      const fit = (DOMAINS_BY_NAME[source.domain ?? ""] ?? OTHER_DOMAINS).indexOf(domain!);
      if (fit < 0 && by !== BY.code) continue;
      const rank = (by === BY.code ? 0 : 100) + 10 * (fit < 0 ? 9 : fit) + by;
      const [mapping, best] = [concepts.get(source.conceptId)!, ranks.get(source) ?? Infinity];
      if (rank > best || (rank === best && Number(id) > mapping.standardId)) continue;
      ranks.set(source, rank);
      Object.assign(mapping, { standardId: Number(id), domain });
    }
  }
  return { concepts, units };
}
