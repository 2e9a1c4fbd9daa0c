import { sql } from "drizzle-orm";
import { insertRows, isAnyOf } from "./bulk.ts";
import type { Orm } from "./database.ts";
import { type BatchRef, hashOf } from "./ids.ts";
import { tombstones } from "./schema/intake.ts";

/** Keeps the patient out of every later upload, until it is lifted. */
export const patientTombstone = (institution: string, patientId: string) => hashOf("patient", institution, patientId);

/** These two keep out only what was uploaded before the erasure, whose events may still be on their way. */
export const batchTombstone = (ref: BatchRef) => hashOf("batch", ref.institution, ref.kind, ref.batch);
export const entryTombstone = (entryId: string) => hashOf("entry", entryId);

export async function addTombstones(orm: Orm, hashes: string[]): Promise<void> {
  await insertRows(
    orm,
    tombstones,
    [...new Set(hashes)].map((hash) => ({ hash })),
    sql`on conflict (hash) do update set erased_at = now()`,
  );
}

/** When each of those that exist was left. */
export async function findTombstones(orm: Orm, hashes: string[]): Promise<Map<string, Date>> {
  const found = await orm.select().from(tombstones).where(isAnyOf(tombstones.hash, hashes));
  return new Map(found.map(({ hash, erasedAt }) => [hash, erasedAt]));
}
