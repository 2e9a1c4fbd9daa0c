import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeModelFile, encodeModelFile } from "../../lib/learning/modelFile.ts";
import { decodeModel, shippedModel } from "../../lib/pipeline/registry/loadModel.ts";
import { analysersFor, shippedModelBytes } from "../../lib/pipeline/registry/shippedModels.ts";
import { extractTimeline } from "../../lib/timelines/extractTimeline.ts";
import { decodeNotesModel } from "../../lib/timelines/notesModel.ts";
import { scoreNote, totalScores } from "../../lib/timelines/scoring/scoreNote.ts";
import { parseMarkedNotes } from "../../models/markedNotes.ts";
import released from "./notesScores.json" with { type: "json" };

// Release 3f3ae18 trained these models on short.txt and specialties.txt of models/training/notes, and scored them on
// clinic.txt and hospital.txt.
const modelsOf = (language) => ({
  ...analysersFor(language),
  notes: decodeModel("notes", readFileSync(`test/released/notes-${language}.model`), "released"),
});
const notesOf = (language) =>
  ["clinic", "hospital"].flatMap((name) =>
    parseMarkedNotes(readFileSync(`models/training/notes/${language}/${name}.txt`, "utf8"), language),
  );
const spansOf = ({ labels }) => ({
  mentions: labels.mentions.map(({ kind, start, end }) => ({ kind, start, end })),
  links: [],
});

test.for(["en", "fr"])("a released notes model in %s scores within .02 of what it did", (language) => {
  const [models, notes] = [modelsOf(language), notesOf(language)];
  const scoresWith = (optionsOf) =>
    totalScores(notes.map((note) => scoreNote(note.labels, extractTimeline(note, models, optionsOf(note)))));
  const now = { fromText: scoresWith(() => ({})), given: scoresWith((note) => ({ given: spansOf(note) })) };
  for (const [setting, scores] of Object.entries(released[language])) {
    for (const [measure, f1] of Object.entries(scores)) {
      expect.soft(now[setting][measure].f1, `${measure}, ${setting}`).toBeGreaterThanOrEqual(f1 - 0.02);
    }
  }
});

test("it takes the layers that it lacks from the shipped model, so a denial stays one and a fact has its domain", () => {
  const models = modelsOf("en");
  const { mentions } = extractTimeline({ text: "She takes aspirin and denies fever.", language: "en" }, models);
  expect(mentions.filter(({ domain }) => domain)).toMatchObject([
    { domain: "drug", happened: true },
    { domain: "condition", polarity: "NEG", happened: false },
  ]);
  expect(models.notes.events.polarity).toBe(shippedModel("notes", "en").events.polarity);
  expect(models.notes.events.detection).not.toBe(shippedModel("notes", "en").events.detection);
});

test("a layer from a later release is replaced too, and with nothing to replace it the file is refused by name", () => {
  const { header, sections } = decodeModelFile(shippedModelBytes("notes", "fr"), "shipped");
  const later = encodeModelFile({
    header: { ...header, featureVersions: { ...header.featureVersions, relations: 99 } },
    sections: { ...sections, "links.0": new Uint8Array() },
  });
  expect(decodeModel("notes", later, "later").genres).toBe(shippedModel("notes", "fr").genres);
  expect(() => decodeNotesModel(later, "later.model")).toThrow("later.model was trained with other features");
});

test.for(["en", "fr"])("the shipped model in %s was trained with the shipped language model", (language) => {
  expect(shippedModel("notes", language).languageModel).toBe(analysersFor(language).language.version);
});
