import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { ChronoscopeError } from "../../errors.ts";
import { privateSchema } from "../schema/columns.ts";
import { type Database, selectRows } from "./database.ts";

/** While a change to a table waits for its lock, every new query waits behind it. */
export const LOCK_TIMEOUT_MS = 1000;
const PAUSE_MS = 3000;

/** How long to go on trying. */
export interface Patience {
  seconds: number;
}

/** A lock's timeout, or a deadlock. */
const isBlocked = (error: unknown): boolean =>
  error instanceof Error &&
  (/^(55P03|40P01)$/.test((error as NodeJS.ErrnoException).code ?? "") || isBlocked(error.cause));

/** Tries a transaction that sets `lock_timeout` until it gets its locks, and lets other queries through in between. */
export async function whenUnlocked(
  db: Database,
  patience: Patience | undefined,
  change: () => Promise<void>,
): Promise<void> {
  const deadline = Date.now() + (patience?.seconds ?? 15) * 1000;
  for (;;) {
    try {
      return await change();
    } catch (error) {
      if (!isBlocked(error)) throw error;
      if (Date.now() + PAUSE_MS > deadline) break;
      await sleep(PAUSE_MS);
    }
  }
  const holders = await selectRows<{ holder: string }>(
    db.orm,
    sql`select distinct format('%s (pid %s)', usename, pid) as holder
        from pg_locks l join pg_stat_activity a using (pid) join pg_class c on c.oid = relation
        where l.database = a.datid and datname = current_database() and granted
          and relnamespace = ${privateSchema.schemaName}::regnamespace`,
  );
  throw new ChronoscopeError(
    `The schema or its roles could not be changed, because open transactions lock its tables: ${holders.map((row) => row.holder).join(", ") || "none now"}. ` +
      "Have them ended, and try again.",
  );
}
