import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../lib/packagePath.ts";
import { workspace } from "../support/cli.ts";

const { folder, run, sql, start, write } = workspace();
await run("ingest", packagePath("examples/notes"), "--batch", "examples");

const server = start("serve", "--port", "0", "--postgres-port", "0", "--reviewer", "Ana");
let [printed, problems] = ["", ""];
server.stdout.on("data", (text) => {
  printed += text;
});
server.stderr.on("data", (text) => {
  problems += text;
});
while (server.exitCode === null && !/Postgres: .*Ctrl-C/s.test(printed + problems)) await sleep(100);
problems = "";
const [origin, url] = printed.match(/\w+:\/\/\S+/g);

afterEach(() => expect(problems).toBe(""));
afterAll(() => void server.kill("SIGKILL"));

const ENDLESS = "with recursive r as (select 1 union all select 1 from r) select count(*) from r";
const QUIETLY_ENDLESS = "do $$ begin loop end loop; end $$";

const startPsql = (...commands) =>
  promisify(execFile)("psql", ["-XAt", url, ...commands.flatMap((command) => ["-c", command])]);
const psql = async (...commands) => (await startPsql(...commands)).stdout.trim();

async function connect(options?) {
  const client = new pg.Client({ connectionString: url, ...options }).on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

const scalar = async (client, query, values?) => Object.values((await client.query(query, values)).rows[0])[0];
const pageText = (path) => fetch(new URL(path, origin)).then((response) => response.text());

/** Waits until some client keeps the session from others. */
async function untilBusy() {
  const client = await connect();
  while (await Promise.race([client.query("select").catch(() => false), sleep(1000)])) await sleep(50);
  client.connection.stream.destroy();
}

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
  await expect(fetch(`http://${new URL(url).host}/`, { method: "POST", body })).rejects.toThrow();
  expect(await psql("select count(*) from documents")).toBe("11");
});

test("statement_timeout stops a query, and the session goes on with its settings and what it committed", async () => {
  const client = await connect();
  await client.query("set default_transaction_read_only = off; set datestyle = German");
  await client.query("create table kept as select 7 as n");
  const prepared = { name: "mine", text: "select n + $1 from kept" };
  expect(await scalar(client, prepared, [1])).toBe(8);
  await client.query("set statement_timeout = '2s'");
  await expect(client.query(`${ENDLESS} where $1`, [true])).rejects.toMatchObject({ code: "57014" });
  expect(await scalar(client, prepared, [2])).toBe(9);
  expect(await scalar(client, "show statement_timeout")).toBe("2s");
  expect(await scalar(client, "select '2020-01-02'::date::text")).toBe("02.01.2020");
  expect(await scalar(await connect(), "show statement_timeout")).toBe("0");
});

test("a timeout holds when set in the same message or on connecting, and fails its transaction", async () => {
  await expect(psql(`set statement_timeout to 200; ${ENDLESS}`)).rejects.toThrow("due to statement timeout");
  const client = await connect({ statement_timeout: 2000 });
  await client.query("begin read write; create table undone ()");
  await expect(client.query(QUIETLY_ENDLESS)).rejects.toThrow("due to statement timeout");
  await expect(client.query("create table alone ()")).rejects.toThrow("transaction is aborted");
  expect((await client.query("commit")).command).toBe("ROLLBACK");
  expect(await scalar(client, "select to_regclass('undone')")).toBeNull();
});

test("Ctrl-C in psql cancels its query, whether that runs or waits its turn", async () => {
  const running = startPsql(QUIETLY_ENDLESS);
  await untilBusy();
  const waiting = startPsql("\\warn connected", "select 1");
  await once(waiting.child.stderr, "data");
  await sleep(500);
  for (const each of [waiting, running]) {
    each.child.kill("SIGINT");
    await expect(each).rejects.toThrow("due to user request");
  }
  expect(await pageText("/patients")).toContain("alvarez");
});

test("a query ends when its client is gone", async () => {
  const command = start("sql", ENDLESS);
  await untilBusy();
  command.kill("SIGINT");
  expect(await psql("select count(*) from documents")).toBe("11");
});

test("commands that read work meanwhile, and the others say what to do", async () => {
  expect(await sql("select count(*) as n, min(created_at) as day from documents")).toEqual([
    { n: 11, day: "2022-09-13" },
  ]);
  expect((await run("status")).stdout).toMatch(/examples\s+notes\s+11\s+11/);
  expect((await run("models", "list")).status).toBe(0);
  expect((await run("export", "--format", "omop", "--out", "omop")).stdout).toContain("Exported 11 notes");
  expect(readdirSync(join(folder, "omop"))).toContain("note_nlp.csv");
  const { status, stderr } = await run("delete", "--patient", "alvarez");
  expect([status, stderr]).toEqual([2, expect.stringContaining("Stop serve with Ctrl-C")]);
});

test("an address left in another folder does not lead to this database", async () => {
  write({ [`other/lock/${process.pid}@${hostname()}`]: url.replace(/postgres$/, "chronoscope-serve-earlier") });
  expect((await run("status", "--data", "other")).stderr).toContain("serves another data folder");
});

test("a verdict given in the viewer is on the port at once, and so is its undoing", async () => {
  const headers = { Origin: new URL(origin).origin, "Content-Type": "application/json" };
  const post = (path, body) =>
    fetch(`${origin}review/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  const eventId = await psql("select event_id from timeline where text = 'fever' limit 1");
  expect((await post("mention", { eventId, verdict: "rejected" })).status).toBe(200);
  expect(await psql("select reviewer, verdict from reviews")).toBe("Ana|rejected");
  expect((await post("undo", {})).status).toBe(200);
  expect(await psql(`select reviewed from timeline where event_id = '${eventId}'`)).toBe("f");
});

test("a port in use is named, with the option that changes it", async () => {
  const busy = (flag, address) => ["serve", "--port", "0", "--postgres-port", "0", flag, new URL(address).port];
  const refusal = async (...given) => (await run(...busy(...given), "--data", "second")).stderr;
  expect(await refusal("--postgres-port", url)).toContain("in use. Choose another with --postgres-port.");
  expect(await refusal("--port", origin)).toContain("in use. Choose another with --port.");
});

test("Ctrl-C stops serve during an endless query, and the database opens whole", async () => {
  const query = expect(psql(QUIETLY_ENDLESS)).rejects.toThrow("connection");
  await untilBusy();
  server.kill("SIGINT");
  expect(await once(server, "exit")).toEqual([0, null]);
  await query;
  expect(readdirSync(join(folder, ".chronoscope/lock"))).toEqual([]);
  expect(await sql("select count(*) as n from documents")).toEqual([{ n: 11 }]);
});
