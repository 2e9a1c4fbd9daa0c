import { createHash } from "node:crypto";
import { toSnakeCase } from "drizzle-orm/casing";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { extractGuideline, extractTimeline } from "../../../lib/index.ts";
import { extractJobs } from "../../../lib/pipeline/extract/extractJobs.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { COLECTOMY, FEVER, note, texts } from "./fixtures.ts";

export function noteTests(db) {
  describe("a note", () => {
    test("in a file of over a megabyte is kept whole, and read again from what was kept", async () => {
      const h = hospital(db);
      const page = `<p>${FEVER}</p><!-- ${"é".repeat(600_000)} -->`;
      await h.upload("notes/b/large.html", page);
      await h.operate({ command: "reprocess", all: true });

      const kept = "select md5(content) as digest from chronoscope_private.entries where entry_id = v.document_id";
      expect(await h.rows("documents", `text, (${kept}) as digest`)).toEqual([
        { text: expect.stringContaining(FEVER), digest: createHash("md5").update(page).digest("hex") },
      ]);
    });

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
      ["talk.mp3", "x", /not supported/],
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

  test("the library gives the views' columns, but for those about the upload and its review", async () => {
    const text = "If the patient has a fever, obtain blood cultures.";
    const { events, times, links } = await extractTimeline({ text: COLECTOMY });
    const { recommendations, nodes, edges } = await extractGuideline({ text });
    const views = {
      timeline: events,
      times,
      relations: links,
      recommendations,
      scope_nodes: nodes,
      scope_edges: edges,
    };
    for (const [view, [row]] of Object.entries(views)) {
      const { columns } = await db.readOnly((run) => run(`select * from ${view} limit 0`));
      const wanted = columns.filter((name) => !/^(institution|patient_id|corrected|reviewed|verdict)$/.test(name));
      expect(Object.keys(row).map(toSnakeCase)).toEqual(expect.arrayContaining(wanted));
    }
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
}
