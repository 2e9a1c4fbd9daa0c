import { gzipSync, strToU8 } from "fflate";
import { expect, test } from "vitest";
import { extractChunk } from "../../../lib/pipeline/extract/extractChunk.ts";
import { extractJobs } from "../../../lib/pipeline/extract/extractJobs.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { COLECTOMY, FEVER, texts } from "./fixtures.ts";

export function manifestTests(db) {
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
}
