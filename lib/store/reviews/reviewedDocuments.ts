import { and, eq, getTableColumns, isNull, sql } from "drizzle-orm";
import type { DateOrder } from "../../language/languages.ts";
import type { Block } from "../../language/text/layout.ts";
import { isAnyOf } from "../db/bulk.ts";
import type { Orm } from "../db/database.ts";
import type { Slot } from "../registry/slots.ts";
import { documents } from "../schema/documents.ts";
import { entries } from "../schema/intake.ts";
import { predictions, reviews } from "../schema/reviews.ts";
import { ITS_TEXT } from "./readReviews.ts";

const MODEL_KIND = sql<Slot["kind"]>`case when ${reviews.kind} = 'mention' then 'notes' else 'guidelines' end`;

/** The slots that have reviews in force: those of one institution, or of all. */
export function reviewedSlots(orm: Orm, only?: string): Promise<Slot[]> {
  return orm
    .selectDistinct({ institution: reviews.institution, kind: MODEL_KIND, language: documents.language })
    .from(reviews)
    .innerJoin(documents, ITS_TEXT)
    .where(and(isNull(reviews.undoneAt), only === undefined ? undefined : eq(reviews.institution, only)));
}

/** A slot's reviews in force, oldest first, and their documents, the last reviewed first. */
export async function reviewedDocuments(orm: Orm, slot: Slot) {
  const found = await orm
    .select(getTableColumns(reviews))
    .from(reviews)
    .innerJoin(documents, ITS_TEXT)
    .where(
      and(
        eq(reviews.institution, slot.institution),
        eq(documents.language, slot.language),
        eq(MODEL_KIND, slot.kind),
        isNull(reviews.undoneAt),
      ),
    )
    .orderBy(reviews.serial);
  const lastSerial = new Map(found.map((review) => [review.documentId, review.serial]));
  const { documentId, entryId, institution, name, patientId, createdAt, language, text, textHash } = documents;
  const reviewed = await orm
    .select({
      ...{ documentId, entryId, institution, name, patientId, createdAt, language, text, textHash },
      dateOrder: sql<DateOrder | null>`${entries.metadata} ->> 'dateOrder'`,
      blocks: sql<Block[] | null>`${predictions.contents} -> 'blocks'`,
    })
    .from(documents)
    .innerJoin(entries, eq(entries.entryId, entryId))
    .leftJoin(predictions, eq(predictions.documentId, documentId))
    .where(isAnyOf(documentId, lastSerial.keys()));
  reviewed.sort((a, b) => lastSerial.get(b.documentId)! - lastSerial.get(a.documentId)!);
  return { documents: reviewed, reviews: found };
}
