import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { uploadNotes } from "../database/criteria/fixtures.ts";
import { testDatabase } from "../support/database.ts";
import { hospital } from "../support/hospital.ts";

const lines = readFileSync(join(process.env.CORPORA_DIR, "../cases/guidelines.jsonl"), "utf8").trim().split("\n");
const db = await testDatabase();
afterAll(() => db.close());

test.for(lines.map((line) => JSON.parse(line)))("$kind", async ({ guideline, language, patients }) => {
  const h = hospital(db);
  await h.upload("guidelines/cases/guideline.md", guideline, { metadata: { language } });
  await uploadNotes(h, Object.fromEntries(patients.map(({ text }, at) => [at, text])), language);
  for (const [at, { text, applies }] of patients.entries()) {
    const rows = await h.rows(`recommendations_for('${at}')`, "concat_ws(' ', lead_in, text) as advice, applies");
    for (const [words, expected] of Object.entries(applies)) {
      const answers = new Set(rows.filter(({ advice }) => advice.includes(words)).map((row) => row.applies));
      expect([...answers], `${words}: ${text}`).toEqual(expected === null ? [] : [expected]);
    }
  }
});
