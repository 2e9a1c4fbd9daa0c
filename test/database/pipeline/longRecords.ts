import { beforeAll, expect, test } from "vitest";
import { abandonChunk, extractChunk } from "../../../lib/pipeline/extract/extractChunk.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { dayOf, derivedRows, note } from "./fixtures.ts";

const TOLD = ["She had a heart attack in May 2020.", "She had an NSTEMI on May 3, 2020.", "She takes aspirin."];
const notes = Array.from({ length: 106 }, (_, n) => ({
  ...note(`n${n}`, TOLD[n < 3 ? n : 2 - (n % 2) * 2]),
  created_at: dayOf(n),
}));
const [first, rest] = [notes.slice(0, 6), notes.slice(6)];

export function longRecordTests(db) {
  let ofFirst;
  beforeAll(async () => {
    const h = hospital(db);
    await h.upload("notes/b/first.jsonl", jsonl(...first));
    ofFirst = await derivedRows(h);
  });

  /** Six notes are stored in two chunks, while a hundred more are pending. */
  async function begun() {
    const h = hospital(db);
    await h.send("notes/b/1.jsonl", jsonl(...first.slice(0, 3)));
    await h.send("notes/b/2.jsonl", jsonl(...first.slice(3)));
    await h.send("notes/b/rest.jsonl", jsonl(...rest));
    for (const chunk of h.queue.splice(0, 2)) await extractChunk(h.services, chunk);
    expect(await h.rows("timeline", "distinct document_id")).toHaveLength(6);
    expect(await h.rows("facts")).toEqual([]);
    return h;
  }

  test("is merged once, with its last chunk, into the rows that merging each chunk gives", async () => {
    const [h, stepwise] = [await begun(), hospital(db)];
    await h.drain();
    await stepwise.upload("notes/b/rest.jsonl", jsonl(...rest));
    await stepwise.upload("notes/b/first.jsonl", jsonl(...first));
    expect(await h.rows("facts", "mentions", "order by 1")).toEqual([{ mentions: 52 }, { mentions: 54 }]);
    expect(await derivedRows(h)).toEqual(await derivedRows(stepwise));
  });

  test.each([
    ["fail", (h) => abandonChunk(h.services, h.queue.shift())],
    ["are deleted", (h) => h.remove("notes/b/rest.jsonl")],
  ])("is merged when the notes that it waited for %s", async (_, end) => {
    const h = await begun();
    await end(h);
    expect(await derivedRows(h)).toEqual(ofFirst);
    expect(await h.rows("chronoscope_private.unmerged_patients")).toEqual([]);
  });

  test("is merged when another batch of its notes is finished", async () => {
    const h = await begun();
    await h.send("notes/other/n.jsonl", jsonl(note("other", TOLD[2])));
    await extractChunk(h.services, h.queue.pop());
    expect(await h.rows("facts", "sum(mentions)")).toEqual([{ sum: 7 }]);
  });
}
