import { sql } from "drizzle-orm";
import { type Database, selectRows } from "./database.ts";

/** A server gathers its own. Without them, analysts' queries get poor plans. */
export async function gatherStatistics(db: Database): Promise<void> {
  if (db.pglite) await db.orm.execute(sql`analyze`);
}

/** Nor does the embedded database vacuum by itself. To `shrink` gives the space back, but copies every table. */
export async function reclaimSpace(db: Database, { shrink = false } = {}): Promise<void> {
  await db.pglite?.exec(shrink ? "vacuum full" : "vacuum");
}

export const UPKEEP_SCHEMA = "chronoscope_upkeep";

/** Statistics quote sampled values, erased ones too. Returns false if this role may not renew them. */
export async function renewStatistics({ orm }: Database): Promise<boolean> {
  const [may] = await selectRows(orm, sql`select where has_schema_privilege(${UPKEEP_SCHEMA}, 'usage')`);
  if (may) await orm.execute(sql`select ${sql.identifier(UPKEEP_SCHEMA)}.renew_statistics()`);
  return may !== undefined;
}

/** Leaves no erased row in the embedded database's files: it copies the live rows, and drops the old tables and log. */
export async function wipeErased(db: Database): Promise<void> {
  const { pglite } = db;
  if (!pglite) return;
  await renewStatistics(db);
  await reclaimSpace(db, { shrink: true });
  // Earlier releases kept old log files for reuse, under the names of future ones. Each switch uses one up.
  const { rows } = await pglite.query("select from pg_ls_waldir() where name > pg_walfile_name(pg_current_wal_lsn())");
  for (let file = 0; file <= rows.length; file++) {
    await pglite.exec("select pg_logical_emit_message(false, 'chronoscope', ''), pg_switch_wal()");
  }
  await pglite.exec("checkpoint");
}
