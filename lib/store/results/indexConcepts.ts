import { and, eq, sql } from "drizzle-orm";
import type { Hierarchy } from "../../timelines/occurrences/absorbVaguer.ts";
import { givenRows, insertRows, isAnyOf } from "../db/bulk.ts";
import { selectRows } from "../db/database.ts";
import { requireAlone, type Writer } from "../db/writer.ts";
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
  if (changed.length > 0) requireAlone(writer);
  const formerAncestors = await withAncestors(writer, changed);
  await deleteConcepts(writer, changed);
  if (wanted.size === 0) return [];

  // Another writer may be adding some of them too. Taken in one order, neither can wait for the other in a circle.
  const given = givenRows(
    [...wanted.values()].map(({ ancestorIds, termKeys, ...concept }) => concept),
    {
      conceptId: "text",
      name: "text",
      domain: "text",
      general: "boolean",
      digest: "text",
    },
  );
  const inserted = await selectRows<{ id: string }>(
    tx,
    sql`insert into ${concepts} (concept_id, name, domain, general, digest, institution)
        select *, ${institution} from ${given} order by 1 on conflict do nothing returning concept_id as id`,
  );
  const rows = inserted.map(({ id }) => wanted.get(id)!);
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

/** What is above these concepts: as `described`, or else as stored. */
export async function hierarchyOf(writer: Writer, ids: string[], described: DescribedConcept[]): Promise<Hierarchy> {
  const { tx, institution } = writer;
  const above = new Map(described.map(({ conceptId, ancestorIds }) => [conceptId, ancestorIds.toSorted()]));
  const general = new Map(described.map((concept) => [concept.conceptId, concept.general]));
  const others = ids.filter((id) => !above.has(id));
  const stored = await selectRows<{ id: string; general: boolean; above: string[] }>(
    tx,
    sql`select concept_id as id, general, array(
          select ancestor_id from ${conceptAncestors} a
          where (a.concept_id, a.institution) = (concepts.concept_id, ${institution}) and ancestor_id <> a.concept_id) as above
        from ${concepts} where ${among(concepts, institution, others)}`,
  );
  for (const concept of stored) {
    above.set(concept.id, concept.above.sort());
    general.set(concept.id, concept.general);
  }
  return { ancestorsOf: (id) => above.get(id) ?? [], isGeneral: (id) => general.get(id) ?? false };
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
