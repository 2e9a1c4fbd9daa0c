import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { serve } from "../../lib/cli/serving/serve.ts";
import { packagePath } from "../../lib/packagePath.ts";
import { embeddedDatabase } from "../../lib/store/db/embeddedDatabase.ts";
import { migrate } from "../../lib/store/db/migrate.ts";
import { hospital } from "../support/hospital.ts";

const db = await embeddedDatabase(await PGlite.create());
await migrate(db);
await hospital(db, "default").uploadFolder("notes/examples", packagePath("examples/notes"));

const problems = [];
const options = { institution: "default", port: 0, postgresPort: 0, onError: (error) => problems.push(error) };
const serving = await serve(db, options);
const url = `postgres://postgres@127.0.0.1:${serving.postgresPort}/postgres`;

afterEach(() => expect(problems.splice(0)).toEqual([]));
afterAll(() => serving.close().then(db.close));

async function psql(...commands) {
  const { stdout } = await promisify(execFile)("psql", [
    "-XAt",
    url,
    ...commands.flatMap((command) => ["-c", command]),
  ]);
  return stdout.trim();
}

async function connect() {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

const scalar = async (client, query, values) => Object.values((await client.query(query, values)).rows[0])[0];
const pageText = (path) => fetch(`http://127.0.0.1:${serving.port}${path}`).then((response) => response.text());

test("psql runs queries, describes views and copies rows out", async () => {
  expect(await psql("select count(*) from documents")).toBe("11");
  expect(await psql("\\d+ patient_timeline")).toContain("How many mentions were merged.");
  expect(await psql("\\copy (select 'é', 2) to stdout csv")).toBe("é,2");
});

test("clients and the page, all at once, each get their own answers", async () => {
  const clients = [await connect(), await connect()];
  async function ask(client, offset) {
    for (let turn = 0; turn < 30; turn++) {
      expect(await scalar(client, `select $1::int + ${offset}`, [turn])).toBe(turn + offset);
      // Both clients give their statement the same name.
      expect(await scalar(client, { name: "mine", text: `select $1::int * ${offset}` }, [turn])).toBe(turn * offset);
      await expect(client.query("select 1 / $1", [0])).rejects.toThrow("division by zero");
    }
  }
  async function browse() {
    for (let turn = 0; turn < 5; turn++) expect(await pageText("/patient?id=alvarez")).toContain("14 Mar 2023");
  }
  const [count] = await Promise.all([
    psql("select count(*) from batches"),
    browse(),
    ask(clients[0], 100),
    ask(clients[1], 200),
  ]);
  expect(count).toBe("1");
});

test("a client's settings stay its own", async () => {
  const [first, second] = [await connect(), await connect()];
  await first.query("set datestyle = German; set search_path = ''");
  expect(await scalar(second, "select min(created_at)::text from documents")).toBe("2022-09-13");
  expect(await pageText("/patients")).toContain("13 Sep 2022");
  expect(await scalar(first, "select min(created_at)::text from public.documents")).toBe("13.09.2022");
});

test("sessions start read-only", async () => {
  await expect((await connect()).query("delete from chronoscope_private.events")).rejects.toThrow("read-only");
});

test("copying rows in is refused, even once writes are on", async () => {
  const writable = "set default_transaction_read_only = off";
  await expect(psql(writable, "\\copy chronoscope_private.tombstones from '/dev/null'")).rejects.toThrow("cannot COPY");
  const client = await connect();
  await client.query(writable);
  const prepared = { name: "load", text: "copy chronoscope_private.tombstones from stdin" };
  await expect(client.query(prepared)).rejects.toThrow("cannot COPY");
  expect(await scalar(client, "select 1")).toBe(1);
});

test("the page waits for a transaction, and a client that leaves one open is dropped", async () => {
  const client = await connect();
  await client.query("begin");
  await expect(client.query("select 1 / 0")).rejects.toThrow();
  const waiting = pageText("/patients");
  await client.query("rollback");
  expect(await waiting).toContain("alvarez");

  await client.query("begin");
  const dropped = new Promise((resolve) => client.once("error", resolve));
  expect(await pageText("/patients")).toContain("alvarez");
  expect((await dropped).message).toContain("Turn on autocommit");
});

test("a client that vanishes in a transaction, or speaks HTTP, leaves the session sound", async () => {
  const client = await connect();
  await client.query("begin read write; delete from chronoscope_private.documents");
  client.connection.stream.destroy();
  const body = "delete from chronoscope_private.documents";
  await expect(fetch(`http://127.0.0.1:${serving.postgresPort}/`, { method: "POST", body })).rejects.toThrow();
  expect(await psql("select count(*) from documents")).toBe("11");
});

test("a port in use is named, with the option that changes it", async () => {
  await expect(serve(db, { ...options, port: serving.port })).rejects.toThrow("in use. Choose another with --port.");
  await expect(serve(db, { ...options, postgresPort: serving.postgresPort })).rejects.toThrow("--postgres-port");
});
