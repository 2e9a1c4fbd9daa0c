import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll, expect, test } from "vitest";
import { analystRole, grantRoles } from "../../lib/store/db/grantRoles.ts";
import { migrate } from "../../lib/store/db/migrate.ts";
import { connectServer } from "../../lib/store/db/serverDatabase.ts";
import { renewStatistics } from "../../lib/store/db/upkeep.ts";
import { query, serverDatabase } from "../support/database.ts";
import { hospital, jsonl } from "../support/hospital.ts";

// Roles belong to the whole server, so their names are drawn.
const [owner, workerRole, north, south] = ["o", "w", "n", "s"].map((letter) => letter + randomUUID().slice(0, 8));
const server = await serverDatabase();
const admin = connectServer({ connectionString: process.env.TEST_DATABASE_URL });
const urlAs = (username) => Object.assign(new URL(server.url), { username }).href;
await admin.orm.execute(
  `create role ${owner} login createrole; alter database ${new URL(server.url).pathname.slice(1)} owner to ${owner}`,
);
const [db, worker, analyst] = [owner, workerRole, analystRole(north)].map((role) =>
  connectServer({ connectionString: urlAs(role) }),
);
await migrate(db);
await grantRoles(db, { institutions: [north], workerRole });
await admin.orm.execute(`alter role ${workerRole} login; alter role ${analystRole(north)} login`);

afterAll(async () => {
  await Promise.all([db, worker, analyst].map((each) => each.close()));
  await server.drop();
  await admin.orm.execute(`drop role if exists ${[workerRole, analystRole(north), analystRole(south), owner]}`);
  await admin.close();
});

test("an idle analyst holds up only a change of roles, which gives way and names them", async () => {
  const idle = new pg.Client(urlAs(analystRole(north)));
  await idle.connect();
  await idle.query("begin; select from timeline");
  await grantRoles(db, { institutions: [north], workerRole }, { seconds: 0 });
  const both = { institutions: [north, south], workerRole };
  await expect(grantRoles(db, both, { seconds: 0 })).rejects.toThrow(`${analystRole(north)} (pid`);
  await idle.end();
  await grantRoles(db, both);
  expect(await query(db, `select from pg_policies where policyname = '${analystRole(south)}'`)).not.toEqual([]);
});

test("a worker's erasure clears the statistics of an owner who is no superuser, and an analyst cannot", async () => {
  const h = hospital(worker, north);
  const note = { patient_id: "erased-one", text: "She has sarcoidosis." };
  await h.upload("notes/b/n.jsonl", jsonl({ ...note, note_id: "1" }, { ...note, note_id: "2" }));
  await db.orm.execute("analyze");
  const quoting = () => query(db, "select tablename from pg_stats s where s::text ~* 'sarcoid|erased-one'");
  expect(await quoting()).not.toEqual([]);
  await h.operate({ command: "delete", patient: "erased-one" });
  expect(await quoting()).toEqual([]);
  expect(await renewStatistics(analyst)).toBe(false);
});
