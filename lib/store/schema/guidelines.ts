import { index, integer, jsonb, real, text, uuid } from "drizzle-orm/pg-core";
import type { Formula } from "../../guidelines/logic/formula.ts";
import type { Segment } from "../../guidelines/scopeTree.ts";
import { privateSchema } from "./columns.ts";

export const scopeNodes = privateSchema.table(
  "scope_nodes",
  {
    nodeId: uuid().primaryKey(),
    documentId: uuid().notNull(),
    institution: text().notNull(),
    kind: text().$type<Segment["kind"]>().notNull(),
    text: text().notNull(),
    leadIn: text(),
    startOffset: integer().notNull(),
    endOffset: integer().notNull(),
    page: integer(),
    section: text(),
    grade: text(),
    conditions: text().array().notNull(),
    /** The search terms of all those conditions. */
    conditionTerms: text().array().notNull(),
    logic: text(),
    /** Null also where `logic` was stored without it. */
    formula: jsonb().$type<Formula<string>>(),
    repeats: uuid(),
    population: text(),
  },
  (table) => [index("scope_nodes_document").on(table.documentId)],
);

export const scopeEdges = privateSchema.table(
  "scope_edges",
  {
    documentId: uuid().notNull(),
    institution: text().notNull(),
    parentId: uuid().notNull(),
    childId: uuid().notNull(),
    score: real(),
    reason: text().notNull(),
    explanation: text(),
  },
  (table) => [index("scope_edges_document").on(table.documentId)],
);
