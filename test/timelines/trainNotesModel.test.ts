import { expect, test } from "vitest";
import { analysersFor } from "../../lib/pipeline/registry/shippedModels.ts";
import { CONSTRAINTS } from "../../lib/timelines/decoding/labelConstraints.ts";
import { extractTimeline } from "../../lib/timelines/extractTimeline.ts";
import { decodeNotesModel, encodeNotesModel } from "../../lib/timelines/notesModel.ts";
import { PAPER_SETTINGS } from "../../lib/timelines/relations/settings.ts";
import { scoreNote, totalScores } from "../../lib/timelines/scoring/scoreNote.ts";
import { trainNotesModel } from "../../lib/timelines/trainNotesModel.ts";
import { parseMarkedNotes } from "../../models/markedNotes.ts";

const analysers = analysersFor("en");
const notes = parseMarkedNotes(
  `=== one 2021-06-15
In 2015{dat1} she had a colonoscopy{B2 in1 bf3} which showed a polyp{B in2}. Surgery{B3} followed. She has asthma{C}.
=== two 2021-06-15
The x-ray{O1} shows a fracture{O in1} and no effusion{O- in1}. We will repeat the scan{A in2} [next week]{dat2}.
=== three 2021-06-15
He had nausea{B ov1} with vomiting{B1} and then a seizure{B in2} on [May 3]{dat2}. He takes aspirin{C}. Start physiotherapy{A}.`,
  "en",
);
const train = (options, from = notes) => trainNotesModel(from, analysers, options).model;
const bytesOf = (model) => Buffer.from(encodeNotesModel(model)).toString("base64");
const scoresOf = (model, given) =>
  totalScores(
    notes.map((note) =>
      scoreNote(
        note.labels,
        extractTimeline(note, { ...analysers, notes: model }, given ? { given: note.labels } : {}),
      ),
    ),
  );

const paper = (changes) => ({ ...PAPER_SETTINGS, localIterations: 0, iterations: 60, ...changes });

test.for([
  ["the defaults", { linkBias: 0, localIterations: 12 }],
  ["the paper's local baseline", paper({ localIterations: 30, iterations: 0 })],
  ["Algorithm 1 alone", paper()],
  ["random negatives", paper({ negatives: "random" })],
  ["disjoint learning", paper({ joint: false })],
  ["constraints in training", paper({ constraints: CONSTRAINTS, constrainedTraining: true })],
  [
    "both global features",
    paper({ globalFeatures: ["bigrams", "trigrams", "drtl"], negatives: "all", iterations: 25 }),
  ],
])("%s: learns a tiny corpus, and predicts the same once saved and loaded", ([, settings]) => {
  const model = train({ settings });
  const scores = scoresOf(model, true);
  expect(scores.docTimeRel.f1).toBe(1);
  expect(scores.links.f1).toBeGreaterThan(0.8);
  const loaded = decodeNotesModel(encodeNotesModel(model), "saved");
  for (const note of notes) {
    expect(extractTimeline(note, { ...analysers, notes: loaded })).toEqual(
      extractTimeline(note, { ...analysers, notes: model }),
    );
  }
});

test("the seed alone decides the bytes", () => {
  expect(bytesOf(train())).toBe(bytesOf(train()));
  expect(bytesOf(train({ settings: { seed: 2 } }))).not.toBe(bytesOf(train()));
});

test("a run that pauses after every pass gives the bytes of an unbroken one", () => {
  const options = { base: train({}, notes.slice(0, 1)), settings: { runs: 2, negatives: "loss-augmented" } };
  let outcome = {};
  let calls = 0;
  for (; !outcome.model; calls++) {
    outcome = trainNotesModel(notes, analysers, {
      ...options,
      checkpoint: outcome.checkpoint,
      shouldPause: () => true,
    });
  }
  expect(calls).toBeGreaterThan(10);
  expect(bytesOf(outcome.model)).toBe(bytesOf(train(options)));
});

test("layers that the notes do not label stay as they are in the base", () => {
  const base = train();
  const unlinked = notes.map((note) => ({ ...note, labels: { ...note.labels, links: [] } }));
  const spansOnly = unlinked.map((note) => ({
    ...note,
    labels: { links: [], mentions: note.labels.mentions.map(({ kind, start, end }) => ({ kind, start, end })) },
  }));
  const withLayers = (model, layers) =>
    bytesOf({ ...base, genres: base.genres.map((genre, i) => ({ ...genre, [layers]: model.genres[i][layers] })) });
  const allAfter = structuredClone(unlinked);
  for (const mention of allAfter.flatMap(({ labels }) => labels.mentions)) mention.docTimeRel = "AFTER";

  const [fromSpans, fromDocTimes] = [train({ base }, spansOnly), train({ base }, allAfter)];
  expect([withLayers(fromSpans, "docTimes"), withLayers(fromSpans, "links")]).toEqual([bytesOf(base), bytesOf(base)]);
  expect(withLayers(fromDocTimes, "links")).toBe(bytesOf(base));
  expect(scoresOf(fromDocTimes, true)["docTimeRel:AFTER"].predicted).toBeGreaterThan(10);
});

test("a model that never saw a link predicts none", () => {
  const unlinked = notes.map((note) => ({ ...note, labels: { ...note.labels, links: [] } }));
  expect(scoresOf(train({}, unlinked), false).links.predicted).toBe(0);
});

test("labels that hold a cycle can be learned from", () => {
  const cyclic = parseMarkedNotes("=== cycle 2021-06-15\nFever{B1 bf2}, cough{B2 bf3} and rash{A3 bf1}.", "en");
  const model = train({ settings: paper({ constraints: CONSTRAINTS, constrainedTraining: true, iterations: 4 }) }, [
    ...notes,
    ...cyclic,
  ]);
  expect(extractTimeline(cyclic[0], { ...analysers, notes: model }, { given: cyclic[0].labels }).optimal).toBe(true);
});
