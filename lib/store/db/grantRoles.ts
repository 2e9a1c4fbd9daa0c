import { getTableName, sql } from "drizzle-orm";
import pg from "pg";
import { checkInstitution } from "../institution.ts";
import { privateSchema } from "../schema/columns.ts";
import { tombstones } from "../schema/intake.ts";
import { type Database, type Orm, selectRows } from "./database.ts";
import { MIGRATIONS_SCHEMA } from "./migrate.ts";
import { UPKEEP_SCHEMA } from "./upkeep.ts";
import { LOCK_TIMEOUT_MS, type Patience, whenUnlocked } from "./whenUnlocked.ts";

const { escapeIdentifier: name, escapeLiteral: literal } = pg;
export const REVIEW_SCHEMA = "chronoscope_review";
const PRIVATE = privateSchema.schemaName;

export function analystRole(institution: string): string {
  return `chronoscope_analyst_${checkInstitution(institution)}`;
}

/** It reads what an analyst does, and can call the one function that records a review. */
export function reviewerRole(institution: string): string {
  return `chronoscope_reviewer_${checkInstitution(institution)}`;
}

export interface Roles {
  institutions: string[];
  /** Reads and writes every institution's rows, and cannot change the schema. */
  workerRole?: string;
}

/**
 * Creates the roles, without logins, and sets row security on every private table. An institution that is left off
 * the list loses its access. Each policy holds its institution as a constant, which an index can use.
 */
export function grantRoles(db: Database, { institutions, workerRole }: Roles, patience?: Patience): Promise<void> {
  return whenUnlocked(db, patience, () =>
    db.orm.transaction(async (tx) => {
      const run = (statement: string) => tx.execute(sql.raw(statement));
      await run(`set local lock_timeout = ${LOCK_TIMEOUT_MS}`);
      const tables = await privateTables(tx);
      const views = (await invokerViews(tx)).join(", ");
      const found = await selectRows<{ policy: string; table: string }>(
        tx,
        sql`select policyname as policy, tablename as table from pg_policies where schemaname = ${PRIVATE}
              and (policyname ~ '^chronoscope_(analyst|reviewer)_' or policyname = ${workerRole ?? ""})`,
      );
      const unwanted = new Set(found.map(({ policy, table }) => `${name(policy)} on ${PRIVATE}.${name(table)}`));
      // Unlike a grant, these lock their table against every reader, so they run only where something has changed.
      const locking = tables
        .filter(({ secured }) => !secured)
        .map(({ table }) => `alter table ${PRIVATE}.${name(table)} enable row level security`);

      async function grant(role: string, privileges: string, allowed: typeof tables, rows: string): Promise<void> {
        const [exists] = await selectRows(tx, sql`select from pg_roles where rolname = ${role}`);
        if (!exists) await run(`create role ${name(role)}`);
        await run(`grant usage on schema public, ${PRIVATE}, ${MIGRATIONS_SCHEMA} to ${name(role)}`);
        await run(`grant select on ${views}, ${MIGRATIONS_SCHEMA}.applied to ${name(role)}`);
        for (const { table } of allowed) {
          await run(`grant ${privileges} on ${PRIVATE}.${name(table)} to ${name(role)}`);
          const policy = `${name(role)} on ${PRIVATE}.${name(table)}`;
          if (!unwanted.delete(policy)) locking.push(`create policy ${policy} to ${name(role)} using (${rows})`);
        }
      }

      if (workerRole) {
        await grant(workerRole, "select, insert, update, delete", tables, "true");
        await run(`grant usage on schema ${UPKEEP_SCHEMA} to ${name(workerRole)}`);
      }
      const readable = tables.filter(({ table }) => table !== getTableName(tombstones));
      for (const institution of institutions) {
        for (const role of [analystRole(institution), reviewerRole(institution)]) {
          await grant(role, "select", readable, `institution = ${literal(institution)}`);
        }
        await run(`grant usage on schema ${REVIEW_SCHEMA} to ${name(reviewerRole(institution))}`);
      }
      for (const statement of [...locking, ...[...unwanted].map((policy) => `drop policy ${policy}`)])
        await run(statement);
    }),
  );
}

/** On Aurora. Never make the owner a member of these roles: whoever belongs to rds_iam cannot log in with a password. */
export async function allowIamLogins({ orm }: Database, roles: string[]): Promise<void> {
  for (const role of roles) {
    await orm.execute(sql`alter role ${sql.identifier(role)} login`);
    await orm.execute(sql`grant rds_iam to ${sql.identifier(role)}`);
  }
}

function privateTables(orm: Orm) {
  return selectRows<{ table: string; secured: boolean }>(
    orm,
    sql`select relname as table, relrowsecurity as secured from pg_class
        where relnamespace = ${PRIVATE}::regnamespace and relkind = 'r'`,
  );
}

/** Only views that run as their reader: any other would skip row security. */
async function invokerViews(orm: Orm): Promise<string[]> {
  const rows = await selectRows<{ view: string }>(
    orm,
    sql`select format('%I.%I', relnamespace::regnamespace, relname) as view from pg_class
        where relkind = 'v' and relnamespace in ('public'::regnamespace, ${PRIVATE}::regnamespace)
          and 'security_invoker=true' = any(reloptions) and pg_has_role(relowner, 'usage')`,
  );
  return rows.map((row) => row.view);
}
