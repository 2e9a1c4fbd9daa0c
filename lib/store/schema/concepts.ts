import { boolean, index, json, primaryKey, text } from "drizzle-orm/pg-core";
import type { Domain } from "../../terminology/domains.ts";
import type { OwnTerm } from "../../terminology/ownTerms.ts";
import { moment, privateSchema } from "./columns.ts";

/** The concepts that an institution's events use, and all that is above them. The whole terminology is a model file. */
export const concepts = privateSchema.table(
  "concepts",
  {
    conceptId: text().notNull(),
    institution: text().notNull(),
    name: text().notNull(),
    domain: text().$type<Domain>(),
    /** It names a whole class, as "surgery" and "antibiotic" do. */
    general: boolean().notNull(),
    /** A hash of this row, its ancestors and its terms, which are written again only when it changes. */
    digest: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.conceptId, table.institution] })],
);

/** Each concept is also listed as its own ancestor. */
export const conceptAncestors = privateSchema.table(
  "concept_ancestors",
  { conceptId: text().notNull(), institution: text().notNull(), ancestorId: text().notNull() },
  (table) => [
    primaryKey({ columns: [table.conceptId, table.institution, table.ancestorId] }),
    index("concept_descendants").on(table.ancestorId, table.institution, table.conceptId),
  ],
);

export const conceptTerms = privateSchema.table(
  "concept_terms",
  { termKey: text().notNull(), institution: text().notNull(), conceptId: text().notNull() },
  (table) => [
    primaryKey({ columns: [table.termKey, table.institution, table.conceptId] }),
    index("concept_terms_concept").on(table.conceptId, table.institution),
  ],
);

/** An institution's own terms. They are only ever read whole, so they are one value. */
export const ownTerms = privateSchema.table("own_terms", {
  institution: text().primaryKey(),
  digest: text().notNull(),
  terms: json().$type<OwnTerm[]>().notNull(),
  importedAt: moment().notNull().defaultNow(),
});
