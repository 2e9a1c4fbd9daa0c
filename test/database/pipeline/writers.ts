import { expect, test, vi } from "vitest";
import { extractChunk } from "../../../lib/pipeline/extract/extractChunk.ts";
import { lockKeys } from "../../../lib/store/db/locks.ts";
import { withWriter } from "../../../lib/store/db/writer.ts";
import { query } from "../../support/database.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { at, COLECTOMY, dayOf, derivedRows, FEVER, note, tablesHolding, texts } from "./fixtures.ts";

const FINDINGS = ["a heart attack", "an NSTEMI", "pain", "chest pain", "asthma", "gout", "pneumonia"];

const visit = (number, finding, patient = number % 5) => ({
  ...note(`n${number}`, `She had ${FINDINGS[finding % FINDINGS.length]} in May 2020.`, `p${patient}`),
  created_at: dayOf(number),
});

export function writerTests(db) {
  test("give the rows of one, though they share patients, notes and phrases, and each chunk comes twice", async () => {
    const numbers = [...Array(24).keys()];
    const files = [
      [numbers.map((n) => visit(n, n)), numbers.toReversed().map((n) => visit(n, n + 1))],
      // These leave some phrases and concepts unused, while others come back into use.
      [numbers.map((n) => visit(n, n % 3)), numbers.map((n) => visit(n + 24, 2 + (n % 3), n % 7))],
    ];
    async function load(drain) {
      const h = hospital(db);
      h.services.chunkSize = { documents: 3, bytes: Infinity };
      for (const [round, pair] of files.entries()) {
        for (const [place, rows] of pair.entries()) {
          await h.send(`notes/b/${round}${place}.jsonl`, jsonl(...rows), at(`${round + 1}${place}`));
        }
        await drain(h);
      }
      return [await h.rows("documents", "name, status, text", "order by 1"), await derivedRows(h)];
    }
    const atOnce = await load(async (h) => {
      const chunks = () => h.queue.splice(0).flatMap((chunk) => [chunk, chunk]);
      while (h.queue.length > 0) await Promise.all(chunks().map((chunk) => extractChunk(h.services, chunk)));
    });
    expect(atOnce[0]).toHaveLength(48);
    expect(atOnce).toEqual(await load((h) => h.drain()));
  });

  // The embedded database has one session.
  test.skipIf(db.pglite)("wait only for their own patient, and an erasure waits for them all", async () => {
    const h = hospital(db);
    await h.send("notes/b/1.jsonl", jsonl(note("n1", COLECTOMY, "held")));
    await h.send("notes/b/2.jsonl", jsonl(note("n2", FEVER, "free")));
    const [held, free] = h.queue.splice(0);
    const waiters = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    const untilWaiting = (count) => vi.waitUntil(async () => (await query(db, waiters)).length === count, 60_000);

    const later = [];
    await withWriter(
      db,
      h.institution,
      async (writer) => {
        await lockKeys(writer, "patients", ["held"]);
        later.push(extractChunk(h.services, held));
        await untilWaiting(1);
        await extractChunk(h.services, free);
        expect(await texts(h)).toEqual([FEVER]);
        later.push(h.operate({ command: "delete", patient: "held" }));
        await untilWaiting(2);
      },
      { shared: true },
    );
    expect(await Promise.all(later)).toMatchObject([{ done: 1 }, { erased: 1 }]);
    expect(await tablesHolding(h, "colectom")).toEqual([]);
  });

  test.skipIf(db.pglite)("run again alone rather than take locks out of order", async () => {
    const shared = [];
    async function write(writer) {
      shared.push(writer.sharing !== undefined);
      await lockKeys(writer, "patients", ["p"]);
      await lockKeys(writer, "notes", ["n"]);
    }
    await withWriter(db, "any", write, { shared: true });
    expect(shared).toEqual([true, false]);
  });
}
