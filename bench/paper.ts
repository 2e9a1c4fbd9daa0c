// npm run bench:paper -- TRAIN TEST. Table 5 of Leeuwenberg and Moens (2017) on any corpus, with mentions given.
import { readNoteCorpus } from "../lib/annotations/readCorpus.ts";
import { printTable } from "../lib/cli/terminal.ts";
import { scoresOf } from "../lib/learning/scores.ts";
import { analysersFor } from "../lib/pipeline/registry/shippedModels.ts";
import { analyseNote } from "../lib/timelines/analyseNote.ts";
import { findCycles } from "../lib/timelines/decoding/cycles.ts";
import { decode } from "../lib/timelines/decoding/decode.ts";
import { CONSTRAINTS } from "../lib/timelines/decoding/labelConstraints.ts";
import { findMentions } from "../lib/timelines/findMentions.ts";
import type { NotesModel } from "../lib/timelines/notesModel.ts";
import { noteFeatures } from "../lib/timelines/relations/noteFeatures.ts";
import { noteProblem } from "../lib/timelines/relations/noteProblem.ts";
import { relationsOf } from "../lib/timelines/relations/predictRelations.ts";
import { DEFAULT_SETTINGS, PAPER_SETTINGS, type Settings } from "../lib/timelines/relations/settings.ts";
import { type Measure, scoreNote, totalScores } from "../lib/timelines/scoring/scoreNote.ts";
import type { LabelledNote } from "../lib/timelines/timeline.ts";
import { trainNotesModel } from "../lib/timelines/trainNotesModel.ts";
import { pairedTTest } from "./paper/pairedTTest.ts";

const SYSTEMS: [name: string, changes: Partial<Settings>, cycleCuts?: true][] = [
  ["SP", {}],
  ["Local perceptron", { iterations: 0 }],
  ["SP random", { negatives: "random" }],
  ["SP disjoint", { joint: false }],
  ["SP cc + C*", { constraints: CONSTRAINTS, constrainedTraining: true }],
  ["SP uc + C*", { constraints: CONSTRAINTS }],
  ["SP + sdr", { globalFeatures: ["bigrams", "trigrams"] }],
  ["SP + drtl", { globalFeatures: ["drtl"] }],
  ["SP uc + C* + cuts", { constraints: CONSTRAINTS }, true],
  ["Default settings", DEFAULT_SETTINGS, true],
];
const TASKS: Record<"docTimeRel" | "links", string[]> = {
  docTimeRel: ["BEFORE", "AFTER", "OVERLAP", "BEFORE/OVERLAP"],
  links: ["CONTAINS", "BEFORE", "OVERLAP", "BEGINS-ON", "ENDS-ON"],
};

const [trainFolder, testFolder] = process.argv.slice(2);
if (!trainFolder || !testFolder) throw new Error("Give a folder of notes to train on, and one to test on.");
const [train, test] = [await readNoteCorpus(trainFolder), await readNoteCorpus(testFolder)];
const analysers = analysersFor(train[0]!.language);

const results = SYSTEMS.map(([name, changes, cycleCuts = false]) => {
  console.error(`Training ${name}`);
  const { model } = trainNotesModel(train, analysers, { settings: { ...PAPER_SETTINGS, ...changes } });
  return { name, notes: test.map((note) => scored(note, model, cycleCuts)) };
});

for (const task of ["docTimeRel", "links"] as const) {
  const measures = [...TASKS[task].map((label) => `${task}:${label}` as Measure), task];
  const rows = results.map(({ name, notes }) => {
    const totals = totalScores(notes.map(({ counts }) => counts));
    const gains = notes.map(
      ({ counts }, note) => scoresOf(counts[task]).f1 - scoresOf(results[0]!.notes[note]!.counts[task]).f1,
    );
    const checks =
      task === "links"
        ? [notes.filter((note) => note.impossible).length, notes.filter((note) => !note.optimal).length]
        : [];
    return [
      name,
      ...measures.map((measure) => totals[measure].f1.toFixed(3)),
      pairedTTest(gains).toFixed(4),
      ...checks,
    ];
  });
  printTable(
    [`F1, ${task}`, ...TASKS[task], "all", "P against SP", ...(task === "links" ? ["impossible", "not optimal"] : [])],
    rows,
  );
  console.log();
}
console.log(`${test.length} notes. P is from a paired t-test on the F1 of each note.`);

function scored(note: LabelledNote, { settings, events, genres, clusters }: NotesModel, cycleCuts: boolean) {
  const { mentions } = note.labels;
  const found = findMentions(note, analyseNote(note, analysers, settings, mentions), events, mentions);
  const features = noteFeatures(found, { clusters, settings });
  const problem = noteProblem(features, { genres, settings });
  const decoded = decode(problem, { constraints: settings.constraints, cycleCuts });
  const { docTimeRels, links, optimal } = relationsOf(problem, decoded);
  const predicted = {
    mentions: mentions.map((mention, index) => ({ ...mention, docTimeRel: docTimeRels.get(index) })),
    links,
  };
  const impossible = findCycles({ ...problem, known: [] }, decoded.labelling).length > 0;
  return { counts: scoreNote(note.labels, predicted), impossible, optimal };
}
