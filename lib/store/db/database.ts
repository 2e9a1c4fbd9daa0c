import type { PGlite } from "@electric-sql/pglite";
import type { SQL } from "drizzle-orm";
import type { MigrationConfig } from "drizzle-orm/migrator";
import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";

/** The database or one of its transactions. */
export type Orm = PgDatabase<PgQueryResultHKT>;

export interface QueryResult {
  columns: string[];
  rows: unknown[][];
}

/** Runs a `COPY … FROM STDIN` with these pieces of its text. */
export type CopyIn = (statement: string, text: Iterable<string>) => Promise<void>;

/** A Postgres server or PGlite. */
export interface Database {
  orm: Orm;
  /** Runs statements that a user wrote, one a call, in a read-only transaction. Values are as `valueParsers.ts` has them. */
  readOnly<Result>(use: (run: (statement: string) => Promise<QueryResult>) => Promise<Result>): Promise<Result>;
  /** Only on a server. */
  transactionWithCopy?<Result>(use: (tx: Orm, copyIn: CopyIn) => Promise<Result>): Promise<Result>;
  applyMigrations(config: MigrationConfig): Promise<void>;
  close(): Promise<void>;
  /** Only on the embedded database, when it runs in this thread. */
  pglite?: PGlite;
}

/** The rows of a hand-written statement. Both drivers return them alike, which drizzle's shared type does not say. */
export async function selectRows<Row>(orm: Orm, query: SQL): Promise<Row[]> {
  return ((await orm.execute(query)) as { rows: Row[] }).rows;
}
