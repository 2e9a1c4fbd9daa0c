import { expect, test } from "vitest";
import { hospital, jsonl } from "../../support/hospital.ts";
import { at, COLECTOMY, FEVER, note, tablesHolding, texts } from "./fixtures.ts";

export function erasingTests(db) {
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

  test("a file dated 1970 is not taken for one from before an erasure", async () => {
    const h = hospital(db);
    await h.upload("notes/b/n.txt", "She has a fever.", { modifiedAt: new Date(0) });
    expect(await h.rows("documents", "status")).toEqual([{ status: "done" }]);
  });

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

  test.each([
    ["12345.0", "12345"],
    ["12345", "12345.0"],
  ])("the patient %s is erased as %s, and stays out", async (written, patient) => {
    const h = hospital(db);
    await h.upload("notes/a/n.jsonl", jsonl(note("n1", COLECTOMY, written)));
    expect(await h.operate({ command: "delete", patient })).toMatchObject({ erased: 1 });
    await h.upload("notes/b/n.jsonl", jsonl(note("n1", COLECTOMY, written)));
    expect(await texts(h)).toEqual([]);
  });

  test("refuses a name that several documents have, and touches no other institution", async () => {
    const [h, other] = [hospital(db), hospital(db)];
    for (const each of [h, other]) for (const batch of "ab") await each.upload(`notes/${batch}/a.txt`, FEVER);
    await expect(h.operate({ command: "delete", document: "a.txt" })).rejects.toThrow("Several documents");
    await h.operate({ command: "delete", document: "a.txt", batch: "a" });
    expect(await h.rows("documents", "batch")).toEqual([{ batch: "b" }]);
    expect(await texts(other)).toHaveLength(2);
  });
}
