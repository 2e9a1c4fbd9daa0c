import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Day } from "../../timelines/timeline.ts";
import { type Orm, selectRows } from "../db/database.ts";
import { documents } from "../schema/documents.ts";
import { scopeNodes } from "../schema/guidelines.ts";
import { modelSlots, models } from "../schema/models.ts";
import { isSelected } from "./storedDocuments.ts";

export interface Slice {
  offset: number;
  limit: number;
}

export const sliced = ({ offset, limit }: Slice) => sql`offset ${offset} limit ${limit}`;

/** Without case or accents. Most ids are ASCII, which needs less work. */
const folded = (text: SQL) => sql`case when octet_length(${text}) = length(${text}) then lower(${text} collate "C")
  else lower(replace(replace(regexp_replace(chronoscope_private.lower_case(${text}), '[\\u0300-\\u036f]', '', 'g'),
    'œ', 'oe'), 'æ', 'ae')) collate "C" end`;

export interface PatientListing {
  patientId: string;
  notes: number;
  first: Day | null;
  last: Day | null;
}

/** Those whose id holds `part`, whatever its case and accents: that very id first, then those that start with it. */
export function listPatients(orm: Orm, institution: string, part: string, slice: Slice): Promise<PatientListing[]> {
  const patients = sql`select patient_id as "patientId", count(*)::int as notes, min(created_at) as first, max(created_at) as last
    from ${documents} d where ${isSelected({ institution, kind: "notes" })} and patient_id is not null group by patient_id`;
  if (!part) return selectRows(orm, sql`${patients} order by patient_id ${sliced(slice)}`);
  return selectRows(
    orm,
    sql`select p.* from (${patients}) p,
          lateral (select strpos(${folded(sql`"patientId"`)}, (select ${folded(sql`${part}::text`)})) as place offset 0) found
        where place > 0 order by "patientId" <> ${part}, place > 1, length("patientId"), "patientId" ${sliced(slice)}`,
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

export interface VerdictListing {
  reviewId: string;
  text: string;
  verdict: string;
  changes: object;
  reviewer: string;
}

/** Those in force on a document, the latest first. */
export function listVerdicts(orm: Orm, institution: string, documentId: string): Promise<VerdictListing[]> {
  return selectRows(
    orm,
    sql`select review_id as "reviewId", text, verdict, changes, reviewer from public.reviews
        where institution = ${institution} and document_id = ${documentId} and in_force order by reviewed_at desc`,
  );
}

export function listSlots(orm: Orm, institution: string) {
  return orm.select().from(modelSlots).where(eq(modelSlots.institution, institution));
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
