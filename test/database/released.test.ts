import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { packagePath } from "../../lib/packagePath.ts";
import { query, testDatabase } from "../support/database.ts";
import { hospital } from "../support/hospital.ts";
import { tablesHolding } from "./pipeline/fixtures.ts";

const fixture = (path) => readFileSync(packagePath("test/released/database", path));
const dump = gunzipSync(fixture("dump.sql.gz")).toString();
const released = JSON.parse(gunzipSync(fixture("rows.json.gz")));

// These tests follow one database through an upgrade, in order.
const db = await testDatabase(dump);
afterAll(() => db.close());
const h = hospital(db, "default");

test.each(released)("$from gives the rows that it gave, with any new columns last", async ({ from, columns, rows }) => {
  const now = await db.readOnly((run) => run(`select * from ${from}`));
  expect(now.columns.slice(0, columns.length)).toEqual(columns);
  // Through JSON, as they were saved.
  const sorted = (list) => list.map((row) => JSON.stringify(row.slice(0, columns.length))).sort();
  expect(sorted(now.rows)).toEqual(sorted(rows));
});

test("the released functions could still read and write its tables, as they must after a rollback", async () => {
  const tables = [...dump.matchAll(/^CREATE TABLE chronoscope_private\.(\w+) \((.*?)^\);/gms)];
  expect(tables.length).toBeGreaterThan(10);
  for (const [, table, definition] of tables) {
    const known = [...definition.matchAll(/^ +"?(\w+)/gm)].map(([, name]) => name);
    const columns = await query(
      db,
      `select column_name as name, is_nullable = 'NO' and column_default is null and is_identity = 'NO' as required
       from information_schema.columns where (table_schema, table_name) = ('chronoscope_private', '${table}')`,
    );
    expect(columns.map(({ name }) => name)).toEqual(expect.arrayContaining(known));
    expect(columns.filter(({ name, required }) => required && !known.includes(name))).toEqual([]);
  }
});

test("reprocess renews its documents once, under the same ids and with their labels", async () => {
  const ids = () =>
    h.rows(
      "documents",
      "document_id, corrected",
      "where patient_id is distinct from '888.0' and status = 'done' order by 1",
    );
  const before = await ids();
  expect(await h.operate({ command: "reprocess" })).toMatchObject({ stale: 15, missedErasures: 1 });
  expect(await ids()).toEqual(before);
  expect(await h.rows("find_facts('pyrexia')", "patient_id", "where happened")).toContainEqual({
    patient_id: "alvarez",
  });
  expect(await h.rows("patients", "sex", "where patient_id = 'alvarez'")).toEqual([{ sex: "female" }]);
  expect((await h.operate({ command: "status" })).failures.map(({ name }) => name)).toEqual(["108", "L1"]);
  expect((await h.operate({ command: "reprocess" })).stale).toBe(0);
});

const names = async (where) => (await h.rows("documents", "name", `where ${where} order by 1`)).map(({ name }) => name);
const upload = (name, change = (rows) => rows) => {
  const [header, ...rows] = fixture(`uploads/notes/tables/${name}`).toString().trim().split("\n");
  return h.upload(`notes/tables/${name}`, [header, ...change(rows)].join("\n"), { modifiedAt: new Date("2100-01-01") });
};

test("its tables can be sent again in another order: ids and erasures hold, and what was misread is mended", async () => {
  const ids = () => h.rows("documents", "document_id", "where status = 'done' order by 1");
  const untouched = () =>
    h.rows(
      "note_nlp",
      "note_nlp_id, document_id",
      "where snippet ~ 'asthma|colectomy in March|two days after' order by 1",
    );
  const before = { ids: await ids(), untouched: await untouched() };
  for (const name of ["with-ids.csv", "without-ids.csv", "lines.csv"]) await upload(name, (rows) => rows.reverse());
  expect({ ids: await ids(), untouched: await untouched() }).toEqual(before);
  expect(await names("text ~ 'sarcoidosis|gout'")).toEqual([]);
  expect(await names("patient_id = '12345'")).toEqual(["103", "104"]);
  expect(await names("text ~ 'no sign of metastasis|no fever\\n'")).toEqual(["L1", "without-ids.csv#4"]);
});

test("once all is erased, no table or statistic holds a patient's words", async () => {
  await db.orm.execute("analyze");
  const quoting = () => query(db, "select tablename from pg_stats s where s::text ~* 'asthm|colectom|alvarez'");
  expect(await quoting()).not.toEqual([]);
  for (const { patient_id } of await h.rows("documents", "distinct patient_id", "where patient_id is not null")) {
    await h.operate({ command: "delete", patient: patient_id });
  }
  await h.operate({ command: "delete", batch: "advice" });
  expect(await tablesHolding(h, "asthm|colectom|alvarez")).toEqual([]);
  expect(await quoting()).toEqual([]);
});
