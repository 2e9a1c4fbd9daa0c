import { type SQL, sql } from "drizzle-orm";
import type { FactRow, Telling, TimelineRow } from "../../exports/storedResults.ts";
import { isAnyOf } from "../db/bulk.ts";
import { type Orm, selectRows } from "../db/database.ts";
import { fromDaterange } from "../db/dateRanges.ts";
import { events } from "../schema/timelines.ts";

const SHARED_COLUMNS = sql`phrase, polarity, modality, subject, starts_within as "startsWithin",
  ends_within as "endsWithin", best_date as "bestDate", date_precision as "datePrecision", date_basis as "dateBasis"`;

export const FACT_COLUMNS = sql`event_ids as "eventIds", planned, conflicting, ${SHARED_COLUMNS}, domain,
  concept_id as "conceptId", concept_name as "conceptName", amount, value, second_value as "secondValue", unit, route,
  frequency, side, end_date as "endDate", ongoing, first_mentioned as "firstMentioned", last_mentioned as "lastMentioned"`;

export type WithRangesAsText<Row> = Row & { startsWithin: string; endsWithin: string };

export const withRanges = <Row>(row: WithRangesAsText<Row>): Row => ({
  ...row,
  startsWithin: fromDaterange(row.startsWithin),
  endsWithin: fromDaterange(row.endsWithin),
});

export async function rowsOf<Row = TimelineRow>(orm: Orm, query: SQL): Promise<Row[]> {
  return (await selectRows<WithRangesAsText<Row>>(orm, query)).map(withRanges<Row>);
}

/** In order of date. */
export function patientFacts(orm: Orm, institution: string, patient: string): Promise<FactRow[]> {
  return rowsOf(
    orm,
    sql`select ${FACT_COLUMNS} from public.facts where institution = ${institution} and patient_id = ${patient}
        order by best_date, first_mentioned, occurrence_id`,
  );
}

export async function sexAndBirth(orm: Orm, institution: string, patient: string) {
  const [row] = await selectRows<{ sex: "female" | "male" | "other" | null; birthDate: string | null }>(
    orm,
    sql`select sex, birth_date as "birthDate" from public.patients where institution = ${institution} and patient_id = ${patient}`,
  );
  return row;
}

/** In order of date. */
export function patientRows(orm: Orm, institution: string, patient: string): Promise<TimelineRow[]> {
  return rowsOf(
    orm,
    sql`select event_ids as "eventIds", planned, conflicting, ${SHARED_COLUMNS}
        from public.patient_timeline
        where institution = ${institution} and patient_id = ${patient}
        order by best_date, first_mentioned, occurrence_id`,
  );
}

export function noteRows(orm: Orm, documentId: string): Promise<TimelineRow[]> {
  return rowsOf(
    orm,
    sql`select array[event_id] as "eventIds", doc_time_rel = 'AFTER' as planned, false as conflicting, ${SHARED_COLUMNS}
        from public.timeline
        where document_id = ${documentId}
          and event_id not in (select event_id from ${events} where document_id = ${documentId} and reporting)
        order by best_date, event_id`,
  );
}

/** Where these events are told, oldest first. */
export function tellingsOf(orm: Orm, institution: string, eventIds: string[]) {
  return selectRows<Telling & { amount: string | null }>(
    orm,
    sql`select e.event_id as "eventId", document_id as "documentId", d.name, d.created_at as "createdAt", e.sentence,
          e.amount
        from public.timeline e join chronoscope_private.documents d using (document_id)
        where e.institution = ${institution} and ${isAnyOf(sql`e.event_id`, eventIds)}
        order by d.created_at, e.event_id`,
  );
}

/** The ids of every mention that is merged with this one, itself included. */
export async function mergedWith(orm: Orm, institution: string, eventId: string): Promise<string[]> {
  const [occurrence] = await selectRows<{ ids: string[] }>(
    orm,
    sql`select o.event_ids as ids
        from public.timeline e join public.patient_timeline o using (institution, patient_id, phrase_key)
        where institution = ${institution} and e.event_id = ${eventId} and e.event_id = any(o.event_ids)`,
  );
  return occurrence?.ids ?? [eventId];
}
