import { sql } from "drizzle-orm";
import { gzipSync, strToU8, zipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { abandonChunk, extractChunk } from "../../lib/pipeline/extractChunk.ts";
import { extractJobs } from "../../lib/pipeline/extractJobs.ts";
import { abandonObject } from "../../lib/pipeline/intakeObject.ts";
import { describeError } from "../../lib/pipeline/safeError.ts";
import { migrate } from "../../lib/store/migrate.ts";
import { query, testDatabase } from "../support/database.ts";
import { hospital, jsonl } from "../support/hospital.ts";

let db;
beforeAll(async () => {
  db = await testDatabase();
});
afterAll(() => db.close());

const COLECTOMY = "She had a colectomy on March 3, 2020.";
const FEVER = "She developed a fever on March 9, 2020.";
const note = (note_id, text, patient_id = "p1") => ({ note_id, patient_id, created_at: "2021-06-15", text });
const at = (day) => ({ modifiedAt: new Date(`2021-07-${day}T00:00:00Z`) });
const texts = async (h) =>
  (await h.rows("documents", "text", "where status = 'done' order by text")).map((row) => row.text);

/** Everything that analysts see, less the ids, which depend on the institution. */
async function contents(h) {
  return {
    documents: await h.rows("documents", "name, patient_id, created_at, status, error, text", "order by name, status"),
    timeline: await h.rows("timeline", "patient_id, phrase, sentence, best_date, starts_within", "order by 1, 2, 3"),
    occurrences: await h.rows("patient_timeline", "patient_id, phrase, best_date, starts_within", "order by 1, 2, 3"),
  };
}

/** The private tables that still hold these words, as text or as bytes. */
async function tablesHolding(h, words) {
  const tables = await query(db, "select tablename from pg_tables where schemaname = 'chronoscope_private'");
  const hex = Buffer.from(words).toString("hex");
  const holding = [];
  for (const { tablename } of tables.filter((table) => table.tablename !== "tombstones")) {
    const rows = await h.rows(`chronoscope_private.${tablename}`, "1", `where v::text ~* '${words}|${hex}'`);
    if (rows.length > 0) holding.push(tablename);
  }
  return holding;
}

describe("a note", () => {
  test("becomes events, times and links whose offsets count code points", async () => {
    const h = hospital(db);
    const text = "🙂🙂 She had a colonoscopy in 2015.\r\n\r\nShe has anemia.";
    await h.upload("notes/b/n.jsonl", jsonl(note("n1", text)));

    const cut =
      "substr((select text from documents d where d.document_id = v.document_id), start_offset + 1, end_offset - start_offset)";
    expect(await h.rows("timeline", `text, ${cut} as cut, sentence`, "order by start_offset")).toEqual([
      { text: "colonoscopy", cut: "colonoscopy", sentence: "🙂🙂 She had a colonoscopy in 2015." },
      { text: "anemia", cut: "anemia", sentence: "She has anemia." },
    ]);
    expect(await h.rows("times", `${cut} as cut, value, period`)).toEqual([
      { cut: "2015", value: "2015", period: "[2015-01-01,2016-01-01)" },
    ]);
    expect(await h.rows("relations", "source_text, type, target_text")).toEqual([
      { source_text: "2015", type: "CONTAINS", target_text: "colonoscopy" },
    ]);
    expect(await texts(h)).toEqual([text]);
    expect(h.services.work.objects.size).toBe(0);
  });

  test("is pending until its chunk has run", async () => {
    const h = hospital(db);
    const counts = () => h.rows("batches", "documents, done, pending, finished_at is not null as finished");
    await h.send("notes/b/a.txt", COLECTOMY);
    expect(await counts()).toEqual([{ documents: 1, done: 0, pending: 1, finished: false }]);
    await h.drain();
    expect(await counts()).toEqual([{ documents: 1, done: 1, pending: 0, finished: true }]);
  });

  test("takes a missing date from its header, and is warned about when it has none", async () => {
    const h = hospital(db);
    await h.upload("notes/b/dated.txt", "Date of service: 06/15/2021\n\nShe fell yesterday.");
    await h.upload("notes/b/undated.txt", "She fell yesterday.");
    expect(await h.rows("documents", "created_at, cardinality(warnings) > 0 as warned", "order by name")).toEqual([
      { created_at: "2021-06-15", warned: false },
      { created_at: null, warned: true },
    ]);
  });

  test.each([
    ["empty.txt", "", /empty/i],
    ["binary.txt", Buffer.from([0, 1, 2, 3, 0, 255, 0, 9]), /binary/i],
    ["latin.txt", Buffer.from("Opérée hier.", "latin1"), /encoding/],
    [
      "de.txt",
      "Der Patient wurde mit starken Schmerzen in der Brust aufgenommen und ist nicht operiert worden.",
      /German/,
    ],
    ["photo.jpg", "x", /not supported/],
  ])("%s fails alone, by its cause", async (name, content, cause) => {
    const h = hospital(db);
    await h.upload(
      "notes/b/all.zip",
      zipSync({ [name]: new Uint8Array(Buffer.from(content)), "z.txt": strToU8(FEVER) }),
    );
    expect(await h.rows("documents", "name, status, error", "order by status")).toEqual([
      { name: "all.zip/z.txt", status: "done", error: null },
      { name: `all.zip/${name}`, status: "failed", error: expect.stringMatching(cause) },
    ]);
  });
});

describe("sending again", () => {
  test("changes nothing, and queues nothing", async () => {
    const h = hospital(db);
    const table = jsonl(note("n1", COLECTOMY), note("n2", FEVER));
    await h.upload("notes/b/n.jsonl", table);
    const before = await h.rows("timeline", "*", "order by event_id");
    await h.notify("notes/b/n.jsonl");
    await h.send("notes/b/n.jsonl", table);
    expect(h.queue).toEqual([]);
    expect(await h.rows("timeline", "*", "order by event_id")).toEqual(before);
  });

  test("a chunk that two workers run at once is stored once", async () => {
    const h = hospital(db);
    await h.send("notes/b/n.jsonl", jsonl(note("n1", COLECTOMY), note("n2", FEVER)));
    const runs = await Promise.all([extractChunk(h.services, h.queue[0]), extractChunk(h.services, h.queue[0])]);
    expect(runs.map((run) => run.done).sort()).toEqual([0, 2]);
    expect(await h.rows("timeline", "text", "where text = 'colectomy'")).toHaveLength(1);
  });

  test("a new version replaces the old, with rows moved, added and removed", async () => {
    const [changed, direct] = [hospital(db), hospital(db)];
    const second = jsonl(note("n3", "He has asthma.", "p2"), note("n1", FEVER));
    await changed.upload(
      "notes/b/n.jsonl",
      jsonl(note("n1", COLECTOMY), note("n2", "No cough."), note("n4", "A rash.")),
    );
    await changed.upload("notes/b/n.jsonl", second);
    await direct.upload("notes/b/n.jsonl", second);
    expect(await contents(changed)).toEqual(await contents(direct));
    expect(await tablesHolding(changed, "colectom")).toEqual([]);
  });

  test("a result computed from a version that has since been replaced is not stored", async () => {
    const h = hospital(db);
    await h.send("notes/b/a.txt", COLECTOMY);
    const extract = async (jobs, active) => {
      await h.send("notes/b/a.txt", FEVER);
      return extractJobs(jobs, active, h.services.models);
    };
    await extractChunk({ ...h.services, extract }, h.queue.shift());
    expect(await texts(h)).toEqual([]);
    await h.drain();
    expect(await texts(h)).toEqual([FEVER]);
  });
});

describe("copies of a note", () => {
  test.each([
    ["older first", ["old", "new"]],
    ["newer first", ["new", "old"]],
  ])("show the newest, and the one before when it is deleted: %s", async (_, order) => {
    const h = hospital(db);
    const copies = { old: [COLECTOMY, at("01")], new: [FEVER, at("02")] };
    for (const name of order)
      await h.upload(`notes/${name}/n.jsonl`, jsonl(note("n1", copies[name][0])), copies[name][1]);
    expect(await texts(h)).toEqual([FEVER]);
    await h.remove("notes/new/n.jsonl");
    expect(await texts(h)).toEqual([COLECTOMY]);
    expect(await h.rows("batches", "batch")).toEqual([{ batch: "old" }]);
  });

  test("for another patient fail and replace nothing, whichever chunk runs first", async () => {
    const h = hospital(db);
    await h.send("notes/a/n.jsonl", jsonl(note("n1", COLECTOMY, "p1")), at("01"));
    await h.send("notes/b/n.jsonl", jsonl(note("n1", FEVER, "p2")), at("02"));
    h.queue.reverse();
    await h.drain();
    expect(await h.rows("documents", "patient_id, status, error", "order by 1")).toEqual([
      { patient_id: "p1", status: "done", error: null },
      { patient_id: "p2", status: "failed", error: expect.stringContaining("another patient") },
    ]);
    expect(await h.rows("patient_timeline", "distinct patient_id")).toEqual([{ patient_id: "p1" }]);
  });
});

describe("a disputed note_id", () => {
  const owners = (h) => h.rows("documents", "name, patient_id", "where status = 'done' order by name");

  test("is not won by overwriting a file that came earlier", async () => {
    const h = hospital(db);
    await h.upload("notes/a/n.jsonl", jsonl(note("n1", FEVER, "p1")));
    await h.upload("notes/b/n.jsonl", jsonl(note("n2", FEVER, "p2")));
    await h.upload("notes/a/n.jsonl", jsonl(note("n2", FEVER, "p3")));
    expect(await owners(h)).toEqual([{ name: "n2", patient_id: "p2" }]);
  });

  test("is not lost by moving to another row", async () => {
    const h = hospital(db);
    await h.upload("notes/a/n.jsonl", jsonl(note("n1", FEVER, "p1")));
    await h.upload("notes/b/n.jsonl", jsonl(note("n1", FEVER, "p2")));
    await h.upload("notes/a/n.jsonl", jsonl(note("n0", FEVER, "p0"), note("n1", FEVER, "p1")));
    expect((await owners(h))[1]).toEqual({ name: "n1", patient_id: "p1" });
  });
});

describe("a value that Postgres cannot hold", () => {
  test.each([
    ["n.jsonl", jsonl(note("n\ud800", FEVER), note("good", FEVER))],
    ["manifest.csv", `file,patient_id\n${"x".repeat(6000)},p1\ngood.txt,p1\n`],
  ])("in %s fails its row alone", async (name, content) => {
    const h = hospital(db);
    await h.upload(`notes/b/${name}`, content);
    if (name === "manifest.csv") await h.upload("notes/b/good.txt", FEVER);
    expect(await h.rows("documents", "status, patient_id", "where name like 'good%'")).toEqual([
      { status: "done", patient_id: "p1" },
    ]);
    expect(await h.rows("batches", "failed")).toEqual([{ failed: 1 }]);
  });

  test("in a document's results fails that document alone", async () => {
    const h = hospital(db);
    h.services.extract = async (jobs, active) => {
      const outcomes = await extractJobs(jobs, active, h.services.models);
      for (const { results } of outcomes) if (results.document.name === "bad") results.document.createdAt = "never";
      return outcomes;
    };
    await h.upload("notes/b/n.jsonl", jsonl(note("bad", COLECTOMY), note("good", FEVER)));
    expect(await h.rows("documents", "name, error", "order by name")).toEqual([
      { name: "bad", error: "Its results could not be stored (Postgres error 22007)." },
      { name: "good", error: null },
    ]);
  });
});

describe("a manifest", () => {
  test("does not give one note_id to every row of a table", async () => {
    const h = hospital(db);
    await h.upload("notes/b/manifest.csv", "file,note_id\nt.jsonl,X1\n");
    await h.upload("notes/b/t.jsonl", jsonl({ text: COLECTOMY }, { text: FEVER }));
    expect(await texts(h)).toHaveLength(2);
  });

  const files = {
    "manifest.csv":
      "file,patient_id,created_at,encoding,date_order\na.txt,p1,2021-06-15,windows-1252,\nt.csv,p2,,,dmy\n",
    "a.txt": Buffer.from("Colectomie il y a deux ans. Pas de fièvre.", "latin1"),
    "t.csv": "note_id,created_at,text\nn1,03/04/2021,She fell yesterday.\n",
  };

  test.each([
    ["before its files", ["manifest.csv", "a.txt", "t.csv"], "upload"],
    ["after its files", ["a.txt", "t.csv", "manifest.csv"], "upload"],
    ["while they are queued", ["a.txt", "t.csv", "manifest.csv"], "send"],
  ])("applies when it arrives %s", async (_, order, how) => {
    const h = hospital(db);
    for (const name of order) await h[how](`notes/b/${name}`, files[name]);
    await h.drain();
    expect(await h.rows("documents", "name, patient_id, created_at, status", "order by name")).toEqual([
      { name: "a.txt", patient_id: "p1", created_at: "2021-06-15", status: "done" },
      { name: "n1", patient_id: "p2", created_at: "2021-04-03", status: "done" },
    ]);
  });

  test("applies when it arrives while its file is being extracted", async () => {
    const h = hospital(db);
    await h.send("notes/b/a.txt", COLECTOMY);
    const extract = async (jobs, active) => {
      await h.send("notes/b/manifest.csv", "file,patient_id\na.txt,p7\n");
      return extractJobs(jobs, active, h.services.models);
    };
    await extractChunk({ ...h.services, extract }, h.queue.shift());
    await h.drain();
    expect(await h.rows("timeline", "distinct patient_id")).toEqual([{ patient_id: "p7" }]);
  });

  test("comes between a row and the object's metadata, until it is deleted", async () => {
    const h = hospital(db);
    const metadata = { patient_id: "object", created_at: "2020-01-01" };
    await h.upload("notes/b/a.txt", COLECTOMY, { metadata });
    await h.upload("notes/b/n.jsonl.gz", gzipSync(strToU8(jsonl({ patient_id: "row", text: FEVER }))), { metadata });
    await h.upload("notes/b/manifest.csv", "file,patient_id\na.txt,manifest\nn.jsonl.gz,manifest\n");
    const patients = () => h.rows("documents", "patient_id, created_at", "order by name");
    expect(await patients()).toEqual([
      { patient_id: "manifest", created_at: "2020-01-01" },
      { patient_id: "row", created_at: "2020-01-01" },
    ]);
    await h.remove("notes/b/manifest.csv");
    expect((await patients())[0].patient_id).toBe("object");
  });
});

describe("erasing", () => {
  const table = jsonl(note("n1", COLECTOMY, "erased-one"), note("n2", FEVER, "p2"));

  test.each([{ patient: "erased-one" }, { document: "n1" }])(
    "%o leaves nothing, and a late event brings nothing back",
    async (target) => {
      const h = hospital(db);
      await h.upload("notes/a/n.jsonl", table);
      await h.send("notes/b/n.jsonl", table);
      const [chunk] = h.queue.splice(0);
      expect(await h.operate({ command: "delete", ...target })).toMatchObject({ erased: 2 });
      expect(JSON.parse(h.services.work.objects.get(chunk).bytes)).toHaveLength(1);

      h.queue.push(chunk);
      await h.notify("notes/a/n.jsonl");
      await h.drain();
      expect(await texts(h)).toEqual([FEVER]);
      expect(await tablesHolding(h, "colectom")).toEqual([]);
      expect(await tablesHolding(h, "erased-one")).toEqual([]);
    },
  );

  test("a batch keeps out its late events, but not a new upload", async () => {
    const h = hospital(db);
    await h.upload("notes/b/n.jsonl", table, at("01"));
    await h.inbox.put(h.keyOf("notes/b/late.txt"), FEVER, at("01"));
    await h.operate({ command: "delete", batch: "b" });
    await h.notify("notes/b/n.jsonl");
    await h.notify("notes/b/late.txt");
    expect(await h.rows("batches")).toEqual([]);
    await h.upload("notes/b/n.jsonl", table, { modifiedAt: new Date(Date.now() + 1000) });
    expect(await texts(h)).toHaveLength(2);
  });

  test("a patient keeps them out of later extracts and manifests, until they are allowed again", async () => {
    const h = hospital(db);
    await h.operate({ command: "delete", patient: "erased-one" });
    await h.upload("notes/b/n.jsonl", table);
    await h.upload("notes/b/a.txt", "She had a colectomy.");
    await h.upload("notes/b/manifest.csv", "file,patient_id\na.txt,erased-one\n");
    expect(await texts(h)).toEqual([FEVER]);
    expect(await tablesHolding(h, "erased-one")).toEqual([]);

    await h.operate({ command: "allow", patient: "erased-one" });
    await h.upload("notes/b/n.jsonl", table);
    expect(await texts(h)).toEqual([FEVER, COLECTOMY]);
  });

  test("refuses a name that several documents have, and touches no other institution", async () => {
    const [h, other] = [hospital(db), hospital(db)];
    for (const each of [h, other]) for (const batch of "ab") await each.upload(`notes/${batch}/a.txt`, FEVER);
    await expect(h.operate({ command: "delete", document: "a.txt" })).rejects.toThrow("Several documents");
    await h.operate({ command: "delete", document: "a.txt", batch: "a" });
    expect(await h.rows("documents", "batch")).toEqual([{ batch: "b" }]);
    expect(await texts(other)).toHaveLength(2);
  });
});

describe("work that is given up", () => {
  test("a chunk shows as failed, and reprocess runs it again", async () => {
    const h = hospital(db);
    await h.send("notes/b/a.txt", COLECTOMY);
    await abandonChunk(h.services, h.queue.shift());
    expect(await h.rows("batches", "failed, pending")).toEqual([{ failed: 1, pending: 0 }]);
    expect(await h.operate({ command: "reprocess" })).toMatchObject({ stale: 0, failed: 1 });
    expect(await texts(h)).toEqual([COLECTOMY]);
  });

  test.each([
    [
      "a file that never unpacked",
      async (h) => {
        await h.inbox.put(h.keyOf("notes/b/n.jsonl"), jsonl(note("n1", COLECTOMY)));
        await abandonObject(h.services, h.inbox, h.keyOf("notes/b/n.jsonl"));
      },
    ],
    [
      "a work file that expired",
      async (h) => {
        await h.send("notes/b/n.jsonl", jsonl(note("n1", COLECTOMY)));
        h.services.work.objects.clear();
        await h.drain();
      },
    ],
  ])("%s shows as failed, and is unpacked again", async (_, lose) => {
    const h = hospital(db);
    await lose(h);
    expect(await h.rows("batches", "failed, pending")).toEqual([{ failed: 1, pending: 0 }]);
    expect((await h.operate({ command: "reprocess" })).unpackAgain).toEqual([h.keyOf("notes/b/n.jsonl")]);
    await h.notify("notes/b/n.jsonl");
    await h.drain();
    expect(await h.rows("documents", "name, status")).toEqual([{ name: "n1", status: "done" }]);
  });

  test("a chunk that was stored but never queued is sent by the retry", async () => {
    const h = hospital(db);
    const { dispatch } = h.services;
    h.services.dispatch = () => Promise.reject(new Error("The queue is down"));
    await expect(h.send("notes/b/a.txt", COLECTOMY)).rejects.toThrow("The queue is down");
    h.services.dispatch = dispatch;
    await h.notify("notes/b/a.txt");
    await h.drain();
    expect(await texts(h)).toEqual([COLECTOMY]);
  });
});

describe("corrected labels", () => {
  const text = "Zzz preceded qqq.";
  const event = (id, start, end) => `T${id}\tEVENT ${start} ${end}\t${text.slice(start, end)}\n`;
  const ann = `${event(1, 0, 3)}${event(2, 13, 16)}R1\tBEFORE Arg1:T1 Arg2:T2\n`;
  const files = {
    "notes/b/n.jsonl": jsonl(note("n1", text)),
    "annotations/l/n1.txt": text,
    "annotations/l/n1.ann": ann,
  };
  const [NOTE, TEXT, ANN] = Object.keys(files);
  const corrected = (h) => h.rows("timeline", "patient_id, text", "where corrected order by start_offset");
  const labelled = (patient_id) => ["Zzz", "qqq"].map((text) => ({ patient_id, text }));

  test.each([[[NOTE, TEXT, ANN]], [[ANN, TEXT, NOTE]], [[TEXT, NOTE, ANN]]])(
    "replace predictions, in the order %j",
    async (order) => {
      const h = hospital(db);
      for (const path of order) await h.upload(path, files[path]);
      expect(await corrected(h)).toEqual(labelled("p1"));
      expect(await h.rows("timeline")).toHaveLength(2);
      expect(await h.rows("batches", "documents, done", "where kind = 'annotations'")).toEqual([
        { documents: 1, done: 1 },
      ]);

      await h.operate({ command: "reprocess", all: true });
      expect(await corrected(h)).toEqual(labelled("p1"));
      await h.remove(ANN);
      expect(await corrected(h)).toEqual([]);
      expect(await h.rows("documents", "status", "where kind = 'notes'")).toEqual([{ status: "done" }]);
    },
  );

  test.each([
    ["is still pending", (h) => h.send(NOTE, files[NOTE]).then(() => h.queue.splice(0))],
    [
      "has a newer copy",
      async (h) => {
        await h.upload("notes/newer/n.jsonl", jsonl(note("n1", FEVER)));
        await h.upload(NOTE, files[NOTE], at("01"));
      },
    ],
  ])("are erased with a patient whose note %s, and stay out", async (_, sendNote) => {
    const h = hospital(db);
    await sendNote(h);
    for (const path of [TEXT, ANN]) await h.upload(path, files[path]);
    expect(await h.operate({ command: "delete", patient: "p1" })).toMatchObject({ labels: 1 });
    expect(await tablesHolding(h, "qqq")).toEqual([]);

    const later = { modifiedAt: new Date(Date.now() + 5000) };
    for (const path of [ANN, TEXT]) await h.upload(path, files[path], later);
    expect(await tablesHolding(h, "qqq")).toEqual([]);
  });

  test("need no upload of their note, and keep a cycle that the views leave out", async () => {
    const h = hospital(db);
    await h.upload(TEXT, text);
    await h.upload(ANN, `${ann}R2\tBEFORE Arg1:T2 Arg2:T1\n`);
    expect(await corrected(h)).toEqual(labelled(null));
    expect(await h.rows("relations")).toHaveLength(1);
    expect((await h.rows("documents", "warnings"))[0].warnings.join()).toContain("BEFORE");
    expect((await h.rows("chronoscope_private.labels", "labels"))[0].labels.links).toHaveLength(2);
  });

  test.each([{ patient: "p1" }, { document: "n1", kind: "notes" }, { batch: "b" }])(
    "are erased with %o",
    async (target) => {
      const h = hospital(db);
      for (const [path, content] of Object.entries(files)) await h.upload(path, content);
      await h.operate({ command: "delete", ...target });
      await h.notify(TEXT);
      await h.notify(ANN);
      await h.drain();
      expect(await tablesHolding(h, "qqq")).toEqual([]);
    },
  );
});

describe("the database", () => {
  test("gives the same values on either driver", async () => {
    const values = `count(*) as count, 1.50 as ratio, 9007199254740993 as large, date '2020-03-01' as day,
      array[date '2020-03-01', null] as days, timestamptz '2020-03-01 01:00+01' as moment, interval '3 days' as length`;
    expect(await query(db, `select ${values}`)).toEqual([
      {
        count: 1,
        ratio: 1.5,
        large: "9007199254740993",
        day: "2020-03-01",
        days: ["2020-03-01", null],
        moment: "2020-03-01 00:00:00+00",
        length: "3 days",
      },
    ]);
  });

  test.each(["delete from chronoscope_private.tombstones", "commit; delete from chronoscope_private.tombstones"])(
    "refuses the user's query %s",
    (statement) => expect(query(db, statement)).rejects.toThrow(/read-only|multiple commands/),
  );

  test("has errors that are described without the values they quote", async () => {
    const error = await db.orm.execute(sql`select ${COLECTOMY}::text::int`).catch((thrown) => thrown);
    expect(error.message).toContain("colectomy");
    expect(describeError(error)).toBe("Postgres error 22P02");
  });

  test("is refused when a newer release has migrated it", async () => {
    await db.orm.execute(
      "insert into chronoscope_migrations.applied (hash, created_at) values ('later', 9999999999999)",
    );
    await expect(migrate(db)).rejects.toThrow("newer Chronoscope");
    await db.orm.execute("delete from chronoscope_migrations.applied where hash = 'later'");
  });
});
