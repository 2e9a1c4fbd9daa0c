// npm run bench:accuracy -- DATA [dev] [folds]. F1 on notes that the models never saw: `dev`, and folds of `train`.
import { printTable } from "../lib/cli/terminal.ts";
import { LANGUAGES, type Language } from "../lib/language/languages.ts";
import { languageModel } from "../lib/pipeline/registry/shippedModels.ts";
import { extractTimeline } from "../lib/timelines/extractTimeline.ts";
import {
  docTimeRelMacroF1,
  type NoteCounts,
  type NoteScores,
  scoreNote,
  totalScores,
} from "../lib/timelines/scoring/scoreNote.ts";
import type { LabelledNote } from "../lib/timelines/timeline.ts";
import { trainNotesModel } from "../lib/timelines/trainNotesModel.ts";
import { readMarkedNotes } from "../models/markedNotes.ts";
import { CORPORA, readNotes } from "../models/rebuildNotes.ts";

const FOLDS = 3;

const ROWS: [string, (given: NoteScores, raw: NoteScores) => number][] = [
  ["CONTAINS, mentions given", (given) => given["links:CONTAINS"].f1],
  ["All links, mentions given", (given) => given.links.f1],
  ["DocTimeRel, mentions given", (given) => given.docTimeRel.f1],
  ["DocTimeRel macro-F1, mentions given", docTimeRelMacroF1],
  ["AFTER, mentions given", (given) => given["docTimeRel:AFTER"].f1],
  ["Event spans", (_, raw) => raw.events.f1],
  ["Time spans", (_, raw) => raw.times.f1],
  ["Share of gold time values right", (_, raw) => raw.timeValues.recall],
  ["Negated events", (_, raw) => raw.negated.f1],
  ["DocTimeRel from raw text", (_, raw) => raw.docTimeRel.f1],
  ["CONTAINS from raw text", (_, raw) => raw["links:CONTAINS"].f1],
  ["All links from raw text", (_, raw) => raw.links.f1],
];

type CorpusNote = LabelledNote & { corpus: string };
type Split = [train: CorpusNote[], test: CorpusNote[]];

const [data, ...parts] = process.argv.slice(2);
if (!data) throw new Error("Give the data folder.");

async function read(language: Language, part: "train" | "dev"): Promise<CorpusNote[]> {
  const corpora = CORPORA.map(async (corpus) =>
    (await readNotes(data!, corpus, language, part)).map((note) => ({ ...note, corpus: `${corpus}-${language}` })),
  );
  return (await Promise.all(corpora)).flat();
}

async function report(title: string, splitsOf: (language: Language) => Promise<Split[]>): Promise<void> {
  const results: { corpus: string; given: NoteCounts; raw: NoteCounts }[] = [];
  for (const language of LANGUAGES) {
    for (const [train, test] of await splitsOf(language)) {
      const { model } = trainNotesModel([...train, ...readMarkedNotes(language)], languageModel(language));
      const models = { language: languageModel(language), notes: model };
      for (const note of test) {
        const given = scoreNote(note.labels, extractTimeline(note, models, { given: note.labels }));
        results.push({ corpus: note.corpus, given, raw: scoreNote(note.labels, extractTimeline(note, models)) });
      }
    }
  }
  const corpora = CORPORA.flatMap((corpus) => LANGUAGES.map((language) => `${corpus}-${language}`));
  const total = (corpus: string, mode: "given" | "raw") =>
    totalScores(results.filter((result) => result.corpus === corpus).map((result) => result[mode]));
  printTable(
    [title, ...corpora],
    ROWS.map(([name, figure]) => [
      name,
      ...corpora.map((corpus) => figure(total(corpus, "given"), total(corpus, "raw")).toFixed(3)),
    ]),
  );
  console.log();
}

if (parts.length === 0 || parts.includes("dev")) {
  await report("dev", async (language) => [[await read(language, "train"), await read(language, "dev")]]);
}
if (parts.length === 0 || parts.includes("folds")) {
  await report(`${FOLDS} folds of train`, async (language) => {
    const notes = await read(language, "train");
    return Array.from({ length: FOLDS }, (_, fold) => [
      notes.filter((_, index) => index % FOLDS !== fold),
      notes.filter((_, index) => index % FOLDS === fold),
    ]);
  });
}
