import { and, eq, sql } from "drizzle-orm";
import type { Kind } from "../../documents/document.ts";
import { isAnyOf } from "../db/bulk.ts";
import { type Database, selectRows } from "../db/database.ts";
import { inBatch } from "../db/writer.ts";
import type { BatchRef } from "../ids.ts";
import { documents } from "../schema/documents.ts";
import { entries, sources } from "../schema/intake.ts";

export interface BatchCounts {
  batch: string;
  kind: Kind;
  documents: number;
  done: number;
  failed: number;
  pending: number;
  /** How many of its documents have a warning. */
  warned: number;
  /** How many documents went because the latest version of a table or archive no longer has them. */
  dropped: number;
  startedAt: string;
  /** Null while a file is being unpacked or a document is pending. */
  finishedAt: string | null;
}

export interface Failure {
  batch: string;
  /** The uploaded file that it is, or came in. */
  source: string;
  name: string;
  /** In the batch, with any archive and row: `extracts.zip/notes.csv#12`. */
  path: string;
  error: string;
}

export interface BatchStatus {
  batches: BatchCounts[];
  /** The first thousand; the view `documents` has them all. */
  failures: Failure[];
}

const MAX_FAILURES = 1000;

const SAME_BATCH = sql`(d.institution, d.kind, d.batch) = (b.institution, b.kind, b.batch)`;

/** Of a row `v` of the view `documents`, which lists an entry with no results under its own id. */
const PATH = sql`(select path from ${entries} where entry_id = coalesce(
  (select entry_id from ${documents} where document_id = v.document_id), v.document_id)) as path`;

const chosen = (institution: string, batch?: string, kind?: Kind) =>
  and(
    sql`institution = ${institution}`,
    batch === undefined ? undefined : sql`batch = ${batch}`,
    kind && sql`kind = ${kind}`,
  );

export function batchCounts(db: Database, institution: string, batch?: string, kind?: Kind): Promise<BatchCounts[]> {
  const utc = (column: string) => sql.raw(`to_char(${column} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"')`);
  return selectRows(
    db.orm,
    sql`select batch, kind, documents, done, failed, pending,
          (select count(*)::int from ${documents} d where ${SAME_BATCH} and warnings <> '{}') as warned,
          (select coalesce(sum(dropped), 0)::int from ${sources} d where ${SAME_BATCH}) as dropped,
          ${utc("started_at")} as "startedAt", ${utc("finished_at")} as "finishedAt"
        from public.batches b where ${chosen(institution, batch, kind)} order by started_at, batch, kind`,
  );
}

/** Such notes are in `timeline`, but in no patient's record. */
export function notesWithoutPatient({ orm }: Database, { institution, batch, kind }: BatchRef): Promise<number> {
  return orm.$count(documents, and(chosen(institution, batch, kind), sql`kind = 'notes' and patient_id is null`));
}

export async function batchStatus(
  db: Database,
  institution: string,
  batch?: string,
  kind?: Kind,
): Promise<BatchStatus> {
  return {
    batches: await batchCounts(db, institution, batch, kind),
    failures: await selectRows<Failure>(
      db.orm,
      sql`select batch, source, name, ${PATH}, error from public.documents v
          where ${chosen(institution, batch, kind)} and status = 'failed'
          order by batch, name limit ${MAX_FAILURES}`,
    ),
  };
}

/** The first failures among these uploaded files, and how many there are. */
export async function failuresOf(db: Database, ref: BatchRef, paths: string[]) {
  const rows = await selectRows<Failure & { total: number }>(
    db.orm,
    sql`select batch, source, name, ${PATH}, error, count(*) over ()::int as total from public.documents v
        where (institution, kind, batch, status) = (${ref.institution}, ${ref.kind}, ${ref.batch}, 'failed')
          and ${isAnyOf(sql`source`, paths)}
        order by name limit ${MAX_FAILURES}`,
  );
  return { failures: rows, failed: rows[0]?.total ?? 0 };
}

export interface BatchReport extends BatchRef {
  counts: BatchCounts;
  failures: Failure[];
  sources: { path: string; version: string; unpacked: boolean; dropped: number }[];
}

/** Undefined for a batch that does not exist. */
export async function batchReport(db: Database, ref: BatchRef): Promise<BatchReport | undefined> {
  // Sources first: the counts then include every entry of a source that is reported as unpacked.
  const files = await db.orm
    .select({
      path: sources.path,
      version: sources.version,
      unpacked: sql<boolean>`not ${eq(sources.state, "unpacking")}`,
      dropped: sources.dropped,
    })
    .from(sources)
    .where(inBatch(sources, ref))
    .orderBy(sources.path);
  const { batches, failures } = await batchStatus(db, ref.institution, ref.batch, ref.kind);
  return batches[0] && { ...ref, counts: batches[0], failures, sources: files };
}
