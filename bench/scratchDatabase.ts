import { randomBytes } from "node:crypto";
import pg from "pg";

export async function runOn<Row extends pg.QueryResultRow>(url: string, statement: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<Row>(statement).finally(() => client.end())).rows;
}

/** A new, empty database on the server, for a benchmark or a test. */
export async function scratchDatabase(server: string) {
  const name = `chronoscope_scratch_${randomBytes(8).toString("hex")}`;
  await runOn(server, `create database ${name} template template0 encoding 'UTF8'`);
  const url = new URL(server);
  url.pathname = name;
  return { url: url.href, drop: () => runOn(server, `drop database ${name} with (force)`) };
}

/** Runs `use` on one, and drops it, so that nothing is left behind. */
export async function withScratchDatabase<Result>(
  server: string,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const { url, drop } = await scratchDatabase(server);
  return use(url).finally(drop);
}
