import { and, type SQL, sql } from "drizzle-orm";
import { type Orm, selectRows } from "../db/database.ts";
import type { BatchRef } from "../ids.ts";
import { documents } from "../schema/documents.ts";
import { entries, sources } from "../schema/intake.ts";
import { type NoteListing, type Slice, sliced } from "./listings.ts";

export const SHOWN = ["failed", "pending", "warned", "superseded"] as const;

export interface DocumentFilter {
  show: (typeof SHOWN)[number] | null;
  /** As `commonWarnings` gives it. */
  warning: string | null;
}

export interface DocumentListing extends NoteListing {
  patientId: string | null;
  source: string;
  status: "pending" | "done" | "failed" | "superseded" | "withdrawn";
  error: string | null;
  warnings: string[];
  /** Whether it has results of its own to show. */
  readable: boolean;
  /** For a superseded copy, the batch of the one that is shown. */
  shownIn: string | null;
}

const MOST_WARNINGS = 10;

const within = (alias: string, { institution, kind, batch }: BatchRef) => {
  const row = sql.raw(alias);
  return sql`(${row}.institution, ${row}.kind, ${row}.batch) = (${institution}, ${kind}, ${batch})`;
};

/** Warnings that differ only in their numbers are one kind. */
const KIND_OF_WARNING = sql`regexp_replace(warning, '[0-9]+', '#', 'g')`;

/** Entries that were read, and that the view `documents` leaves out because another copy, or none, is shown. */
const copiesIn = (ref: BatchRef): SQL => sql`
  select * from ${entries} e where ${within("e", ref)} and e.status = 'done' and not e.conflict
    and not exists (select from ${documents} d where d.entry_id = e.entry_id)`;

/** Failures first. */
export function listDocuments(orm: Orm, ref: BatchRef, { show, warning }: DocumentFilter, slice: Slice) {
  const kept = and(
    sql`true`,
    show === "failed" || show === "pending" ? sql`status = ${show}` : undefined,
    show === "superseded" ? sql`status in ('superseded', 'withdrawn')` : undefined,
    show === "warned" ? sql`warnings <> '{}'` : undefined,
    warning === null
      ? undefined
      : sql`exists (select from unnest(warnings) warning where ${KIND_OF_WARNING} = ${warning})`,
  );
  return selectRows<DocumentListing>(
    orm,
    sql`select * from (
          select document_id as "documentId", name, created_at as "createdAt", patient_id as "patientId", source, status,
            error, warnings, text is not null and (kind <> 'annotations' or corrected) as readable, null as "shownIn"
          from public.documents v where ${within("v", ref)}
          union all
          select c.document_id, coalesce(c.metadata ->> 'noteId', c.path), (c.metadata ->> 'createdAt')::date,
            c.metadata ->> 'patientId', c.source, case when shown.batch is null then 'withdrawn' else 'superseded' end,
            null, '{}', false, shown.batch
          from (${copiesIn(ref)}) c left join ${documents} shown using (document_id)
        ) listed where ${kept} order by status <> 'failed', name, status, source, "documentId" ${sliced(slice)}`,
  );
}

export async function countCopies(orm: Orm, ref: BatchRef): Promise<number> {
  const [row] = await selectRows<{ count: number }>(orm, sql`select count(*)::int from (${copiesIn(ref)}) copies`);
  return row!.count;
}

/** Each with how many documents have it. */
export function commonWarnings(orm: Orm, ref: BatchRef) {
  return selectRows<{ words: string; count: number }>(
    orm,
    sql`select ${KIND_OF_WARNING} as words, count(distinct document_id)::int from ${documents} d, unnest(warnings) warning
        where ${within("d", ref)} and warnings <> '{}' group by 1 order by 2 desc, 1 limit ${MOST_WARNINGS}`,
  );
}

/** For how long no file of the institution has been taken in, and no document finished. */
export async function minutesIdle(orm: Orm, institution: string): Promise<number> {
  const [row] = await selectRows<{ minutes: number | null }>(
    orm,
    sql`select floor(extract(epoch from now() - greatest(
          (select max(finished_at) from ${entries} where institution = ${institution}),
          (select max(updated_at) from ${sources} where institution = ${institution}))) / 60)::int as minutes`,
  );
  return Math.max(row!.minutes ?? 0, 0);
}
