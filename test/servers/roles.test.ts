import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll, expect, test } from "vitest";
import { reviewMention, undoReview } from "../../lib/pipeline/review/index.ts";
import { copyRows } from "../../lib/store/db/copyRows.ts";
import { analystRole, grantRoles, reviewerRole } from "../../lib/store/db/grantRoles.ts";
import { migrate } from "../../lib/store/db/migrate.ts";
import { connectServer } from "../../lib/store/db/serverDatabase.ts";
import { renewStatistics } from "../../lib/store/db/upkeep.ts";
import { withWriter } from "../../lib/store/db/writer.ts";
import { phraseTerms } from "../../lib/store/schema/timelines.ts";
import { workspace } from "../support/cli.ts";
import { query, serverDatabase } from "../support/database.ts";
import { hospital, jsonl } from "../support/hospital.ts";

// Roles belong to the whole server, so their names are drawn.
const [owner, workerRole, north, south, person] = ["o", "w", "n", "s", "p"].map(
  (letter) => letter + randomUUID().slice(0, 8),
);
const server = await serverDatabase();
const admin = connectServer({ connectionString: process.env.TEST_DATABASE_URL });
const urlAs = (username) => Object.assign(new URL(server.url), { username }).href;
await admin.orm.execute(
  `create role ${owner} login createrole; alter database ${new URL(server.url).pathname.slice(1)} owner to ${owner}`,
);
const [db, worker, analyst, reviewer] = [owner, workerRole, analystRole(north), reviewerRole(north)].map((role) =>
  connectServer({ connectionString: urlAs(role) }),
);
await migrate(db);
await grantRoles(db, { institutions: [north], workerRole });
for (const role of [workerRole, analystRole(north), reviewerRole(north)])
  await admin.orm.execute(`alter role ${role} login`);

afterAll(async () => {
  await Promise.all([db, worker, analyst, reviewer].map((each) => each.close()));
  await server.drop();
  await admin.orm.execute(
    `drop role if exists ${[person, workerRole, ...[north, south].flatMap((name) => [analystRole(name), reviewerRole(name)]), owner]}`,
  );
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

test("a reviewer's role reviews its own institution's notes, and can write nothing else", async () => {
  const notes = ["1", "2"].map((id) => ({ note_id: `r${id}`, patient_id: id, text: "She has asthma." }));
  const [ours, theirs] = [north, south].map((name) => hospital(worker, name));
  for (const h of [ours, theirs]) await h.upload("notes/r/n.jsonl", jsonl(...notes));
  const asthma = (h) => h.rows("timeline", "*", "where text = 'asthma' order by patient_id");
  const [[first, second], [foreign]] = [await asthma(ours), await asthma(theirs)];
  const correct = (as, { institution, event_id }) =>
    reviewMention(as, { institution, reviewer: "Ann" }, { eventId: event_id, verdict: "corrected", concept: "gout" });

  await correct(reviewer, first);
  expect(await query(analyst, "select patient_id from find_facts('gout')")).toEqual([{ patient_id: "1" }]);
  await undoReview(reviewer, { institution: north, reviewer: "Ann" });
  await expect(correct(analyst, first)).rejects.toThrow("cannot write reviews");
  await expect(correct(reviewer, foreign)).rejects.toThrow("cannot write reviews");

  const writable = `select relname from pg_class where relkind in ('r', 'v') and relnamespace::regnamespace::text !~ '^pg_|^inf'
    and has_table_privilege(oid, 'insert, update, delete, truncate')`;
  expect(await query(reviewer, writable)).toEqual([]);
  const record = ({ document_id }, review, changes) =>
    reviewer.orm.execute(`select chronoscope_review.record_review('${document_id}', ${review}, null, '${changes}')`);
  const review = `'${JSON.stringify({ review_id: randomUUID(), kind: "mention", text: "", start_offset: 0, end_offset: 0, verdict: "rejected", changes: {}, outcome: {}, reviewer: "Ann", institution: south })}'`;
  const changes = JSON.stringify({ events: { gone: [second.event_id, foreign.event_id] }, documents: { rows: [] } });
  const refusal = { cause: { code: "42501" } };
  await expect(record(foreign, review, changes)).rejects.toMatchObject(refusal);
  await expect(record(second, "null", changes)).rejects.toMatchObject(refusal);
  await record(first, review, changes);
  expect([await asthma(ours), (await asthma(theirs)).length]).toEqual([[first, second], 2]);
  expect(await query(db, "select institution from reviews")).toEqual([{ institution: north }]);
});

test("a worker loads many rows by COPY, though row security forbids that on the table itself", async () => {
  const rows = Array.from({ length: 600 }, (_, at) => ({ term: `${at}`, institution: north }));
  await withWriter(worker, north, async (writer) => {
    for (const phraseKey of ["first", "second"])
      await copyRows(
        writer,
        phraseTerms,
        rows.map((row) => ({ ...row, phraseKey })),
      );
  });
  const counted = "select count(*) from chronoscope_private.phrase_terms where phrase_key in ('first', 'second')";
  expect(await query(db, counted)).toEqual([{ count: 1200 }]);
});

const cli = workspace({ DATABASE_URL: urlAs(owner) });

test("the owner's command keeps the roles that it names, for a person to be given", async () => {
  expect((await cli.run("roles", south)).stdout).toContain(reviewerRole(south));
  await db.orm.execute(`create user ${person} in role ${reviewerRole(south)}`);
  const ann = connectServer({ connectionString: urlAs(person) });
  const [{ event_id, institution }] = await query(ann, "select * from timeline where text = 'asthma'");
  await reviewMention(ann, { institution, reviewer: "Ann" }, { eventId: event_id, verdict: "confirmed" });
  expect(await query(ann, "select institution from reviews").finally(ann.close)).toEqual([{ institution: south }]);
  expect(await query(analyst, "select from timeline")).toEqual([]);
});
