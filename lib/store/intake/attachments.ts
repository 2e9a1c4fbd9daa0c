import { and, desc, eq, isNotNull, or, sql } from "drizzle-orm";
import { present } from "../../collections.ts";
import type { Metadata } from "../../documents/document.ts";
import { isAnyOf } from "../db/bulk.ts";
import { type Orm, selectRows } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { requeue } from "../queue/requeue.ts";
import { documents } from "../schema/documents.ts";
import { entries, statedPatient } from "../schema/intake.ts";

// A FHIR bulk export keeps its Patients and Binaries in files of their own, which arrive in any order.

const PATIENT = "Patient/";
export const patientLink = (patientId: string) => PATIENT + patientId;

const isAttached = eq(entries.status, "attached");

/** What the newest attachment under each link says of its notes. */
export async function attachedMetadata(orm: Orm, institution: string, links: string[]): Promise<Map<string, Metadata>> {
  if (links.length === 0) return new Map();
  const rows = await orm
    .select({ link: entries.link, metadata: entries.ownMetadata })
    .from(entries)
    .where(and(isAnyOf(entries.link, links), eq(entries.institution, institution), isAttached))
    .orderBy(entries.modifiedAt, entries.entryId);
  return new Map(rows.map(({ link, metadata }) => [link!, metadata]));
}

/** Has the notes of these links processed with what is attached now. `before` is what `attachedMetadata` gave earlier. */
export async function applyAttachments(writer: Writer, links: string[], before: Map<string, Metadata>): Promise<void> {
  if (links.length === 0) return;
  const { tx, institution } = writer;
  const own = eq(entries.institution, institution);
  const { link, content, format, textHash, modifiedAt, entryId } = entries;
  const binaries = tx
    .selectDistinctOn([link], { link, content, format, textHash })
    .from(entries)
    .where(and(isAnyOf(link, links), own, isAttached, isNotNull(content)))
    .orderBy(link, desc(modifiedAt), desc(entryId));
  const filled = await selectRows<{ entryId: string }>(
    tx,
    sql`update ${entries} e set content = b.content, format = b.format, text_hash = b.text_hash from ${binaries} b
        where (e.link, e.institution) = (b.link, ${institution}) and e.status <> 'attached'
          and e.content is distinct from b.content
        returning e.entry_id as "entryId"`,
  );

  const now = await attachedMetadata(tx, institution, links);
  const patients = [...now].filter(
    ([key, { sex, birthDate }]) => sex !== before.get(key)?.sex || birthDate !== before.get(key)?.birthDate,
  );
  const isShown = sql`exists (select from ${documents} d where d.entry_id = ${entryId})`;
  const theirs = await tx
    .select({ entryId })
    .from(entries)
    .where(
      and(
        isAnyOf(statedPatient, present(patients.map(([, metadata]) => metadata.patientId))),
        own,
        or(eq(entries.status, "pending"), isShown),
      ),
    );
  await requeue(
    writer,
    [...filled, ...theirs].map((row) => row.entryId),
  );
}

/** The Binaries that hold the text of notes with these links. */
export async function binariesOf({ tx, institution }: Writer, links: (string | null)[]): Promise<string[]> {
  const wanted = present(links).filter((link) => !link.startsWith(PATIENT));
  if (wanted.length === 0) return [];
  const rows = await tx
    .select({ entryId: entries.entryId })
    .from(entries)
    .where(and(isAnyOf(entries.link, wanted), eq(entries.institution, institution), isAttached));
  return rows.map((row) => row.entryId);
}
