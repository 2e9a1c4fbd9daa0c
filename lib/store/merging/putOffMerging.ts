import { and, eq, type SQL, sql } from "drizzle-orm";
import { insertRows, isAnyOf, textArray } from "../db/bulk.ts";
import { selectRows } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { entries, statedPatient } from "../schema/intake.ts";
import { unmergedPatients } from "../schema/timelines.ts";

// To merge a long record after each of its chunks would read it again each time. So once this many more of a patient's
// notes are pending in a batch, merging is put off until the last of them is stored.
const MANY_NOTES = 100;

/** How many of a patient's notes are pending in a batch, up to `MANY_NOTES`. */
const pendingNotes = (institution: string, patient: SQL, batch: SQL) => sql`(
  select count(*) from (
    select from (select institution, kind, batch, status from ${entries} where ${statedPatient} = ${patient} offset 0) e
    where (e.institution, e.kind, e.batch, e.status) = (${institution}, 'notes', ${batch}, 'pending')
    limit ${MANY_NOTES}) counted)`;

/** Records, and returns, those of these patients whose merging can wait for a later chunk of this batch. */
export async function putOff({ tx, institution }: Writer, batch: string, patients: string[]): Promise<Set<string>> {
  const rows = await selectRows<{ patientId: string }>(
    tx,
    sql`select patient as "patientId" from unnest(${textArray(patients)}) patient
        where ${pendingNotes(institution, sql`patient`, sql`${batch}`)} >= case when exists (
          select from ${unmergedPatients} u where (u.patient_id, u.institution) = (patient, ${institution}))
          then 1 else ${sql.raw(`${MANY_NOTES}`)} end`,
  );
  await insertRows(
    tx,
    unmergedPatients,
    rows.map((row) => ({ ...row, institution, batch })),
    sql`on conflict do nothing`,
  );
  return new Set(rows.map((row) => row.patientId));
}

/** Those of these patients whose merging was put off. The caller is to merge all their mentions. */
export async function takePutOff({ tx, institution }: Writer, patients: string[]): Promise<Set<string>> {
  const rows = await tx
    .delete(unmergedPatients)
    .where(and(isAnyOf(unmergedPatients.patientId, patients), eq(unmergedPatients.institution, institution)))
    .returning();
  return new Set(rows.map((row) => row.patientId));
}

/** Patients whose merging waits for notes that will not come, as when those were erased. */
export async function waitingInVain({ tx, institution }: Writer): Promise<string[]> {
  const rows = await selectRows<{ id: string }>(
    tx,
    sql`select distinct patient_id as id from ${unmergedPatients} u
        where institution = ${institution} and ${pendingNotes(institution, sql`u.patient_id`, sql`u.batch`)} = 0`,
  );
  return rows.map((row) => row.id);
}
