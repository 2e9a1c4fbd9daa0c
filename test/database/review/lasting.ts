import { expect, test } from "vitest";
import { query } from "../../support/database.ts";
import { jsonl } from "../../support/hospital.ts";
import { desk, NOTES } from "./desk.ts";

const APRIL = { note_id: "p 2023-04-01", patient_id: "p", language: "en", created_at: "2023-04-01" };

export function lastingTests(db) {
  async function reviewed() {
    const d = await desk(db);
    await d.review("heart attack", "corrected", { concept: "stroke", date: "2020" });
    await d.review("chest pain", "rejected");
    await d.add("zorbles", { concept: "gout" });
    return d;
  }

  test("reprocessing and sending the note again give the rows that the verdicts gave", async () => {
    const d = await reviewed();
    const before = await d.everything();
    await d.h.operate({ command: "reprocess", all: true });
    expect(await d.everything()).toEqual(before);
    await d.h.upload("notes/later/n.jsonl", jsonl({ ...APRIL, text: NOTES["2023-04-01"] }));
    expect(await d.h.rows("documents", "batch", "where created_at = '2023-04-01'")).toEqual([{ batch: "later" }]);
    expect(await d.everything()).toEqual(before);
    while (await d.undo());
    expect(await d.facts("chest pain")).toHaveLength(1);
  });

  test("they hold where a later reading has another head, or no event", async () => {
    const text = "He had a heart attack. He has chest pain. He has asthma.";
    const d = await desk(db, { "2023-04-01": text });
    await d.review("heart attack", "corrected", { status: "suspected" });
    await d.review("chest pain", "rejected");
    await d.review("asthma", "confirmed");
    await d.h.send("annotations/l/n.txt", text);
    await d.h.upload("annotations/l/n.ann", "T1\tEVENT 9 14\theart\nT2\tEVENT 30 35\tchest\n");
    expect(await d.h.rows("timeline", "phrase, modality, corrected", "order by start_offset")).toEqual([
      { phrase: "heart attack", modality: "HEDGED", corrected: true },
      { phrase: "asthma", modality: "ACTUAL", corrected: true },
    ]);
  });

  test("a date given by hand goes when the note turns out to be older than it", async () => {
    const d = await reviewed();
    await d.h.upload(
      "notes/later/n.jsonl",
      jsonl({ ...APRIL, created_at: "2019-04-01", revision: 2, text: NOTES["2023-04-01"] }),
    );
    expect(await d.facts("stroke")).toMatchObject([{ best_date: null, starts_within: "(,2019-04-02)" }]);
  });

  test("they are not applied to another text", async () => {
    const d = await reviewed();
    await d.h.upload("notes/later/n.jsonl", jsonl({ ...APRIL, text: "She had a heart attack." }));
    expect(await d.facts("MI")).toMatchObject([{ reviewed: false }]);
    expect(await d.h.rows("reviews", "distinct in_force")).toEqual([{ in_force: false }]);
  });

  test("they come back with a note that an extract left out, unless its batch was erased meanwhile", async () => {
    const d = await reviewed();
    const send = (row) => d.h.upload(`notes/b/${APRIL.note_id}.jsonl`, jsonl({ ...APRIL, ...row }));
    const other = { note_id: "other", text: "She is well." };
    await send(other);
    expect(await d.h.rows("reviews")).toEqual([]);
    await send({ text: NOTES["2023-04-01"] });
    expect(await d.facts("gout")).toHaveLength(1);
    await send(other);
    await d.h.operate({ command: "delete", batch: "b" });
    expect(await d.h.rows("chronoscope_private.reviews")).toEqual([]);
  });

  test.each([{ patient: "p" }, { batch: "b" }])("erasing %o leaves nothing of them", async (what) => {
    const d = await reviewed();
    await d.undo();
    await d.h.operate({ command: "delete", ...what });
    for (const table of ["reviews", "predictions", "concepts", "concept_terms", "phrase_terms", "facts"]) {
      expect(await query(db, `table chronoscope_private.${table}`)).not.toContainEqual(
        expect.objectContaining({ institution: d.h.institution }),
      );
    }
  });
}
