import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Day } from "../../timelines/timeline.ts";
import { type Orm, selectRows } from "../db/database.ts";
import type { BatchRef } from "../ids.ts";
import { documents } from "../schema/documents.ts";
import { scopeNodes } from "../schema/guidelines.ts";
import { models } from "../schema/models.ts";
import { isSelected } from "./storedDocuments.ts";

export interface Slice {
  offset: number;
  limit: number;
}

const sliced = ({ offset, limit }: Slice) => sql`offset ${offset} limit ${limit}`;
const holding = (column: SQL, part: string) => sql`strpos(lower(${column}), lower(${part})) > 0`;

export interface PatientListing {
  patientId: string;
  notes: number;
  first: Day | null;
  last: Day | null;
}

/** Those whose id holds `part`. */
export function listPatients(orm: Orm, institution: string, part: string, slice: Slice): Promise<PatientListing[]> {
  return selectRows(
    orm,
    sql`select patient_id as "patientId", count(*)::int as notes, min(created_at) as first, max(created_at) as last
        from ${documents} d where ${isSelected({ institution, kind: "notes" })} and ${holding(sql`patient_id`, part)}
        group by patient_id order by patient_id ${sliced(slice)}`,
  );
}

export interface NoteListing {
  documentId: string;
  name: string;
  createdAt: Day | null;
}

export function listNotes(orm: Orm, institution: string, patient: string): Promise<NoteListing[]> {
  return selectRows(
    orm,
    sql`select document_id as "documentId", name, created_at as "createdAt" from ${documents} d
        where ${isSelected({ institution, patient, kind: "notes" })} order by created_at, name`,
  );
}

export interface GuidelineListing {
  documentId: string;
  name: string;
  batch: string;
  language: string;
  recommendations: number;
}

export function listGuidelines(orm: Orm, institution: string, slice: Slice): Promise<GuidelineListing[]> {
  return selectRows(
    orm,
    sql`select document_id as "documentId", name, batch, language,
          (select count(*)::int from ${scopeNodes} n
           where n.document_id = d.document_id and n.kind = 'recommendation') as recommendations
        from ${documents} d where ${isSelected({ institution, kind: "guidelines" })}
        order by name, document_id ${sliced(slice)}`,
  );
}

export interface DocumentListing extends NoteListing {
  patientId: string | null;
  status: "pending" | "done" | "failed";
  error: string | null;
  warnings: string[];
  /** Whether it has results of its own to show. */
  readable: boolean;
}

/** Failures first. */
export function listDocuments(orm: Orm, { institution, kind, batch }: BatchRef, slice: Slice) {
  return selectRows<DocumentListing>(
    orm,
    sql`select document_id as "documentId", name, created_at as "createdAt", patient_id as "patientId", status, error,
          warnings, text is not null and (kind <> 'annotations' or corrected) as readable
        from public.documents where institution = ${institution} and kind = ${kind} and batch = ${batch}
        order by status <> 'failed', name ${sliced(slice)}`,
  );
}

export function listModels(orm: Orm, institution: string) {
  return orm.select().from(models).where(eq(models.institution, institution)).orderBy(desc(models.trainedAt));
}

/** How many documents each model version has results in. */
export async function documentsByModel(orm: Orm, institution: string): Promise<Map<string, number>> {
  const rows = await orm
    .select({ version: documents.modelVersion, count: sql<number>`count(*)::int` })
    .from(documents)
    .where(and(eq(documents.institution, institution), sql`${documents.kind} <> 'annotations'`))
    .groupBy(documents.modelVersion);
  return new Map(rows.map(({ version, count }) => [version, count]));
}
