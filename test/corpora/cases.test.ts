import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { testDatabase } from "../support/database.ts";
import { hospital, jsonl } from "../support/hospital.ts";

const cases = ["notes", "facts"]
  .flatMap((name) =>
    readFileSync(join(process.env.CORPORA_DIR, `../cases/${name}.jsonl`), "utf8")
      .trim()
      .split("\n"),
  )
  .map((line) => JSON.parse(line))
  .map((one) => ({ ...one, patient_id: one.note_id }));

const db = await testDatabase();
afterAll(() => db.close());
const h = hospital(db);
const notes = cases.map(({ note_id, patient_id, created_at, language, text }) => ({
  note_id,
  patient_id,
  created_at,
  language,
  text,
}));
await h.upload("notes/cases/cases.jsonl", jsonl(...notes));

test.for(cases)("$note_id", async ({ patient_id, text, times, events = {}, had = {}, ongoing = {} }) => {
  const mentionsIn = (view) =>
    h.rows(
      view,
      "*",
      `where document_id in (select document_id from documents where patient_id = '${patient_id}') order by start_offset`,
    );

  const values = (await mentionsIn("times")).map(({ value }) => value);
  if (Array.isArray(times)) expect.soft(values, text).toEqual(times);
  for (const value of times?.never ?? []) expect.soft(values, text).not.toContain(value);

  const timeline = await mentionsIn("timeline");
  for (const [word, { starts_between, ...columns }] of Object.entries(events)) {
    const row = timeline.find((one) => one.text === word) ?? timeline.find(({ phrase }) => phrase.includes(word));
    if (!row && !starts_between && !Object.values(columns).some(Boolean)) continue;
    expect.soft(row, `${word}: ${text}`).toMatchObject(columns);
    if (!starts_between) continue;
    const [first, last] = starts_between;
    expect.soft(row?.best_date, `${word}: ${text}`).toSatisfy((day) => first <= day && day <= last);
  }

  const factsOf = (term) =>
    h.rows(
      `find_facts('${term}')`,
      "ongoing",
      `where patient_id = '${patient_id}' and happened and domain <> 'measurement'`,
    );
  for (const [term, expected] of Object.entries(had))
    expect.soft((await factsOf(term)).length > 0, `${term}: ${text}`).toBe(expected);
  for (const [term, expected] of Object.entries(ongoing))
    expect.soft(await factsOf(term), text).toMatchObject([{ ongoing: expected }]);
});
