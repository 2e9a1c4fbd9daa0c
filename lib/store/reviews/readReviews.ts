import { and, desc, eq, getTableColumns, isNull, type SQL, sql } from "drizzle-orm";
import { isAnyOf } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { documents } from "../schema/documents.ts";
import { scopeNodes } from "../schema/guidelines.ts";
import { entries } from "../schema/intake.ts";
import { reviews } from "../schema/reviews.ts";
import { events } from "../schema/timelines.ts";
import type { Reviewer } from "./review.ts";

export type StoredReview = typeof reviews.$inferSelect;
export type ReviewedDocument = typeof documents.$inferSelect;

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
export const ITS_TEXT = and(eq(documents.documentId, reviews.documentId), eq(documents.textHash, reviews.textHash));

const standing = (institution: string, ...conditions: (SQL | undefined)[]) =>
  and(eq(reviews.institution, institution), isNull(reviews.undoneAt), ...conditions);

/** The reviews of these documents, whatever their text, oldest first. */
export function reviewsOf(
  { tx, institution }: Pick<Writer, "tx" | "institution">,
  documentIds: string[],
): Promise<StoredReview[]> {
  return tx
    .select()
    .from(reviews)
    .where(standing(institution, isAnyOf(reviews.documentId, documentIds)))
    .orderBy(reviews.serial);
}

/** That review if it is in force, or with no id the reviewer's last. */
export async function findReview(orm: Orm, by: Reviewer, reviewId?: string): Promise<StoredReview | undefined> {
  if (reviewId !== undefined && !UUID.test(reviewId)) return undefined;
  const [review] = await orm
    .select(getTableColumns(reviews))
    .from(reviews)
    .innerJoin(documents, ITS_TEXT)
    .where(standing(by.institution, reviewId ? eq(reviews.reviewId, reviewId) : eq(reviews.reviewer, by.reviewer)))
    .orderBy(desc(reviews.serial))
    .limit(1);
  return review;
}

/** The document that has this id, or that holds the mention or segment that has it. */
export async function findDocument({ tx, institution }: Writer, id: string): Promise<ReviewedDocument | undefined> {
  if (!UUID.test(id)) return undefined;
  const holder = sql`coalesce((select document_id from ${events} where event_id = ${id}),
    (select document_id from ${scopeNodes} where node_id = ${id}), ${id}::uuid)`;
  const [document] = await tx
    .select()
    .from(documents)
    .where(and(eq(documents.documentId, holder), eq(documents.institution, institution)));
  return document;
}

/** What a document was read from. */
export async function entryOf(orm: Orm, { entryId }: Pick<ReviewedDocument, "entryId">) {
  const { path, format, content, metadata } = entries;
  const [entry] = await orm
    .select({ path, format, content, metadata })
    .from(entries)
    .where(eq(entries.entryId, entryId));
  return entry!;
}

/** The verdicts on mentions that were given under a cohort, oldest first, and those that its evidence bears. */
export async function cohortVerdicts(orm: Orm, { institution, cohort }: Reviewer, eventIds: string[]) {
  const given = await orm
    .select({ documentId: reviews.documentId, startOffset: reviews.startOffset, verdict: reviews.verdict })
    .from(reviews)
    .innerJoin(documents, ITS_TEXT)
    .where(standing(institution, eq(reviews.kind, "mention"), sql`${reviews.cohort} = ${cohort ?? null}`))
    .orderBy(reviews.serial);
  const evidence = await orm
    .select({ documentId: events.documentId, startOffset: events.startOffset, verdict: events.verdict })
    .from(events)
    .where(and(isAnyOf(events.eventId, eventIds), eq(events.institution, institution)));
  return { given, evidence };
}
