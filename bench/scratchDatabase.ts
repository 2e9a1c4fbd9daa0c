import { randomBytes } from "node:crypto";
import pg from "pg";

/** Runs `use` on a new database of the server, and drops it, so that a benchmark leaves nothing behind. */
export async function withScratchDatabase<Result>(
  server: string,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const url = new URL(server);
  const name = `chronoscope_bench_${randomBytes(6).toString("hex")}`;
  url.pathname = name;
  const client = new pg.Client(server);
  await client.connect();
  try {
    await client.query(`create database ${name} template template0 encoding 'UTF8'`);
    return await use(url.href);
  } finally {
    await client.query(`drop database if exists ${name} with (force)`);
    await client.end();
  }
}
