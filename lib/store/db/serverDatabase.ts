import { pipeline } from "node:stream/promises";
import { drizzle } from "drizzle-orm/node-postgres";
import { migrate } from "drizzle-orm/node-postgres/migrator";
import pg from "pg";
import copyStreams from "pg-copy-streams";
import type { CopyIn, Database } from "./database.ts";
import { TEXT_ARRAY, valueParsers } from "./valueParsers.ts";
import { LOCK_TIMEOUT_MS } from "./whenUnlocked.ts";

const defaultParser: (type: number) => (value: string) => unknown = pg.types.getTypeParser;
const parsers = valueParsers(defaultParser(TEXT_ARRAY));
const types = { getTypeParser: (type: number) => parsers[type] ?? defaultParser(type) };

export function connectServer(config: pg.PoolConfig): Database {
  const pool = new pg.Pool({ options: "-c DateStyle=ISO -c TimeZone=UTC", ...config });
  // A broken connection also emits an event, which would end the process. The query in hand still fails.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));

  async function withClient<Result>(use: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    const client = await pool.connect();
    try {
      return await use(client);
    } finally {
      // Closing the connection ends its transaction and frees its locks.
      client.release(true);
    }
  }

  return {
    orm: drizzle(pool, { casing: "snake_case" }),
    readOnly: (use) =>
      withClient(async (client) => {
        await client.query("begin read only");
        return use(async (text) => {
          // The extended protocol takes one statement, so that a query cannot commit and go on.
          const query = { text, rowMode: "array" as const, queryMode: "extended", types };
          const { fields, rows } = await client.query(query);
          return { columns: fields.map((field) => field.name), rows };
        });
      }),
    async transactionWithCopy(use) {
      const client = await pool.connect();
      const copyIn: CopyIn = (statement, text) => pipeline(text, client.query(copyStreams.from(statement)));
      try {
        return await drizzle(client, { casing: "snake_case" }).transaction((tx) => use(tx, copyIn));
      } finally {
        client.release();
      }
    },
    applyMigrations: (migrations) =>
      withClient(async (client) => {
        await client.query("select pg_advisory_lock(hashtext('chronoscope migrations'))");
        await client.query(`set lock_timeout = ${LOCK_TIMEOUT_MS}`);
        await migrate(drizzle(client), migrations);
      }),
    close: () => pool.end(),
  };
}
