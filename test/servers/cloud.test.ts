import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text as readText } from "node:stream/consumers";
import * as s3 from "@aws-sdk/client-s3";
import { Signer } from "@aws-sdk/rds-signer";
import { gzipSync, zipSync } from "fflate";
import { PDFDocument, StandardFonts } from "pdf-lib";
import pg from "pg";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { reportKey } from "../../lib/pipeline/upload/reportLocation.ts";
import { analystRole, reviewerRole } from "../../lib/store/db/grantRoles.ts";
import { s3Store } from "../../lib/store/objects/s3Store.ts";
import { deployLocally } from "./cloud/localDeployment.ts";

const cloud = await deployLocally();
const { north, south, queues, sql } = cloud;
const { INBOX_BUCKET: Bucket, WORK_BUCKET, REPORTS_BUCKET } = cloud.environment;
afterAll(() => cloud.stop());
afterEach(async () => {
  cloud.aurora.setDown(false);
  for (const queue of Object.values(queues)) await queue.fastForward();
});

// "Zebedee" is in every note and in some paths, so that the last test can look for leaks.
const FEVER = "Zebedee had a fever on March 3, 2024. He denies chest pain.";
const SURGERY = "Zebedee underwent a colectomy two weeks ago. A colonoscopy is planned.";

const keyOf = (batch, path) => `${north}/notes/${batch}/${path}`;
const put = (batch, path, Body, Metadata = {}) =>
  cloud.s3.send(new s3.PutObjectCommand({ Bucket, Key: keyOf(batch, path), Body, Metadata }));

/** Unlike S3, moto sends no event for a delete marker or for purging an old version, so this does. */
async function remove(batch, path, VersionId?) {
  await cloud.s3.send(new s3.DeleteObjectCommand({ Bucket, Key: keyOf(batch, path), VersionId }));
  const eventName = VersionId ? "ObjectRemoved:Delete" : "ObjectRemoved:DeleteMarkerCreated";
  await queues.intake.send(JSON.stringify({ Records: [{ eventName, s3: { object: { key: keyOf(batch, path) } } }] }));
}

function folder(name, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cloud.folder, name, path)), { recursive: true });
    writeFileSync(join(cloud.folder, name, path), content);
  }
  return name;
}

async function succeeds(command) {
  const { status, stdout, stderr } = await command;
  expect(status, stderr).toBe(0);
  return stdout;
}

/** A batch's documents and events, without what differs from one batch to the next. */
const rowsOf = (batch) =>
  sql(
    `select name, status, error, patient_id, created_at::text, text,
       (select coalesce(json_agg(json_build_array(t.text, t.start_offset, t.doc_time_rel, t.polarity, t.best_date, t.patient_id)
          order by t.start_offset), '[]') from timeline t where t.document_id = d.document_id) as events
     from documents d where batch = $1 order by name collate "C"`,
    [batch],
  );
const countsOf = async (batch) => (await sql("select done, failed, pending from batches where batch = $1", [batch]))[0];
const workFiles = async () =>
  (await cloud.s3.send(new s3.ListObjectsV2Command({ Bucket: WORK_BUCKET }))).Contents ?? [];

async function reportOf(batch) {
  await cloud.settleReports();
  const bytes = await s3Store(cloud.s3, REPORTS_BUCKET).get(reportKey({ institution: north, kind: "notes", batch }));
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}

/** Takes the bucket's events off the queue, so that a test can send them when and as often as it likes. */
async function holdEvents() {
  const bodies = [];
  for (let messages = await queues.intake.receive(); messages.length > 0; messages = await queues.intake.receive()) {
    bodies.push(...messages.map((message) => message.Body));
    await queues.intake.acknowledge(messages);
  }
  return bodies;
}

async function replay(bodies) {
  for (const body of bodies) await queues.intake.send(body);
  await cloud.settle();
}

async function whileServing(command) {
  let running = true;
  const finished = command.finally(() => {
    running = false;
  });
  while (running) await cloud.settleReports();
  return finished;
}

async function exhaustRetries(queue) {
  cloud.aurora.setDown(true);
  let attempts = 0;
  while ((await queue.drain()).length > 0) {
    attempts++;
    await queue.fastForward();
  }
  cloud.aurora.setDown(false);
  return attempts;
}

describe("a new deployment", () => {
  test("passes over the bucket's test event, and keys that belong to no batch", async () => {
    const [testEvent] = await holdEvents();
    expect(JSON.parse(testEvent).Event).toBe("s3:TestEvent");
    await cloud.s3.send(new s3.PutObjectCommand({ Bucket, Key: `${north}/Zebedee.txt`, Body: FEVER }));
    await put("folders", "", "");
    await replay([testEvent]);
    expect(await sql("select * from batches")).toEqual([]);
  });

  test("can be migrated again, and its functions' role owns nothing", async () => {
    await cloud.migrate();
    const [worker] = await sql(
      `select rolsuper, rolbypassrls, rolcreaterole, (select count(*)::int from pg_class where relowner = r.oid) as owned
       from pg_roles r where rolname = $1`,
      [cloud.environment.WORKER_ROLE],
    );
    expect(worker).toEqual({ rolsuper: false, rolbypassrls: false, rolcreaterole: false, owned: 0 });
  });
});

test.each(["WORK_BUCKET", "MODELS_BUCKET"])(
  "the store over %s never streams another version than the one asked for",
  async (bucket) => {
    const store = s3Store(cloud.s3, cloud.environment[bucket]);
    await store.put("file", Buffer.from("old"));
    const { version } = await store.head("file");
    expect(await readText(await store.open("file", version))).toBe("old");
    await store.put("file", Buffer.from("new"));
    expect((await store.head("file")).version).not.toBe(version);
    const stale = await store.open("file", version).then(readText, (error) => error.name);
    expect(stale).toBe(bucket === "WORK_BUCKET" ? "PreconditionFailed" : "old");
    await store.delete("file");
    expect([await store.head("file"), await store.get("file")]).toEqual([undefined, undefined]);
  },
);

describe("upload", () => {
  test("--wait follows a batch of mixed files to its report", async () => {
    const pdf = await PDFDocument.create();
    pdf.addPage().drawText(SURGERY, { x: 50, y: 700, size: 11, font: await pdf.embedFont(StandardFonts.Helvetica) });
    const bytes = (text) => new TextEncoder().encode(text);
    folder("mixed", {
      "a.txt": FEVER,
      "b.pdf": await pdf.save(),
      "c.zip": zipSync({
        "inner/d.html": bytes(`<p>${FEVER}</p>`),
        "e.md": bytes("Zebedee a eu de la fièvre hier. Pas de toux."),
      }),
      "f.csv.gz": gzipSync(bytes(`note_id;person_id;note_text\n007;0042;${SURGERY}\n`)),
      "Thumbs.db": "junk",
    });
    const stdout = await succeeds(whileServing(cloud.upload(north, "mixed", "--date", "2024-03-10", "--wait")));

    const rows = await rowsOf("mixed");
    expect(rows.map(({ name }) => name)).toEqual(["007", "a.txt", "b.pdf", "c.zip/e.md", "c.zip/inner/d.html"]);
    expect(rows.filter(({ status, events }) => status !== "done" || events.length === 0)).toEqual([]);
    expect(rows[0]).toMatchObject({ patient_id: "0042", created_at: "2024-03-10" });
    expect(rows[1].events).toContainEqual(expect.arrayContaining(["fever", FEVER.indexOf("fever"), "POS"]));
    expect(stdout).toContain("Batch mixed (notes): 5 documents, 5 done, 0 failed.");
    expect(await workFiles()).toEqual([]);
  });

  test("--wait is not fooled by the report of an earlier upload, and exits with 1 for a failed document", async () => {
    folder("mixed", { "a.txt": "" });
    const { status, stderr } = await whileServing(cloud.upload(north, "mixed/a.txt", "--wait"));
    expect(status).toBe(1);
    expect(stderr).toMatch(/a\.txt.*empty/i);
  });

  test("sends a large file in parts", async () => {
    const rows = Array.from({ length: 3 }, (_, row) => JSON.stringify({ note_id: `large-${row}`, text: FEVER }));
    folder("large", { "notes.jsonl": rows.join(`\n${`${" ".repeat(1023)}\n`.repeat(5000)}`) });
    await succeeds(cloud.upload(north, "large"));
    await cloud.settle();
    expect(
      (await cloud.s3.send(new s3.HeadObjectCommand({ Bucket, Key: keyOf("large", "notes.jsonl") }))).ETag,
    ).toMatch(/-2"$/);
    expect(await countsOf("large")).toEqual({ done: 3, failed: 0, pending: 0 });
  });

  test("takes guidelines too", async () => {
    folder("advice", {
      "asthma.md": "# Asthma\n\nIn adults with severe asthma, an inhaled corticosteroid is recommended.\n",
    });
    await succeeds(cloud.upload(north, "advice", "--kind", "guidelines"));
    await cloud.settle();
    expect(await sql("select text from recommendations")).toEqual([
      { text: expect.stringContaining("inhaled corticosteroid") },
    ]);
  });

  test("--wait gives up at --timeout", async () => {
    const waited = await cloud.upload(north, "mixed/b.pdf", "--batch", "slow", "--wait", "--timeout", "0.01");
    expect(waited).toMatchObject({ status: 1, stderr: expect.stringContaining("may still be running") });
    await cloud.settle();
  });

  test.each([
    [["march/notes", "april/notes"], "its own --batch"],
    [["march", "--date", "someday"], "--date"],
    [["march", "--patient", "Zoé"], "manifest.csv"],
  ])("refuses %j before it sends anything", async (args, message) => {
    folder(".", { "march/notes/a.txt": FEVER, "april/notes/a.txt": SURGERY });
    expect(await cloud.upload(north, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(await queues.intake.size()).toBe(0);
  });

  test("cannot write under another institution's prefix", async () => {
    const { status, stderr } = await cloud.cli(cloud.roleOf(south, "upload"), [
      "upload",
      "advice",
      "--bucket",
      Bucket,
      "--institution",
      north,
    ]);
    expect(status).not.toBe(0);
    expect(stderr).toMatch(/Access Denied.*--institution/s);
    expect(cloud.refused.splice(0)).toHaveLength(1);
    expect(await queues.intake.size()).toBe(0);
  });
});

describe("events", () => {
  async function history(batch) {
    await put(batch, "kept.txt", FEVER);
    await put(batch, "rewritten.txt", FEVER);
    await put(batch, "rewritten.txt", SURGERY);
    await put(batch, "deleted.txt", FEVER);
    await remove(batch, "deleted.txt");
    await put(batch, "restored.txt", FEVER);
    await remove(batch, "restored.txt");
    await put(batch, "restored.txt", SURGERY);
    return holdEvents();
  }

  test("that are repeated, late or out of order end in the same rows", async () => {
    const inOrder = await history("in-order");
    expect(inOrder).toHaveLength(8);
    await replay(inOrder);
    const expected = await rowsOf("in-order");
    expect(expected.map(({ name, text }) => [name, text])).toEqual([
      ["kept.txt", FEVER],
      ["restored.txt", SURGERY],
      ["rewritten.txt", SURGERY],
    ]);

    await replay((await history("reversed")).toReversed());
    expect(await rowsOf("reversed")).toEqual(expected);

    for (const body of await history("doubled")) for (const copy of [body, body]) await queues.intake.send(copy);
    await Promise.all([cloud.settle(), cloud.settle()]);
    expect(await rowsOf("doubled")).toEqual(expected);

    await replay(inOrder);
    expect(await rowsOf("in-order")).toEqual(expected);
  });

  test("name keys with spaces, plus signs, accents and percent signs", async () => {
    const names = ["100% sûr & ok?.txt", "Zebedee a b.txt", "Zebedee a+b.txt", "a%20b.txt", "été/compte rendu n°1.txt"];
    folder("lot été + hiver", Object.fromEntries(names.map((name) => [name, FEVER])));
    await succeeds(cloud.upload(north, "lot été + hiver"));
    await cloud.settle();
    const [plain] = await rowsOf("in-order");
    expect(await rowsOf("lot été + hiver")).toEqual(names.map((name) => ({ ...plain, name })));
    expect((await reportOf("lot été + hiver")).counts).toMatchObject({ done: 5, pending: 0 });
  });
});

test("a manifest may come before its files, after them, or while they wait", async () => {
  const manifest = (batch) => put(batch, "manifest.csv", "file,patient_id,created_at\na.txt,0012,2024-05-20\n");
  const note = (batch) => put(batch, "a.txt", SURGERY);
  for (const [batch, first, second, between] of [
    ["before", manifest, note, () => cloud.settle()],
    ["after", note, manifest, () => cloud.settle()],
    ["meanwhile", note, manifest, () => queues.intake.drain()],
  ]) {
    await first(batch);
    await between();
    await second(batch);
    await cloud.settle();
  }
  const expected = await rowsOf("before");
  expect(expected).toMatchObject([{ name: "a.txt", status: "done", patient_id: "0012", created_at: "2024-05-20" }]);
  expect(await rowsOf("after")).toEqual(expected);
  expect(await rowsOf("meanwhile")).toEqual(expected);
});

describe("replacing and erasing", () => {
  const table = (...ids) => `note_id,patient_id,text\n${ids.map((id) => `${id},patient-${id},"${FEVER}"`).join("\n")}`;

  test("a new version replaces the results, and purging the old one changes nothing", async () => {
    const first = await put("versions", "a.txt", FEVER);
    await put("versions", "b.csv", table("v1", "v2"));
    await cloud.settle();
    const second = await put("versions", "a.txt", SURGERY);
    await put("versions", "b.csv", table("v2", "v3"));
    await cloud.settle();
    const rows = await rowsOf("versions");
    expect(rows.map(({ name, text }) => [name, text])).toEqual([
      ["a.txt", SURGERY],
      ["v2", FEVER],
      ["v3", FEVER],
    ]);
    expect(rows[0].events.flat()).not.toContain("fever");

    await remove("versions", "a.txt", first.VersionId);
    await cloud.settle();
    expect(await rowsOf("versions")).toEqual(rows);

    // Purging the last version is the one deletion that moto does announce.
    await cloud.s3.send(
      new s3.DeleteObjectCommand({ Bucket, Key: keyOf("versions", "a.txt"), VersionId: second.VersionId }),
    );
    await cloud.settle();
    expect(await rowsOf("versions")).toEqual(rows.slice(1));
  });

  /** One file is done, and the other waits in a work file. */
  async function halfDone(batch) {
    await put(batch, "done.csv", table(`${batch}-1`));
    const events = await holdEvents();
    await replay(events);
    await put(batch, "waiting.csv", table(`${batch}-2`));
    events.push(...(await holdEvents()));
    await queues.intake.send(events[1]);
    await queues.intake.drain();
    expect(await countsOf(batch)).toEqual({ done: 1, failed: 0, pending: 1 });
    expect(await workFiles()).toHaveLength(1);
    return events;
  }

  test.each([
    [
      "objects",
      () => Promise.all([remove("objects", "done.csv"), remove("objects", "waiting.csv")]).then(queues.intake.drain),
    ],
    ["batch", () => succeeds(cloud.operate(north, "delete", "--batch", "batch"))],
    [
      "patients",
      () =>
        Promise.all([1, 2].map((n) => succeeds(cloud.operate(north, "delete", "--patient", `patient-patients-${n}`)))),
    ],
    [
      "documents",
      () => Promise.all([1, 2].map((n) => succeeds(cloud.operate(north, "delete", "--document", `documents-${n}`)))),
    ],
  ])("deleting the %s erases results and work files, and late events bring nothing back", async (batch, erase) => {
    const events = await halfDone(batch);
    await erase();
    expect(await workFiles()).toEqual([]);
    expect(await rowsOf(batch)).toEqual([]);
    await replay(events);
    expect(await rowsOf(batch)).toEqual([]);
    expect(await sql("select * from timeline where patient_id like $1", [`patient-${batch}-%`])).toEqual([]);
    expect(await workFiles()).toEqual([]);
  });

  test("reports follow what was erased", async () => {
    expect(await reportOf("batch")).toBeUndefined();
    expect(await reportOf("objects")).toBeUndefined();
    expect((await reportOf("patients")).counts).toMatchObject({ documents: 0 });
  });

  test("--deployment names an outputs file that it cannot use", async () => {
    const refused = await cloud.cli("operator", ["status", "--deployment", "manifest.json"]);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("manifest.json") });
  });

  test("a command that cannot be carried out exits with 2, and is no error of the function", async () => {
    expect(await cloud.operate(north, "delete", "--batch", "unknown")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no batch"),
    });
  });
});

test("terms import reaches the notes through reprocess, and a bad row is refused by its line", async () => {
  folder("terms", { "good.csv": "term;name\nZorva;warfarin\n", "bad.csv": "term;name\nZorva;warfarin\nQuux;\n" });
  folder("own", { "a.txt": "Zebedee takes Zorva 5 mg daily." });
  await succeeds(cloud.upload(north, "own", "--batch", "own", "--patient", "own"));
  await cloud.settle();
  const refused = await cloud.operate(north, "terms", "import", "terms/bad.csv");
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("Line 3") });
  await succeeds(cloud.operate(north, "terms", "import", "terms/good.csv"));
  expect(await succeeds(cloud.operate(north, "terms", "list"))).toMatch(/Zorva +MESH:D014859/);
  await succeeds(cloud.operate(north, "reprocess", "--batch", "own"));
  await cloud.settle();
  expect(await sql("select phrase from find_facts('anticoagulant') where patient_id = 'own'")).toEqual([
    { phrase: "Zorva" },
  ]);
});

describe("failures", () => {
  test("a bad document fails alone and is not retried", async () => {
    await put("bad", "binary.txt", new Uint8Array([0, 1, 2, 255, 0, 0]));
    await put("bad", "broken.zip", "Zebedee is no zip");
    await put("bad", "good.txt", FEVER);
    await put("bad", "undated.txt", FEVER, { "created-at": "Zebedee" });
    await put("bad", "rows.jsonl", `{"text": "${FEVER}"}\n{"text": "Zebedee\n{"text": "${SURGERY}"}\n`);
    await cloud.settle();
    expect((await queues.intake.size()) + (await queues.extract.size())).toBe(0);
    const { counts, failures } = await reportOf("bad");
    expect(counts).toMatchObject({ done: 3, failed: 4, pending: 0 });
    expect(failures.map(({ name }) => name)).toEqual(["binary.txt", "broken.zip", "rows.jsonl#2", "undated.txt"]);
    expect((await cloud.operate(north, "status", "bad")).stdout).toContain(failures[0].error);
  });

  test("a message that fails is handed back without its neighbours", async () => {
    await queues.intake.send("Zebedee is no event, and needs no database");
    await put("neighbour", "a.txt", FEVER);
    cloud.aurora.setDown(true);
    expect(await queues.intake.drain()).toMatchObject([{ failures: 1 }]);
    expect(await queues.intake.size()).toBe(1);
    cloud.aurora.setDown(false);
    await queues.intake.fastForward();
    await cloud.settle();
    expect(await countsOf("neighbour")).toEqual({ done: 1, failed: 0, pending: 0 });
  });

  test("messages for which time runs short go back at once", async () => {
    for (const name of ["a.txt", "b.txt", "c.txt"]) await put("hurried", name, FEVER);
    expect(await queues.intake.deliver(await queues.intake.receive(), 1)).toMatchObject({ failures: 2 });
    await cloud.settle();
    expect(await countsOf("hurried")).toEqual({ done: 3, failed: 0, pending: 0 });
  });

  test("each message of a batch that keeps coming back gets a turn at going first", async () => {
    for (const name of ["a.txt", "b.txt", "c.txt"]) await put("turns", name, FEVER);
    const bodies = await holdEvents();
    for (const attempt of ["1", "2", "3"]) {
      const attributes = { ApproximateReceiveCount: attempt };
      await cloud
        .lambda("intake")
        .invoke(
          { Records: bodies.map((body, id) => ({ messageId: `${id}`, receiptHandle: "gone", body, attributes })) },
          1,
        );
    }
    await cloud.settle();
    expect(await countsOf("turns")).toEqual({ done: 3, failed: 0, pending: 0 });
  });

  test("a database outage is retried, in intake and in extract", async () => {
    await put("outage", "a.txt", FEVER);
    for (const queue of [queues.intake, queues.extract]) {
      cloud.aurora.setDown(true);
      expect(await queue.drain()).toMatchObject([{ failures: 1 }]);
      cloud.aurora.setDown(false);
      await queue.fastForward();
      expect(await queue.drain()).toMatchObject([{ failures: 0 }]);
    }
    expect(await countsOf("outage")).toEqual({ done: 1, failed: 0, pending: 0 });
  });

  test.each(["intake", "extract"])(
    "what exhausts its retries in %s shows as failed, and reprocess runs it",
    async (stage) => {
      const batch = `exhausted ${stage}`;
      await put(batch, "Zebedee + é.txt", FEVER);
      if (stage === "extract") await queues.intake.drain();
      expect(await exhaustRetries(queues[stage])).toBe(6);

      expect((await cloud.schedule("sweep")).result).toEqual({ result: { swept: 1 } });
      expect(await rowsOf(batch)).toMatchObject([{ status: "failed", error: expect.stringContaining("reprocess") }]);
      expect((await reportOf(batch)).counts).toMatchObject({ failed: 1, pending: 0 });

      await succeeds(cloud.operate(north, "reprocess", "--batch", batch));
      expect((await reportOf(batch)).counts).toMatchObject({ done: 1, failed: 0, pending: 0 });
      expect(await rowsOf(batch)).toMatchObject([{ name: "Zebedee + é.txt", text: FEVER }]);
    },
  );

  test("a chunk whose message is lost is queued again by the daily schedule", async () => {
    await put("lost", "a.txt", FEVER);
    await queues.intake.drain();
    await queues.extract.acknowledge(await queues.extract.receive());
    await cloud.schedule("dispatch");
    await cloud.settle();
    expect(await countsOf("lost")).toEqual({ done: 1, failed: 0, pending: 0 });
  });
});

test("extract gives way while a table is being unpacked, without using up an attempt", async () => {
  await put("courteous", "a.txt", FEVER);
  await queues.intake.drain();
  const setSource = (change) => sql(`update chronoscope_private.sources set ${change} where batch = 'courteous'`);
  await setSource("state = 'unpacking'");
  expect(await queues.extract.drain()).toMatchObject([{ failures: 0 }]);
  expect(await countsOf("courteous")).toEqual({ done: 0, failed: 0, pending: 1 });

  // An intake that died holds nobody up for longer than it could have run.
  await setSource("updated_at = now() - interval '16 minutes'");
  await vi.waitUntil(async () => (await queues.extract.drain()).length > 0, { timeout: 120_000, interval: 1000 });
  expect(await countsOf("courteous")).toEqual({ done: 1, failed: 0, pending: 0 });
});

test("two workers, one of them killed, lose and duplicate nothing over 2,000 notes", async () => {
  const texts = [FEVER, SURGERY];
  const notes = Array.from({ length: 2000 }, (_, n) => ({
    note_id: `many-${n}`,
    patient_id: `many-${n % 100}`,
    text: texts[n % 2],
  }));
  folder("many", { "notes.jsonl": notes.map((note) => JSON.stringify(note)).join("\n") });
  await succeeds(cloud.upload(north, "many"));
  await queues.intake.drain();

  const [first, second] = [await queues.extract.receive(), await queues.extract.receive()];
  const doomed = queues.extract.deliver(first);
  await vi.waitUntil(async () => (await countsOf("many")).done > 0, 120_000);
  // A lock stops it at the worst moment: with rows written, and holding the turn that the other worker waits for.
  const blocker = await cloud.aurora.superuser.connect();
  await blocker.query("begin; lock chronoscope_private.occurrences");
  const waiting =
    "select backend_xid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  const blocked = (count) => vi.waitUntil(async () => (await sql(waiting)).length === count, 120_000);
  await blocked(1);
  expect(await sql(waiting)).toEqual([{ backend_xid: expect.any(String) }]);
  const survivor = queues.extract.deliver(second);
  await blocked(2);
  expect(cloud.lambda("extract").killOne()).toBe(true);
  blocker.release(true);
  expect(await doomed).toMatchObject({ failures: first.length });
  expect(await survivor).toMatchObject({ failures: 0 });
  expect((await countsOf("many")).pending).toBeGreaterThan(0);

  // Its messages come back, and SQS may deliver each of them twice at once.
  await queues.extract.fastForward();
  const returned = await queues.extract.receive();
  for (const { Body } of returned) await queues.extract.send(Body);
  await Promise.all([queues.extract.deliver(returned), cloud.settle()]);

  const eventsOfOneNote = new Map((await rowsOf("in-order")).map(({ text, events }) => [text, events.length]));
  const stored = new Map((await rowsOf("many")).map(({ name, text, events }) => [name, [text, events.length]]));
  expect(stored).toEqual(new Map(notes.map(({ note_id, text }) => [note_id, [text, eventsOfOneNote.get(text)]])));
  expect((await reportOf("many")).counts).toMatchObject({ documents: 2000, done: 2000, pending: 0 });
  expect(await workFiles()).toEqual([]);
});

describe("an institution's role", () => {
  async function connect(iamRoleOf, username, use = "analyst") {
    const credentials = { accessKeyId: cloud.roleOf(iamRoleOf, use), secretAccessKey: "test" };
    const address = { hostname: "localhost", port: cloud.aurora.port };
    const password = await new Signer({ ...address, username, credentials, region: "us-east-1" }).getAuthToken();
    const ssl = { ca: readFileSync(cloud.aurora.certificate) };
    const client = new pg.Client({
      host: "localhost",
      port: address.port,
      database: "chronoscope",
      user: username,
      password,
      ssl,
    });
    await client.on("error", () => {}).connect();
    return client;
  }

  test("reads its own rows and no others, through every view and table", async () => {
    await succeeds(cloud.upload(south, "mixed", "--date", "2024-03-10", "--patient", "0042"));
    await succeeds(cloud.upload(south, "advice", "--kind", "guidelines"));
    await cloud.settle();
    const relations = await sql(
      `select format('%I.%I', table_schema, table_name) as name from information_schema.columns where column_name = 'institution'`,
    );
    expect(relations.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["public.timeline", "public.recommendations"]),
    );

    const analyst = await connect(south, analystRole(south));
    for (const { name } of relations) {
      const counted = `select institution, count(*) from ${name}`;
      const own = await sql(`${counted} where institution = $1 group by 1`, [south]);
      expect((await analyst.query(`${counted} group by 1`)).rows, name).toEqual(own);
    }
    expect((await analyst.query("select from timeline")).rowCount).toBeGreaterThan(0);
    await expect(analyst.query(`set role "${analystRole(north)}"`)).rejects.toThrow(/permission denied/);
    await expect(analyst.query("delete from chronoscope_private.events")).rejects.toThrow(/permission denied/);
    await analyst.end();
  });

  test("reviews its own institution alone, if it is a reviewer's", async () => {
    const reviewer = await connect(south, reviewerRole(south), "reviewer");
    const mayReview = "select chronoscope_review.may_review($1) as own, chronoscope_review.may_review($2) as other";
    expect((await reviewer.query(mayReview, [south, north])).rows).toEqual([{ own: true, other: false }]);
    await reviewer.end();
  });

  test("cannot log in as another", async () => {
    await expect(connect(south, reviewerRole(south))).rejects.toThrow();
    await expect(connect(south, analystRole(north))).rejects.toThrow();
    await expect(connect(south, cloud.environment.WORKER_ROLE)).rejects.toThrow();
  });
});

describe("after all that", () => {
  test("the cluster can pause: no connection is open, and a sweep opens none", async () => {
    await cloud.settleReports();
    await vi.waitUntil(() => cloud.aurora.connections().open === 0);
    const before = cloud.aurora.connections();
    expect((await cloud.schedule("sweep")).result).toEqual({ result: { swept: 0 } });
    expect(cloud.aurora.connections()).toEqual(before);
  });

  test("no function was refused a call", () => {
    expect(cloud.refused).toEqual([]);
  });

  test("logs are JSON, hold the metrics that alarms watch, and quote no note or path", () => {
    expect(cloud.logs.filter((line) => /zebedee|fever|colectomy/i.test(line))).toEqual([]);
    const entries = cloud.logs.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
    expect(cloud.logs.filter((line) => !line.startsWith("{"))).toEqual([]);
    const emitted = entries.flatMap(
      ({ _aws, service }) => _aws?.CloudWatchMetrics[0].Metrics.map(({ Name }) => `${service} ${Name}`) ?? [],
    );
    expect(emitted).toEqual(
      expect.arrayContaining([
        "extract DocumentsDone",
        "extract DocumentsFailed",
        "intake MessagesRetried",
        "admin DeadLetters",
      ]),
    );
  });
});
