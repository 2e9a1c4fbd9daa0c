import { hashOf } from "../../hashes.ts";
import type { DescribedConcept } from "../../store/results/results.ts";
import { ancestorsOf, type Concept, keysOf, type Terminology } from "../../terminology/terminology.ts";

/** With more kinds than this, a concept is a whole class: "pain" is one, and "myocardial infarction" is not. */
const MOST_KINDS = 40;

const remembered = new WeakMap<Terminology, Map<string, DescribedConcept>>();

/** What SQL needs to know of these concepts and of all that is above them. */
export function describeConcepts(terminology: Terminology, ids: string[]): DescribedConcept[] {
  if (!remembered.has(terminology)) remembered.set(terminology, new Map());
  const known = remembered.get(terminology)!;
  const needed = new Set(ids);
  for (const id of needed) {
    if (!known.has(id)) known.set(id, describe(terminology, terminology.concept(id)!));
    for (const above of known.get(id)!.ancestorIds) needed.add(above);
  }
  return [...needed].map((id) => known.get(id)!);
}

function describe(terminology: Terminology, { id, name, domain, isDrugClass, descendants }: Concept): DescribedConcept {
  const described = {
    conceptId: id,
    name,
    domain,
    general: domain === "drug" ? isDrugClass : descendants > MOST_KINDS,
    ancestorIds: ancestorsOf(terminology, id).map((ancestor) => ancestor.id),
    termKeys: [...new Set(keysOf(terminology, id))],
  };
  return { ...described, digest: hashOf(described).slice(0, 16) };
}
