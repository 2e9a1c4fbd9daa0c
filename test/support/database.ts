import { PGlite } from "@electric-sql/pglite";
import { runOn, scratchDatabase } from "../../bench/scratchDatabase.ts";
import { embeddedDatabase } from "../../lib/store/db/embeddedDatabase.ts";
import { migrate } from "../../lib/store/db/migrate.ts";
import { connectServer } from "../../lib/store/db/serverDatabase.ts";

const SERVER = process.env.TEST_DATABASE_URL;

/** An empty database on the test server. */
export const serverDatabase = () => scratchDatabase(SERVER);

/**
 * A migrated database: on the server in the `servers` project, else PGlite in memory. Closing it drops it. A `dump` is
 * restored first.
 */
export async function testDatabase(dump?) {
  const server = SERVER && (await serverDatabase());
  const db = server ? connectServer({ connectionString: server.url }) : await embeddedDatabase(await PGlite.create());
  if (dump) await (server ? runOn(server.url, dump) : db.pglite.exec(`${dump}; reset all; set time zone 'UTC'`));
  await migrate(db);
  return { ...db, url: server?.url, close: () => db.close().then(server?.drop) };
}

/** A query's rows as objects, with values as `chronoscope sql` gives them. */
export async function query(db, text) {
  const { columns, rows } = await db.readOnly((run) => run(text));
  return rows.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
}
