import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { intakeObject } from "../../../lib/pipeline/intake/intakeObject.ts";
import { batchReport } from "../../../lib/store/queue/batchStatus.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { at, COLECTOMY, FEVER, note, texts } from "./fixtures.ts";

const ASTHMA = "She has asthma.";
const ids = (h) => h.rows("note_nlp", "note_nlp_id, note_id, document_id", "order by 1");
const counts = async (h) => (await h.operate({ command: "status" })).batches[0];

export function extractTests(db) {
  describe.each([
    ["with note_ids", (id) => id],
    ["without", () => undefined],
  ])("%s", (_, idOf) => {
    const rows = [COLECTOMY, FEVER, ASTHMA, ASTHMA].map((text, index) => ({
      ...note(idOf(`n${index}`), text),
      created_at: `2021-06-1${index}`,
    }));

    test("rows that only move are not processed again, and keep their ids", async () => {
      const h = hospital(db);
      await h.upload("notes/b/n.jsonl", jsonl(...rows));
      const before = await ids(h);
      await h.send("notes/b/n.jsonl", jsonl(...rows.toReversed()));
      expect(h.queue).toEqual([]);
      await h.send("notes/b/n.jsonl", jsonl(note(idOf("new"), ASTHMA), ...rows));
      expect(await counts(h)).toMatchObject({ done: 4, pending: 1, dropped: 0 });
      expect((await ids(h)).slice(0, before.length)).toEqual(before);
      const [{ name }] = await h.rows("documents", "name", `where text = '${FEVER}'`);
      expect(name).toBe(idOf("n1") ?? "n.jsonl#3");
    });

    test("a shorter one says how many documents it dropped", async () => {
      const h = hospital(db);
      await h.upload("notes/b/n.jsonl", jsonl(...rows));
      await h.upload("notes/b/n.jsonl", jsonl(rows[1]));
      expect(await texts(h)).toEqual([FEVER]);
      const report = await batchReport(db, { institution: h.institution, kind: "notes", batch: "b" });
      expect(report).toMatchObject({ counts: { documents: 1, dropped: 3 }, sources: [{ dropped: 3 }] });
    });

    test("one that fails removes nothing, until a whole one comes", async () => {
      const h = hospital(db);
      await h.upload("notes/b/n.jsonl", jsonl(...rows));
      const before = await ids(h);
      const undated = rows.map((row) => ({ ...row, created_at: "never" }));
      for (const broken of ["", "[]", jsonl(...rows).slice(0, 150), jsonl(...undated)]) {
        await h.upload("notes/b/n.jsonl", broken);
        expect(await ids(h)).toEqual(before);
        expect((await counts(h)).failed).toBeGreaterThan(0);
      }
      await h.upload("notes/b/n.jsonl", jsonl(rows[0]));
      expect(await counts(h)).toMatchObject({ documents: 1, failed: 0, dropped: 3 });
    });

    test("an erased row that has moved stays out when its event comes late", async () => {
      const h = hospital(db);
      await h.upload("notes/b/n.jsonl", jsonl(rows[0], rows[1]), at("01"));
      await h.upload("notes/b/n.jsonl", jsonl(rows[1], rows[0]), at("02"));
      await h.operate({ command: "delete", document: idOf("n0") ?? "n.jsonl#2" });
      await h.notify("notes/b/n.jsonl");
      await h.drain();
      expect(await texts(h)).toEqual([FEVER]);
    });
  });

  test.each([
    ["a.txt", FEVER, ""],
    ["a.txt", FEVER, Buffer.from([0, 1, 2, 0, 255])],
    ["a.txt", `note_id\ttext\n1\t${FEVER}`, ""],
    ["a.zip", zipSync({ "ward/a.txt": strToU8(FEVER) }), "PK"],
  ])("%s keeps its results when its new version cannot be read (%#)", async (name, whole, broken) => {
    const h = hospital(db);
    await h.upload(`notes/b/${name}`, whole);
    const before = await ids(h);
    await h.upload(`notes/b/${name}`, broken);
    await h.operate({ command: "reprocess" });
    expect(await ids(h)).toEqual(before);
    expect(await counts(h)).toMatchObject({ failed: 1 });
  });

  test("a manifest that fails leaves its files as they were", async () => {
    const h = hospital(db);
    await h.upload("notes/b/a.txt", FEVER);
    await h.upload("notes/b/manifest.csv", "file,patient_id\na.txt,p1");
    await h.upload("notes/b/manifest.csv", "");
    expect(await h.rows("documents", "patient_id", "where name = 'a.txt'")).toEqual([{ patient_id: "p1" }]);
  });

  test("a note_id that comes again with other text is reported, and with the same text is not", async () => {
    const h = hospital(db);
    await h.upload(
      "notes/b/n.jsonl",
      jsonl(note("n1", COLECTOMY), note("n1", FEVER), note("n2", ASTHMA), note("n2", ASTHMA)),
    );
    expect(await texts(h)).toEqual([FEVER, ASTHMA]);
    expect((await h.operate({ command: "status" })).failures).toMatchObject([
      { name: "n1", path: "n.jsonl#1", error: expect.stringMatching(/other text/) },
    ]);
  });

  test.each([
    ["revision", 10, 9],
    ["updated_at", "2021-06-15 10:00", "2021-06-15 09:00"],
  ])("the newest %s wins, in one file or when an old file is sent later", async (column, newer, older) => {
    const h = hospital(db);
    const [final, draft] = [
      { ...note("n1", FEVER), [column]: newer },
      { ...note("n1", ASTHMA), [column]: older },
    ];
    await h.upload("notes/a/n.jsonl", jsonl(final, draft), at("01"));
    await h.upload("notes/b/n.jsonl", jsonl(draft), at("02"));
    expect(await h.rows("documents", "status, text")).toEqual([{ status: "done", text: FEVER }]);
  });

  test("a row that MIMIC marks as an error takes its note away", async () => {
    const h = hospital(db);
    await h.upload("notes/b/n.jsonl", jsonl(note("n1", FEVER)));
    await h.upload("notes/b/n.jsonl", jsonl({ ...note("n1", FEVER), iserror: 1 }));
    expect(await h.rows("timeline")).toEqual([]);
  });

  test("a time_zone dates its rows, also when a manifest brings it later", async () => {
    const h = hospital(db);
    await h.upload("notes/b/n.jsonl", jsonl({ text: FEVER, created_at: "2021-06-16T02:30:00Z" }));
    const [{ document_id }] = await h.rows("documents");
    await h.upload("notes/b/manifest.csv", "file,time_zone\nn.jsonl,America/New_York");
    expect(await h.rows("documents")).toMatchObject([{ document_id, created_at: "2021-06-15" }]);
  });

  test("an unpacking that is paused goes on where it was", async () => {
    const h = hospital(db);
    h.services.chunkSize = { documents: 2, bytes: 1e6 };
    await h.inbox.put(h.keyOf("notes/b/n.jsonl"), jsonl(...Array(5).fill({ text: ASTHMA })));
    const step = () => intakeObject(h.services, h.inbox, h.keyOf("notes/b/n.jsonl"), { shouldPause: () => true });
    await expect(step()).rejects.toMatchObject({ name: "PausedError" });
    await expect(step()).rejects.toMatchObject({ name: "PausedError" });
    await step();
    expect(h.queue).toHaveLength(3);
    await h.drain();
    expect(await counts(h)).toMatchObject({ documents: 5, done: 5, warned: 5, finishedAt: expect.any(String) });
  });
}
