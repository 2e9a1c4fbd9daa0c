import { sql } from "drizzle-orm";
import { spellingsOf } from "../../documents/metadata/idSpellings.ts";
import { hashOf } from "../../hashes.ts";
import { insertRows, isAnyOf } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import type { BatchRef } from "../ids.ts";
import { tombstones } from "../schema/intake.ts";

/** Keeps the patient out of every later upload, until it is lifted. */
export const patientTombstone = (institution: string, patientId: string) => hashOf("patient", institution, patientId);

/** Keeps out labels that hold a note of an erased patient, and do not say whose it is. */
export const textTombstone = (institution: string, textHash: string) => hashOf("text", institution, textHash);

/** Keeps out a Binary that holds a note of an erased patient. */
export const linkTombstone = (institution: string, link: string) => hashOf("link", institution, link);

/** These two keep out only what was uploaded before the erasure, whose events may still be on their way. */
export const batchTombstone = (ref: BatchRef) => hashOf("batch", ref.institution, ref.kind, ref.batch);
export const entryTombstone = (entryId: string) => hashOf("entry", entryId);

export async function addTombstones(orm: Orm, hashes: string[], liftedWith: string | null = null): Promise<void> {
  await insertRows(
    orm,
    tombstones,
    [...new Set(hashes)].map((hash) => ({ hash, liftedWith })),
    sql`on conflict (hash) do update set erased_at = now(), lifted_with = excluded.lifted_with`,
  );
}

/** When each of those that exist was left. */
export async function findTombstones(orm: Orm, hashes: string[]): Promise<Map<string, Date>> {
  const found = await orm.select().from(tombstones).where(isAnyOf(tombstones.hash, hashes));
  return new Map(found.map(({ hash, erasedAt }) => [hash, erasedAt]));
}

/** Those of these patients who were erased, under any spelling of their id, each with that tombstone. */
export async function findErasedPatients(orm: Orm, institution: string, ids: string[]): Promise<Map<string, string>> {
  const candidates = [...new Set(ids)].flatMap((id) =>
    spellingsOf(id).map((spelling) => [id, patientTombstone(institution, spelling)] as const),
  );
  if (candidates.length === 0) return new Map();
  const buried = await findTombstones(
    orm,
    candidates.map(([, hash]) => hash),
  );
  return new Map(candidates.filter(([, hash]) => buried.has(hash)));
}
