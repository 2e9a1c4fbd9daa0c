import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exported } from "../../support/exported.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { event, labelled, uploadLabelled } from "../../support/labelled.ts";

const note = (note_id, text, patient_id = "007") => ({
  note_id,
  text,
  patient_id,
  created_at: "2024-06-20",
  language: "en",
});

export function exportTests(db, examples) {
  const ofNote = "(select name from documents d where d.document_id = v.document_id)";
  const resultsOf = async (h) => ({
    events: await h.rows(
      "timeline",
      "patient_id, text, start_offset, doc_time_rel, polarity, modality, subject, starts_within, best_date",
      `order by sentence, start_offset, ${ofNote}`,
    ),
    times: await h.rows("times", "text, start_offset, class, value", "order by 1, 2, 3, 4"),
    links: await h.rows("relations", "source_text, type, target_text", "order by 1, 2, 3"),
  });

  test.each(["anafora", "brat"])(
    "%s files can be uploaded again, whatever their notes' names and text",
    async (format) => {
      const h = hospital(db);
      const names = ["../../up", "1.2.840", "manifest", "=A1", "Same", "same", "report.pdf"];
      const text = (index) => `😀 Seen <b>today</b>.\r\n\r\nShe had a fever on March ${index + 1}, 2024. No cough.\r\n`;
      await h.upload(
        "notes/b/n.jsonl",
        jsonl(...names.map((name, index) => note(name, text(index), index ? "007" : "-1"))),
      );
      const predicted = await resultsOf(h);
      expect(predicted.events.length).toBeGreaterThanOrEqual(2 * names.length);

      const { folder, counts } = await exported(h, format);
      expect(counts.notes).toBe(names.length);
      await h.uploadFolder("annotations/back", folder);
      expect(await h.rows("documents", "name, error", "where status <> 'done'")).toEqual([]);
      expect(await h.rows("documents", "name", "where kind = 'notes' and corrected")).toHaveLength(names.length);
      expect(await resultsOf(h)).toEqual(predicted);
      // The labels now stand for their notes, and are not exported a second time as documents.
      expect((await exported(h, format)).counts.notes).toBe(names.length);
    },
  );

  test("a guideline makes the round trip through brat, in a folder apart from the notes", async () => {
    const { folder, files } = await exported(examples, "brat");
    expect(Object.keys(files).filter((path) => !path.startsWith("notes/"))).toEqual(
      ["annotation.conf", "manifest.csv", "postoperative-fever.ann", "postoperative-fever.txt"].map(
        (name) => `guidelines/${name}`,
      ),
    );
    expect(files["notes/manifest.csv"]).toContain("\ndischarge-2.txt,brennan,2022-09-13,en\n");
    const h = hospital(db);
    await h.uploadFolder("annotations/back", join(folder, "guidelines"));
    const advice = (of) => of.rows("recommendations", "text, logic", "order by node_id");
    expect(await advice(h)).toEqual(await advice(examples));
  });

  test("people's labels go out whole, with the links that the views had to drop", async () => {
    const h = hospital(db);
    await uploadLabelled(h, "n", labelled(`${event("Pain")} and ${event("fever")}.`, ["1 BEFORE 2", "2 BEFORE 1"]));
    expect(await h.rows("relations")).toHaveLength(1);
    expect((await exported(h, "brat")).files["n.ann"].match(/\tBEFORE Arg1/g)).toHaveLength(2);
  });

  test("GEM holds each recommendation", async () => {
    const { files } = await exported(examples, "gem");
    expect(Object.keys(files)).toEqual(["postoperative-fever.gem.xml"]);
    const gem = files["postoperative-fever.gem.xml"];
    expect(gem.match(/<Recommendation /g)).toHaveLength((await examples.rows("recommendations")).length);
    expect(gem).toMatch(/<Logic>IF .*allergic to penicillin THEN aztreonam is recommended/);
  });

  test("filters choose the documents", async () => {
    const counts = async (selection) => (await exported(examples, "brat", selection)).counts;
    expect(await counts({ patient: "chen" })).toMatchObject({ notes: 2, guidelines: 0 });
    expect(await counts({ kind: "guidelines", batch: "examples" })).toMatchObject({ notes: 0, guidelines: 1 });
    expect((await exported(examples, "brat", { batch: "another" })).files).toEqual({});
    await expect(exported(examples, "gem", { kind: "notes" })).rejects.toThrow("gem holds guidelines, not notes");
  });

  test("corrections in the folder are never overwritten", async () => {
    const { folder } = await exported(examples, "brat", { patient: "chen" });
    writeFileSync(join(folder, "cardiology.ann"), "corrected");
    await expect(exported(examples, "brat", { patient: "chen" }, folder)).rejects.toThrow("may hold corrections");
    expect(readFileSync(join(folder, "cardiology.ann"), "utf8")).toBe("corrected");
    await expect(exported(examples, "gem", {}, join(folder, "cardiology.ann"))).rejects.toThrow("is not a folder");
  });

  test("more documents than a page holds are each written once", async () => {
    const h = hospital(db);
    await h.upload("notes/b/n.jsonl", jsonl(...Array.from({ length: 105 }, (_, index) => note(`n${index}`, "Fever."))));
    const { files } = await exported(h, "anafora");
    expect(Object.keys(files)).toHaveLength(2 * 105 + 2);
    expect(files["manifest.csv"].trim().split("\n")).toHaveLength(106);
  });
}
