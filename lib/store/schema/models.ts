import { jsonb, primaryKey, text } from "drizzle-orm/pg-core";
import type { Language } from "../../language/languages.ts";
import { moment, privateSchema } from "./columns.ts";

export const models = privateSchema.table(
  "models",
  {
    institution: text().notNull(),
    version: text().notNull(),
    kind: text().$type<"notes" | "guidelines">().notNull(),
    language: text().$type<Language>().notNull(),
    status: text().notNull(),
    parentVersion: text(),
    trainedAt: moment().notNull().defaultNow(),
    metrics: jsonb(),
    sha256: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.institution, table.version] })],
);
