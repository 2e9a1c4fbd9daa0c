import { customType, index, integer, jsonb, real, text, uuid } from "drizzle-orm/pg-core";
import type { Criteria } from "../../guidelines/criteria/criteria.ts";
import type { Formula } from "../../guidelines/logic/formula.ts";
import type { Segment } from "../../guidelines/scopeTree.ts";
import { privateSchema } from "./columns.ts";
import type { Verdict } from "./timelines.ts";

const jsonpath = customType<{ data: string }>({ dataType: () => "jsonpath" });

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
    /** A condition's tests, or for a recommendation those of its `population`. */
    criteria: jsonb().$type<Criteria>(),
    /** When it holds or applies: see ruleColumns.ts. Its tests, which have these words, and then its actions. */
    rule: jsonpath(),
    criterionIds: uuid().array(),
    testWords: text().array(),
    verdict: text().$type<Verdict>(),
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
