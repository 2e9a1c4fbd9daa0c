import { sql } from "drizzle-orm";
import { boolean, json, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import type { Language } from "../../language/languages.ts";
import { moment, privateSchema } from "./columns.ts";

const slotColumns = () => ({
  institution: text().notNull(),
  kind: text().$type<"notes" | "guidelines">().notNull(),
  language: text().$type<Language>().notNull(),
});

/** A version's figures on some documents, beside those of the model that was active then. */
export interface Comparison {
  documents: number;
  /** The share of bootstrap resamples in which the version's `overall` figure is the higher. */
  confidence: number;
  figures: Record<string, { candidate: number; active: number }>;
}

export interface Metrics {
  comparedWith: string;
  heldOut?: Comparison;
  regression: Comparison;
}

export const models = privateSchema.table(
  "models",
  {
    ...slotColumns(),
    version: text().notNull(),
    status: text().$type<"active" | "ready" | "rejected" | "replaced" | "rolled back">().notNull(),
    reason: text(),
    parentVersion: text(),
    trainedAt: moment().notNull().defaultNow(),
    /** Of all the labels that there were, held-out ones too. Null for an imported file. */
    dataFingerprint: text(),
    settings: json().$type<object>(),
    metrics: json().$type<Metrics>(),
    sha256: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.institution, table.version] }),
    uniqueIndex("models_active").on(table.institution, table.kind, table.language).where(sql`status = 'active'`),
  ],
);

/** A slot is an institution's kind and language: it has one model in use, its own or the shipped one. */
export const modelSlots = privateSchema.table(
  "model_slots",
  {
    ...slotColumns(),
    pinned: boolean().notNull(),
    /** What each rollback goes back to, the next one last. Null is the shipped model. */
    earlier: json().$type<(string | null)[]>().notNull(),
    /** How and when its model last changed. Null if that was before this was recorded. */
    chosenBy: text().$type<"retraining" | "hand" | "rollback">(),
    chosenAt: moment(),
  },
  (table) => [primaryKey({ columns: [table.institution, table.kind, table.language] })],
);

/** The side that a text, document or patient was put on. It outlives the labels, in case they are uploaded again. */
export const labelSides = privateSchema.table(
  "label_sides",
  { institution: text().notNull(), hash: text().notNull(), heldOut: boolean().notNull() },
  (table) => [primaryKey({ columns: [table.institution, table.hash] })],
);
