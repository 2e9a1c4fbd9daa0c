import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shippedNoteModels } from "../../lib/pipeline/registry/loadModel.ts";
import { extractTimeline } from "../../lib/timelines/extractTimeline.ts";

const lines = readFileSync(join(process.env.CORPORA_DIR, "../cases/notes.jsonl"), "utf8").trim().split("\n");
const models = { en: shippedNoteModels("en"), fr: shippedNoteModels("fr") };

test.for(lines.map((line) => JSON.parse(line)))("$note_id", ({ text, language, created_at, times, events = {} }) => {
  const { mentions } = extractTimeline({ text, language, createdAt: created_at }, models[language]);
  const textOf = ({ start, end }) => text.slice(start, end);
  const values = mentions.filter(({ kind }) => kind === "time").map(({ value }) => value);
  if (Array.isArray(times)) expect(values).toEqual(times);
  for (const value of times?.never ?? []) expect(values).not.toContain(value);

  for (const [word, { starts_between, ...columns }] of Object.entries(events)) {
    const event = mentions.find((mention) => mention.kind === "event" && textOf(mention) === word);
    expect(event, word).toBeDefined();
    expect({ ...event, phrase: textOf(event.phrase), doc_time_rel: event.docTimeRel }, word).toMatchObject(columns);
    if (!starts_between) continue;
    expect(event.bestDate, word).toSatisfy(
      (day) => day !== null && starts_between[0] <= day && day <= starts_between[1],
    );
  }
});
