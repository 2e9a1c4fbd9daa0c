import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { UsageError } from "../../errors.ts";
import { packagePath } from "../../packagePath.ts";
import { type Database, selectRows } from "./database.ts";
import { type Patience, whenUnlocked } from "./whenUnlocked.ts";
import { installWordRules } from "./wordRules.ts";

export const MIGRATIONS_SCHEMA = "chronoscope_migrations";
const OLDEST_POSTGRES = 15;

export class NewerSchema extends UsageError {}

/** Brings the schema up to date. On a current schema it only reads, so that an analyst's role can call it too. */
export async function migrate(db: Database, patience?: Patience): Promise<void> {
  const config = {
    migrationsFolder: packagePath("migrations"),
    migrationsSchema: MIGRATIONS_SCHEMA,
    migrationsTable: "applied",
  };
  const known = Math.max(...readMigrationFiles(config).map((migration) => migration.folderMillis));
  const applied = await lastApplied(db);
  if (applied > known) {
    throw new NewerSchema("This database was written by a newer Chronoscope. Upgrade Chronoscope to open it.");
  }
  if (applied < known) await whenUnlocked(db, patience, () => db.applyMigrations(config));
  await installWordRules(db);
}

async function lastApplied(db: Database): Promise<number> {
  const [server] = await selectRows<{ major: number; migrated: boolean }>(
    db.orm,
    sql`select current_setting('server_version_num')::int / 10000 as major,
          to_regclass(${`${MIGRATIONS_SCHEMA}.applied`}) is not null as migrated`,
  );
  if (server!.major < OLDEST_POSTGRES) {
    throw new UsageError(`Chronoscope needs Postgres ${OLDEST_POSTGRES} or later; this server runs ${server!.major}.`);
  }
  if (!server!.migrated) return 0;
  const [last] = await selectRows<{ at: string | null }>(
    db.orm,
    sql`select max(created_at)::text as at from ${sql.identifier(MIGRATIONS_SCHEMA)}.applied`,
  );
  return Number(last!.at);
}
