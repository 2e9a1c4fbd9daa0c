import { isDeepStrictEqual } from "node:util";
import { getTableName, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { UsageError } from "../../errors.ts";
import type { Block } from "../../language/text/layout.ts";
import { asColumns, storableJson } from "../db/bulk.ts";
import { selectRows } from "../db/database.ts";
import { REVIEW_SCHEMA } from "../db/grantRoles.ts";
import type { Writer } from "../db/writer.ts";
import { rowsByDocument } from "../read/rowsByDocument.ts";
import { CONTENT_TABLES, type ContentRows, type DescribedConcept, type EventRow } from "../results/results.ts";
import { conceptAncestors, concepts, conceptTerms } from "../schema/concepts.ts";
import { predictions, reviews } from "../schema/reviews.ts";
import { events, facts, occurrences } from "../schema/timelines.ts";
import { mergeAgain } from "./mergeAgain.ts";
import type { ReviewedDocument } from "./readReviews.ts";
import type { Review, Reviewer } from "./review.ts";

const REVIEWED_TABLES = ["events", "sentences", "links", "scopeNodes", "scopeEdges", "criteria"] as const;

/** The rows of a document that reviews can change. */
export type ReviewedRows = Pick<ContentRows, (typeof REVIEWED_TABLES)[number]>;

export function reviewedRowsOf(contents: Partial<ContentRows>): ReviewedRows {
  return Object.fromEntries(REVIEWED_TABLES.map((name) => [name, contents[name] ?? []])) as ReviewedRows;
}

/** A document's rows as they are `shown`, and as they were `predicted`. */
export async function loadRows({ tx }: Writer, document: ReviewedDocument) {
  const contents: Record<string, object[]> = {};
  for (const name of [...REVIEWED_TABLES, "predictions"] as const) {
    const rows: { documentId: string; serial?: number }[] = (await rowsByDocument(tx, name, [document]))(
      document.documentId,
    );
    contents[name] = rows.map(({ serial, ...row }) => row);
  }
  const shown = reviewedRowsOf(contents);
  const [saved] = contents.predictions as ContentRows["predictions"];
  return { shown, predicted: saved ? reviewedRowsOf(saved.contents) : shown };
}

export async function checkMayReview({ tx, institution }: Pick<Writer, "tx" | "institution">): Promise<void> {
  const holds = async (test: ReturnType<typeof sql>) => (await selectRows(tx, sql`select where ${test}`)).length > 0;
  const mayReview =
    (await holds(sql`has_schema_privilege(${REVIEW_SCHEMA}, 'usage')`)) &&
    (await holds(sql`${sql.identifier(REVIEW_SCHEMA)}.may_review(${institution})`));
  if (!mayReview) {
    throw new UsageError(
      `This database role cannot write reviews for ${institution}. Log in with its reviewer's role.`,
    );
  }
}

export type Step = { review: Review; by: Reviewer } | { undone: string };

/**
 * Adds or undoes a review, and with it turns the document's rows from `shown` into `after`. All goes through one SQL
 * function, since a reviewer's role can write to no table.
 */
export async function recordReview(
  writer: Writer,
  document: ReviewedDocument,
  step: Step,
  { shown, predicted }: Awaited<ReturnType<typeof loadRows>>,
  after: { rows: ReviewedRows; blocks?: Block[]; describe(events: EventRow[]): DescribedConcept[] },
): Promise<void> {
  const { documentId, patientId, createdAt } = document;
  const changes: Record<string, { gone?: string[] | undefined; rows: object[] }> = {};
  function change(table: PgTable, { gone, rows }: { gone?: string[]; rows: readonly object[] }): void {
    changes[getTableName(table)] = { gone, rows: asColumns(table, rows) };
  }

  const [removed, added] = [eventsOnlyIn(shown, after.rows), eventsOnlyIn(after.rows, shown)];
  change(events, { gone: removed.map((event) => event.eventId), rows: added });
  for (const name of REVIEWED_TABLES) {
    const rows = after.rows[name];
    if (name !== "events" && !isDeepStrictEqual(rows, shown[name])) change(CONTENT_TABLES[name], { rows });
  }
  if (shown === predicted) change(predictions, { rows: [{ contents: { ...predicted, blocks: after.blocks } }] });

  const described = after.describe(added);
  change(concepts, { rows: described.map(({ ancestorIds, termKeys, ...concept }) => concept) });
  change(conceptAncestors, {
    rows: described.flatMap(({ conceptId, ancestorIds }) =>
      [conceptId, ...ancestorIds].map((ancestorId) => ({ conceptId, ancestorId })),
    ),
  });
  change(conceptTerms, {
    rows: described.flatMap(({ conceptId, termKeys }) => termKeys.map((termKey) => ({ conceptId, termKey }))),
  });
  if (patientId !== null && removed.length + added.length > 0) {
    const dated = added.map((event) => ({ ...event, noteDate: createdAt }));
    const merged = await mergeAgain(writer, patientId, { removed, added: dated, concepts: described });
    change(occurrences, merged.occurrences);
    change(facts, merged.facts);
  }

  const [review, undone] =
    "undone" in step ? [null, step.undone] : [asColumns(reviews, [{ ...step.review, ...step.by }])[0]!, null];
  await writer.tx.execute(sql`select ${sql.identifier(REVIEW_SCHEMA)}.record_review(${documentId},
    ${review && storableJson(review)}::text::jsonb, ${undone}, ${storableJson(changes)}::text::jsonb)`);
}

function eventsOnlyIn(these: ReviewedRows, others: ReviewedRows): EventRow[] {
  const other = new Map(others.events.map((event) => [event.eventId, event]));
  return these.events.filter((event) => !isDeepStrictEqual(event, other.get(event.eventId)));
}
