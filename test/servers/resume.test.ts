import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { workspace } from "../support/cli.ts";
import { serverDatabase } from "../support/database.ts";
import { jsonl } from "../support/hospital.ts";

const NOTES = 2000;
const notes = Array.from({ length: NOTES }, (_, n) => ({
  note_id: `n${n}`,
  patient_id: `p${n % 100}`,
  created_at: "2021-06-15",
  text: `She had a colonoscopy in ${2000 + Math.floor(n / 100)}.`,
}));

describe.each(["embedded", "server"])("ingest on the %s database", (database) => {
  const { folder, env, run, sql, start, write } = workspace();
  let server;
  beforeAll(async () => {
    if (database === "server") server = await serverDatabase();
    env.DATABASE_URL = server?.url ?? "";
  });
  afterAll(() => server?.drop());

  function workFiles() {
    const work = join(folder, ".chronoscope/work");
    return readdirSync(work, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.endsWith(".part"))
      .map((entry) => entry.name);
  }

  test("resumes after kill -9, and loses and repeats nothing", async () => {
    write({ "notes.jsonl": jsonl(...notes) });
    const child = start("ingest", "notes.jsonl");
    // A work file that has come and gone is a chunk that was stored.
    const seen = new Set();
    await vi.waitFor(
      () => {
        const now = workFiles();
        for (const name of now) seen.add(name);
        expect(seen.size).toBeGreaterThan(now.length);
      },
      { timeout: 200_000, interval: 10 },
    );
    child.kill("SIGKILL");
    await once(child, "exit");
    const [{ done }] = await sql("select done from batches");
    expect(done).toBeGreaterThan(0);
    expect(done).toBeLessThan(NOTES);

    expect((await run("ingest", "notes.jsonl")).status).toBe(0);
    expect(
      await sql(`select done, pending, (select count(*) from timeline where text = 'colonoscopy') as events,
        (select count(*) from patient_timeline where phrase = 'colonoscopy') as occurrences from batches`),
    ).toEqual([{ done: NOTES, pending: 0, events: NOTES, occurrences: NOTES }]);
    expect(workFiles()).toEqual([]);
  });
});
