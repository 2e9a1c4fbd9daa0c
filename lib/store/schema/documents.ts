import { sql } from "drizzle-orm";
import { bigint, boolean, date, index, json, text, uuid } from "drizzle-orm/pg-core";
import type { Kind } from "../../documents/document.ts";
import type { GuidelineLabels } from "../../guidelines/scopeTree.ts";
import type { DateOrder, Language } from "../../language/languages.ts";
import type { Block } from "../../language/text/layout.ts";
import type { NoteLabels } from "../../timelines/timeline.ts";
import { moment, privateSchema } from "./columns.ts";
import { entries } from "./intake.ts";

/** The copy of each document that analysts see. */
export const documents = privateSchema.table(
  "documents",
  {
    documentId: uuid().primaryKey(),
    /** For standards that want integers. It lasts as long as the document does. */
    serial: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
    entryId: uuid().notNull(),
    institution: text().notNull(),
    kind: text().$type<Kind>().notNull(),
    batch: text().notNull(),
    name: text().notNull(),
    patientId: text(),
    createdAt: date(),
    language: text().$type<Language>().notNull(),
    text: text().notNull(),
    textHash: text().notNull(),
    warnings: text().array().notNull(),
    modelVersion: text().notNull(),
    /** The code and shipped files that produced its results. Null if they were stored before this was recorded. */
    extractorVersion: text(),
    optimal: boolean().notNull(),
    /** The labels that its results come from; null when they are predictions. */
    labelsDigest: text(),
  },
  (table) => [
    index("documents_entry").on(table.entryId),
    index("documents_patient").on(table.patientId, table.institution),
    index("documents_warned").on(table.institution, table.kind, table.batch).where(sql`warnings <> '{}'`),
    index("documents_text").on(table.textHash),
  ],
);

/** People's labels, whole: they may hold cycles. */
export const labels = privateSchema.table(
  "labels",
  {
    entryId: uuid()
      .primaryKey()
      .references(() => entries.entryId, { onDelete: "cascade" }),
    institution: text().notNull(),
    kind: text().$type<"notes" | "guidelines">().notNull(),
    language: text().$type<Language>().notNull(),
    name: text().notNull(),
    patientId: text(),
    createdAt: date(),
    dateOrder: text().$type<DateOrder>(),
    text: text().notNull(),
    textHash: text().notNull(),
    blocks: json().$type<Block[]>().notNull(),
    labels: json().$type<NoteLabels | GuidelineLabels>().notNull(),
    /** A hash of the text and the labels. */
    digest: text().notNull(),
    modifiedAt: moment().notNull(),
    /** The uploaded document that they were last matched with. Erasing it erases them. */
    documentId: uuid(),
    documentPatientId: text(),
    documentCreatedAt: date(),
  },
  (table) => [
    index("labels_text").on(table.textHash),
    index("labels_model").on(table.institution, table.kind, table.language),
  ],
);
