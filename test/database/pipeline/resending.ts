import { describe, expect, test } from "vitest";
import { extractChunk } from "../../../lib/pipeline/extract/extractChunk.ts";
import { extractJobs } from "../../../lib/pipeline/extract/extractJobs.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { at, COLECTOMY, FEVER, note, tablesHolding, texts } from "./fixtures.ts";

/** Everything that analysts see, less the ids, which depend on the institution. */
async function contents(h) {
  return {
    documents: await h.rows("documents", "name, patient_id, created_at, status, error, text", "order by name, status"),
    timeline: await h.rows("timeline", "patient_id, phrase, sentence, best_date, starts_within", "order by 1, 2, 3"),
    occurrences: await h.rows("patient_timeline", "patient_id, phrase, best_date, starts_within", "order by 1, 2, 3"),
  };
}

export function resendingTests(db) {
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
}
