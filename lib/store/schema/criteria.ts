import { boolean, customType, index, integer, interval, jsonb, text, uuid } from "drizzle-orm/pg-core";
import type { Standing, Test } from "../../guidelines/criteria/criteria.ts";
import type { Readings } from "../../guidelines/criteria/units/conversions.ts";
import type { Domain } from "../../terminology/domains.ts";
import { privateSchema } from "./columns.ts";

const numrange = customType<{ data: string }>({ dataType: () => "numrange" });

/** Each test of a guideline and each action, with all that SQL needs to try it on a patient. */
export const criteria = privateSchema.table(
  "criteria",
  {
    criterionId: uuid().primaryKey(),
    documentId: uuid().notNull(),
    institution: text().notNull(),
    /** Null for a test of the guideline's population. */
    nodeId: uuid(),
    kind: text().$type<Test["kind"] | "action">().notNull(),
    words: text().notNull(),
    negated: boolean().notNull(),
    domain: text().$type<Domain>(),
    conceptId: text(),
    conceptName: text(),
    /** For a fact, the broader concepts whose denial denies it. For a value, those whose results count. */
    otherIds: text().array(),
    standing: text().$type<Standing>(),
    qualifiers: text(),
    /** Search terms that an affirming phrase must have, and that a denying one must not. */
    requiredTerms: text().array(),
    narrowingTerms: text().array(),
    within: interval(),
    before: interval(),
    lastingDays: numrange(),
    lapsesAfterDays: integer(),
    bounds: numrange(),
    unit: text(),
    readings: jsonb().$type<Readings>(),
    /** The concept of which it is the second figure. */
    secondOf: text(),
    result: text(),
    /** Patterns for the results in words that meet it, and for those that fail it. For a fact, one for "never". */
    resultPatterns: text().array(),
    ageFrom: interval(),
    ageBelow: interval(),
    /** For a fact, the only sex that can have it. */
    sex: text(),
    reason: text(),
  },
  (table) => [index("criteria_document").on(table.documentId)],
);
