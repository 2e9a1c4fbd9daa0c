import { bigint, index, integer, json, jsonb, text, uuid } from "drizzle-orm/pg-core";
import type { Changes, Outcome, ReviewedKind, Verdict } from "../reviews/review.ts";
import { moment, privateSchema } from "./columns.ts";
import { documents } from "./documents.ts";

/** People's verdicts. They have no foreign key, since a document's row can go for a while, as when a run fails. */
export const reviews = privateSchema.table(
  "reviews",
  {
    reviewId: uuid().primaryKey(),
    /** The order in which they apply. */
    serial: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
    institution: text().notNull(),
    documentId: uuid().notNull(),
    patientId: text(),
    /** The text that the offsets count in. The review is in force while its document has that text. */
    textHash: text().notNull(),
    kind: text().$type<ReviewedKind>().notNull(),
    text: text().notNull(),
    startOffset: integer().notNull(),
    endOffset: integer().notNull(),
    verdict: text().$type<Verdict>().notNull(),
    changes: jsonb().$type<Changes>().notNull(),
    outcome: json().$type<Outcome>().notNull(),
    reviewer: text().notNull(),
    cohort: text(),
    reviewedAt: moment().notNull().defaultNow(),
    undoneAt: moment(),
  },
  (table) => [
    index("reviews_document").on(table.documentId),
    index("reviews_patient").on(table.patientId, table.institution),
    index("reviews_order").on(table.institution, table.serial),
  ],
);

/**
 * A reviewed document's rows as they were before any review, so that one can be undone with no model at hand. A guideline's
 * `blocks` are kept with them, so that retraining need not read its file.
 */
export const predictions = privateSchema.table("predictions", {
  documentId: uuid()
    .primaryKey()
    .references(() => documents.documentId, { onDelete: "cascade" }),
  institution: text().notNull(),
  contents: json().$type<object>().notNull(),
});
