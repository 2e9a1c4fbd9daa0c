import { and, eq, sql } from "drizzle-orm";
import { groupBy } from "../../collections.ts";
import type { Hierarchy } from "../../timelines/occurrences/absorbVaguer.ts";
import { insertRows, isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { conceptAncestors, concepts, conceptTerms } from "../schema/concepts.ts";
import { events } from "../schema/timelines.ts";
import type { DescribedConcept } from "./results.ts";

const TABLES = [concepts, conceptAncestors, conceptTerms];

const among = (table: (typeof TABLES)[number], institution: string, ids: Iterable<string>) =>
  and(isAnyOf(table.conceptId, ids), eq(table.institution, institution));

/** Stores the concepts that are new or have changed. Returns what had been above the changed ones. */
export async function storeConcepts(writer: Writer, described: DescribedConcept[]): Promise<string[]> {
  const { tx, institution } = writer;
  const wanted = new Map(described.map((concept) => [concept.conceptId, concept]));
  if (wanted.size === 0) return [];
  const stored = await tx
    .select({ conceptId: concepts.conceptId, digest: concepts.digest })
    .from(concepts)
    .where(among(concepts, institution, wanted.keys()));
  for (const { conceptId, digest } of stored) if (wanted.get(conceptId)!.digest === digest) wanted.delete(conceptId);

  const changed = stored.map((row) => row.conceptId).filter((id) => wanted.has(id));
  const formerAncestors = await withAncestors(writer, changed);
  await deleteConcepts(writer, changed);
  const rows = [...wanted.values()];
  await insertRows(
    tx,
    concepts,
    rows.map(({ ancestorIds, termKeys, ...concept }) => ({ ...concept, institution })),
  );
  await insertRows(
    tx,
    conceptAncestors,
    rows.flatMap(({ conceptId, ancestorIds }) =>
      [conceptId, ...ancestorIds].map((ancestorId) => ({ conceptId, institution, ancestorId })),
    ),
  );
  await insertRows(
    tx,
    conceptTerms,
    rows.flatMap(({ conceptId, termKeys }) => termKeys.map((termKey) => ({ termKey, institution, conceptId }))),
  );
  return formerAncestors;
}

/** Drops those of these concepts and their ancestors that no event needs, so that no erased diagnosis stays listed. */
export async function pruneConcepts(writer: Writer, ids: string[]): Promise<void> {
  const candidates = await withAncestors(writer, ids);
  if (candidates.length === 0) return;
  const unused = await writer.tx
    .select({ conceptId: concepts.conceptId })
    .from(concepts)
    .where(sql`${among(concepts, writer.institution, candidates)} and not exists (
      select from ${conceptAncestors} a join ${events} e using (concept_id, institution)
      where a.ancestor_id = concepts.concept_id and institution = ${writer.institution} offset 0)`);
  await deleteConcepts(
    writer,
    unused.map((row) => row.conceptId),
  );
}

/** How these concepts lie under each other. */
export async function storedHierarchy({ tx, institution }: Writer, ids: string[]): Promise<Hierarchy> {
  const edges = await tx
    .select({ id: conceptAncestors.conceptId, ancestorId: conceptAncestors.ancestorId, general: concepts.general })
    .from(conceptAncestors)
    .innerJoin(
      concepts,
      and(eq(concepts.conceptId, conceptAncestors.ancestorId), eq(concepts.institution, institution)),
    )
    // As a filter and not a second key of the index, which would be probed for every pair.
    .where(and(among(conceptAncestors, institution, ids), isAnyOf(sql`${conceptAncestors.ancestorId} || ''`, ids)))
    .orderBy(sql`${conceptAncestors.ancestorId} collate "C"`);
  const above = groupBy(
    edges.filter(({ id, ancestorId }) => id !== ancestorId),
    ({ id }) => id,
  );
  const general = new Set(edges.filter((edge) => edge.general).map((edge) => edge.ancestorId));
  return {
    ancestorsOf: (id) => above.get(id)?.map((edge) => edge.ancestorId) ?? [],
    isGeneral: (id) => general.has(id),
  };
}

async function withAncestors({ tx, institution }: Writer, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const rows = await tx
    .selectDistinct({ id: conceptAncestors.ancestorId })
    .from(conceptAncestors)
    .where(among(conceptAncestors, institution, ids));
  return rows.map((row) => row.id);
}

async function deleteConcepts({ tx, institution }: Writer, ids: string[]): Promise<void> {
  if (ids.length > 0) for (const table of TABLES) await tx.delete(table).where(among(table, institution, ids));
}
