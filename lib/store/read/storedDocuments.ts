import { and, type SQL, sql } from "drizzle-orm";
import type { Kind } from "../../documents/document.ts";
import type { StoredDocument } from "../../exports/storedResults.ts";
import { type Orm, selectRows } from "../db/database.ts";
import { documents, labels } from "../schema/documents.ts";
import { entries } from "../schema/intake.ts";
import { pagesOf } from "./snapshot.ts";

export interface Selection {
  institution: string;
  batch?: string | undefined;
  patient?: string | undefined;
  kind?: Kind | undefined;
  documentId?: string | undefined;
}

const DOCUMENTS_A_PAGE = 50;

const ITS_LABELS = sql`from ${labels} l
  where (l.text_hash, l.institution, l.digest) = (d.text_hash, d.institution, d.labels_digest) limit 1`;

/** Of a document `d`. Null for labelled text whose results are shown under the uploaded document that it matches. */
export const CONTENT_KIND = sql`case d.kind when 'annotations' then (select l.kind ${ITS_LABELS}) else d.kind end`;

/** A condition on a document `d`. */
export function isSelected({ institution, batch, patient, kind, documentId }: Selection): SQL {
  return and(
    sql`d.institution = ${institution}`,
    kind === "notes" || kind === "guidelines" ? sql`${CONTENT_KIND} = ${kind}` : sql`${CONTENT_KIND} is not null`,
    kind === "annotations" ? sql`d.kind = ${kind}` : undefined,
    batch === undefined ? undefined : sql`d.batch = ${batch}`,
    patient === undefined ? undefined : sql`d.patient_id = ${patient}`,
    documentId === undefined ? undefined : sql`d.document_id = ${documentId}`,
  )!;
}

const documentsWhere = (condition: SQL) => sql`
  select d.document_id as "documentId", ${CONTENT_KIND} as kind, d.batch, d.name, d.document_id <> d.entry_id as "hasId",
    d.patient_id as "patientId", d.created_at as "createdAt", d.language, d.text, d.warnings, d.optimal,
    d.model_version as "modelVersion", (select l.labels ${ITS_LABELS}) as labels,
    to_char(coalesce(e.finished_at, e.modified_at) at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"') as "processedAt"
  from ${documents} d join ${entries} e using (entry_id)
  where ${condition}
  order by d.batch collate "C", d.name collate "C", d.document_id`;

export function storedDocuments(orm: Orm, selection: Selection): Promise<StoredDocument[]> {
  return selectRows(orm, documentsWhere(isSelected(selection)));
}

export function documentPages(tx: Orm, selection: Selection, kind?: StoredDocument["kind"]) {
  const condition = and(isSelected(selection), kind && sql`${CONTENT_KIND} = ${kind}`)!;
  return pagesOf<StoredDocument>(tx, documentsWhere(condition), DOCUMENTS_A_PAGE);
}

export async function countDocuments(orm: Orm, selection: Selection) {
  const [counts] = await selectRows<{ notes: number; guidelines: number; notesWithoutPatient: number }>(
    orm,
    sql`select count(*) filter (where kind = 'notes')::int as notes,
          count(*) filter (where kind = 'guidelines')::int as guidelines,
          count(*) filter (where kind = 'notes' and patient_id is null)::int as "notesWithoutPatient"
        from (select ${CONTENT_KIND} as kind, patient_id from ${documents} d where ${isSelected(selection)}) selected`,
  );
  return counts!;
}

/** The patients that have a selected note. */
export async function* selectedPatients(tx: Orm, selection: Selection): AsyncGenerator<string> {
  const query = sql`select distinct d.patient_id collate "C" as patient from ${documents} d
    where ${isSelected(selection)} and ${CONTENT_KIND} = 'notes' and d.patient_id is not null order by 1`;
  for await (const rows of pagesOf<{ patient: string }>(tx, query, 1000)) yield* rows.map((row) => row.patient);
}
