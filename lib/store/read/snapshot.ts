import { type SQL, sql } from "drizzle-orm";
import { type Database, type Orm, selectRows } from "../db/database.ts";

/** Reads the database as it was at one moment, whatever is uploaded or erased meanwhile. */
export function inSnapshot<Result>(db: Database, read: (tx: Orm) => Promise<Result>): Promise<Result> {
  return db.orm.transaction(read, { isolationLevel: "repeatable read", accessMode: "read only" });
}

let cursors = 0;

/** A query's rows, `size` at a time. Only in a transaction. */
export async function* pagesOf<Row>(tx: Orm, query: SQL, size: number): AsyncGenerator<Row[]> {
  const cursor = sql.identifier(`pages_${++cursors}`);
  await tx.execute(sql`declare ${cursor} no scroll cursor for ${query}`);
  for (;;) {
    const rows = await selectRows<Row>(tx, sql`fetch ${sql.raw(String(size))} from ${cursor}`);
    if (rows.length === 0) return;
    yield rows;
  }
}
