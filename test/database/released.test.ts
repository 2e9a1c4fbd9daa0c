import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { packagePath } from "../../lib/packagePath.ts";
import { query, testDatabase } from "../support/database.ts";
import { hospital } from "../support/hospital.ts";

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
    h.rows("documents", "document_id, corrected", "where patient_id is distinct from '888.0' order by 1");
  const before = await ids();
  expect((await h.operate({ command: "reprocess" })).stale).toBeGreaterThan(10);
  expect(await ids()).toEqual(before);
  expect((await h.operate({ command: "reprocess" })).stale).toBe(0);
});
