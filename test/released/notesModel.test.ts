import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeModel } from "../../lib/pipeline/registry/loadModel.ts";
import { analysersFor } from "../../lib/pipeline/registry/shippedModels.ts";
import { extractTimeline } from "../../lib/timelines/extractTimeline.ts";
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
