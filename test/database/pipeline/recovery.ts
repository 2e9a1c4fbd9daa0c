import { expect, test } from "vitest";
import { abandonChunk } from "../../../lib/pipeline/extract/extractChunk.ts";
import { abandonObject } from "../../../lib/pipeline/intake/intakeObject.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { COLECTOMY, note, texts } from "./fixtures.ts";

export function recoveryTests(db) {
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
}
