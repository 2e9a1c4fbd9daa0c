import { sql } from "drizzle-orm";
import type { Sex } from "../../../documents/document.ts";
import type { EventDates } from "../../../timelines/timeline.ts";
import { type Orm, selectRows } from "../../db/database.ts";
import { documents } from "../../schema/documents.ts";
import type { Slice } from "../listings.ts";
import { askedBy, cohortClauses, cohortSql } from "./cohortSql.ts";
import type { Cohort, Criterion } from "./criteria.ts";

export interface BestEvidence extends Pick<EventDates, "bestDate" | "datePrecision" | "dateBasis"> {
  fact: string;
  amount: string | null;
  eventId: string;
}

export interface Member {
  patientId: string;
  sex: Sex | null;
  /** The least and greatest age that they can have had at their last note. */
  ageFrom: number | null;
  ageTo: number | null;
  /** For each fact that is asked for. */
  evidence: BestEvidence[];
}

type Row = Record<string, never>;

/** How many patients `cohortSql` gives, and a slice of them. */
export async function cohortMembers(orm: Orm, cohort: Cohort, { offset, limit }: Slice) {
  const [found] = await selectRows<{ count: number; rows: Row[] | null }>(
    orm,
    sql`with found as (${sql.raw(cohortSql(cohort))})
        select (select count(*)::int from found),
          (select json_agg(slice) from (select * from found offset ${offset} limit ${limit}) slice) as rows`,
  );
  const members = (found!.rows ?? []).map(
    (row): Member => ({
      patientId: row.patient_id!,
      sex: row.sex!,
      ageFrom: row.age_from!,
      ageTo: row.age_to!,
      evidence: askedBy(cohort.criteria).map(({ number }) => ({
        fact: row[`fact_${number}`]!,
        amount: row[`amount_${number}`]!,
        bestDate: row[`date_${number}`]!,
        datePrecision: row[`date_precision_${number}`]!,
        dateBasis: row[`date_basis_${number}`]!,
        eventId: row[`event_id_${number}`]!,
      })),
    }),
  );
  return { count: found!.count, members };
}

/** All that `cohortSql` gives, under the names of its columns. */
export async function cohortTable(orm: Orm, cohort: Cohort): Promise<unknown[][]> {
  const result = await orm.execute(sql.raw(cohortSql(cohort)));
  const { fields, rows } = result as { fields: { name: string }[]; rows: Row[] };
  return [fields.map(({ name }) => name), ...rows.map((row) => fields.map(({ name }) => row[name]))];
}

export interface EvidenceMention {
  patientId: string;
  /** The `number` of what it is evidence for. */
  asked: number;
  eventId: string;
  reviewed: boolean;
  /** It has a verdict that was given under this cohort's name. */
  reviewedHere: boolean;
}

export interface CohortEvidence {
  /** Each with their best mention of each fact that is asked for. */
  patients: { patientId: string; best: string[] }[];
  /** Those of every fact that meets a criterion and was reviewed, and with `every` all of the cohort's patients' too. */
  mentions: EvidenceMention[];
}

export async function cohortEvidence(orm: Orm, cohort: Cohort, name: string, every: boolean): Promise<CohortEvidence> {
  const { prelude, select } = cohortClauses(cohort);
  const best = askedBy(cohort.criteria).map(({ number }) => `event_id_${number}`);
  const mentions = sql`
    select json_agg(m order by asked, rank, place) from (
      select e.patient_id as "patientId", e.asked, e.rank, m.*
      from (select patient_id, asked, occurrence_id, min(rank) as rank from evidence
        where institution = ${cohort.institution}
          and (reviewed ${every ? sql`or patient_id in (select patient_id from found)` : sql``})
        group by 1, 2, 3) e,
      lateral (
        select m.event_id as "eventId", m.reviewed, array_position(f.event_ids, m.event_id) as place,
          case when m.reviewed then exists (select from public.reviews r
            where (r.document_id, r.start_offset) = (m.document_id, m.start_offset) and r.cohort = ${name} offset 0)
          else false end as "reviewedHere"
        from public.facts f join public.timeline m on m.event_id = any(f.event_ids)
        where f.occurrence_id = e.occurrence_id offset 0) m) m`;
  const [row] = await selectRows<CohortEvidence>(
    orm,
    sql`${sql.raw(prelude ? `${prelude},` : "with")} found as (${sql.raw(select)})
        select coalesce((select json_agg(p) from (
            select patient_id as "patientId", array[${sql.raw(best.join(", "))}]::uuid[] as best from found) p), '[]') as patients,
          coalesce((${prelude ? mentions : sql`null::json`}), '[]') as mentions`,
  );
  return row!;
}

/** Quicker than `cohortMembers` for a single criterion, since it looks up no sentence. */
export async function countMeeting(orm: Orm, institution: string, criterion: Criterion): Promise<number> {
  const { prelude, select } = cohortClauses({ institution, criteria: [criterion] });
  const patients = sql.raw(prelude ? `${prelude} select from cohort` : select);
  const [row] = await selectRows<{ count: number }>(orm, sql`select count(*)::int from (${patients}) found`);
  return row!.count;
}

export async function hasPatients(orm: Orm, institution: string): Promise<boolean> {
  const query = sql`select from ${documents} where institution = ${institution} and patient_id is not null limit 1`;
  return (await selectRows(orm, query)).length > 0;
}
