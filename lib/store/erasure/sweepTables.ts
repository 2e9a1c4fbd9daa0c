import { getTableName, sql } from "drizzle-orm";
import { isAnyOf } from "../db/bulk.ts";
import { selectRows } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { CONTENT_TABLES } from "../results/results.ts";
import { privateSchema } from "../schema/columns.ts";
import { documents, labels } from "../schema/documents.ts";
import { entries } from "../schema/intake.ts";

/** Removing an entry clears these. */
const CLEARED: string[] = [entries, documents, labels, ...Object.values(CONTENT_TABLES)].map(getTableName);

/**
 * Deletes these documents' or patients' rows from every other table that has such a column. It asks the catalog, so that
 * a table that is added later cannot be forgotten.
 */
export async function sweepTables(
  { tx, institution }: Writer,
  column: "document_id" | "patient_id",
  ids: string[],
): Promise<void> {
  if (ids.length === 0) return;
  const tables = await selectRows<{ name: string }>(
    tx,
    sql`select relname as name from pg_class c join pg_attribute on attrelid = c.oid
        where relnamespace = ${privateSchema.schemaName}::regnamespace and relkind = 'r' and attname = ${column}`,
  );
  for (const { name } of tables.filter((table) => !CLEARED.includes(table.name))) {
    await tx.execute(sql`delete from ${privateSchema}.${sql.identifier(name)}
      where institution = ${institution} and ${isAnyOf(sql`${sql.identifier(column)}`, ids)}`);
  }
}
