import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeAnafora } from "../../lib/annotations/anafora.ts";
import { decodeNotesModel } from "../../lib/timelines/notesModel.ts";
import { PAPER_SETTINGS } from "../../lib/timelines/relations/settings.ts";
import { readMarkedNotes } from "../../models/markedNotes.ts";
import { workspace } from "../support/cli.ts";

const { folder, run, write } = workspace();

function writeCorpus(corpus, language, count) {
  const notes = readMarkedNotes(language).slice(0, count);
  const rows = notes.map(({ name, createdAt }) => `${name}/${name},${createdAt},${language}\n`);
  write({ [`${corpus}/manifest.csv`]: `file,created_at,language\n${rows.join("")}` });
  for (const { name, text, labels } of notes) {
    const path = `${corpus}/${name}/${name}`;
    write({ [path]: text, [`${path}.Temporal-Relation.gold.completed.xml`]: writeAnafora(name, labels) });
  }
}
writeCorpus("english", "en", 6);
writeCorpus("fewer", "en", 5);
writeCorpus("french", "fr", 1);

test("a trained model predicts its corpus, and evaluate scores that", async () => {
  expect(await run("train", "english", "--out", "own.model")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Notes: 6"),
  });
  expect(
    (await run("predict", "english", "--given", "--model", "own.model", "--workers", "1", "--out", "out")).status,
  ).toBe(0);
  const figures = JSON.parse((await run("evaluate", "english", "out", "--format", "json")).stdout);
  expect([figures.notes, figures.events.f1]).toEqual([6, 1]);
  expect(figures.docTimeRel.f1).toBeGreaterThan(0.9);
  expect(figures["links:CONTAINS"].f1).toBeGreaterThan(0.7);
});

test("a note with no prediction counts as missed, with a warning", async () => {
  const { stdout, stderr } = await run("evaluate", "english", "fewer");
  expect(stderr).toContain("1 note with no prediction");
  expect(stdout).toMatch(/^events .* 1\.000 +0\.\d+ +0\.\d+$/m);
});

test("options change the paper's preset, and the model keeps them", async () => {
  await run(
    "train",
    "english",
    "--paper",
    "--iterations",
    "2",
    "--disjoint",
    "--constraints",
    "cbb,Ctrans",
    "--out",
    "paper.model",
  );
  const { settings } = decodeNotesModel(readFileSync(join(folder, "paper.model")), "paper.model");
  expect(settings).toEqual({ ...PAPER_SETTINGS, iterations: 2, joint: false, constraints: ["Ctrans", "CBB"] });
});

test.for([
  [["train", "english", "french", "--out", "x.model"], "give --language"],
  [["train", "english", "--out", "nowhere/x.model"], "no folder nowhere"],
  [["train", "english", "--constraints", "CXX", "--out", "x.model"], "some of Ctrans"],
  [["evaluate", "english", "french"], "No note in french has the name"],
])("%j is refused", async ([args, message]) => {
  expect(await run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
