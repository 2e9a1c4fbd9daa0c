import { expect, test } from "vitest";
import { hospital, jsonl } from "../../support/hospital.ts";
import { at, FEVER, note, tablesHolding } from "./fixtures.ts";

export function labelTests(db) {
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
}
