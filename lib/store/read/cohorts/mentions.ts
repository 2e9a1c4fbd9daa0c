import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { isAnyOf } from "../../db/bulk.ts";
import { type Orm, selectRows } from "../../db/database.ts";
import type { Changes, Reviewer, Verdict } from "../../reviews/review.ts";
import { documents } from "../../schema/documents.ts";
import { reviews } from "../../schema/reviews.ts";
import { events } from "../../schema/timelines.ts";

export type Mention = Awaited<ReturnType<typeof mentionsById>>[number];

/** Mentions with their sentences. Offsets count code points. */
export function mentionsById(orm: Orm, institution: string, eventIds: string[]) {
  const sentence = sql<string>`(select t.sentence from public.timeline t where t.event_id = ${events.eventId})`;
  return orm
    .select({ ...getTableColumns(events), sentence, language: documents.language })
    .from(events)
    .innerJoin(documents, eq(documents.documentId, events.documentId))
    .where(and(isAnyOf(events.eventId, eventIds), eq(events.institution, institution)));
}

/** The mentions of a note that are facts. */
export function factsOfNote(orm: Orm, documentId: string) {
  const { eventId, startOffset, endOffset, verdict } = events;
  return orm
    .select({ eventId, startOffset, endOffset, verdict })
    .from(events)
    .where(and(eq(events.documentId, documentId), sql`${events.domain} is not null`));
}

export interface LastVerdict {
  reviewId: string;
  verdict: Verdict;
  text: string;
  patientId: string | null;
  changes: Changes;
  /** The concept that the mention was left with. */
  conceptName: string | null;
}

/** A reviewer's latest verdict on a mention, of those in force. */
export async function lastVerdict(orm: Orm, { institution, reviewer }: Reviewer) {
  const [last] = await selectRows<LastVerdict>(
    orm,
    sql`select review_id as "reviewId", verdict, r.text, d.patient_id as "patientId", changes,
          outcome -> 'event' ->> 'conceptName' as "conceptName"
        from ${reviews} r join ${documents} d using (document_id, text_hash)
        where r.institution = ${institution} and reviewer = ${reviewer} and r.kind = 'mention' and undone_at is null
        order by r.serial desc limit 1`,
  );
  return last;
}
