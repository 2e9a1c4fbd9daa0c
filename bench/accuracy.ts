// npm run bench:accuracy -- DATA [dev] [folds]. F1 on notes that the models never saw: `dev`, and folds of `train`.
import { basename } from "node:path";
import { printTable } from "../lib/cli/terminal.ts";
import { groupBy } from "../lib/collections.ts";
import { LANGUAGES, type Language } from "../lib/language/languages.ts";
import { hashText } from "../lib/learning/hash.ts";
import type { LabelledNote } from "../lib/timelines/timeline.ts";
import { FACTS_CORPORA, readNotes, timelineCorpora } from "../models/noteCorpora.ts";
import { figureRows, resultOf } from "../models/noteFigures.ts";
import { trainLikeShipped } from "../models/rebuildNotes.ts";

const FOLDS = 5;

type CorpusNote = LabelledNote & { corpus: string };
type Split = [train: CorpusNote[], test: CorpusNote[]];

const [data, ...parts] = process.argv.slice(2);
if (!data) throw new Error("Give the data folder.");

async function read(language: Language, part: "train" | "dev"): Promise<CorpusNote[]> {
  const corpora = [...timelineCorpora(language), FACTS_CORPORA[language]].map(async (corpus) =>
    (await readNotes(data!, corpus, part)).map((note) => ({ ...note, corpus: basename(corpus) })),
  );
  return (await Promise.all(corpora)).flat();
}

async function report(title: string, splitsOf: (language: Language) => Promise<Split[]>): Promise<void> {
  const results = [];
  for (const language of LANGUAGES) {
    for (const [train, test] of await splitsOf(language)) {
      const models = trainLikeShipped(train, language);
      results.push(...test.map((note) => ({ corpus: note.corpus, ...resultOf(note, models) })));
    }
  }
  const corpora = groupBy(results, ({ corpus }) => corpus);
  printTable([title, ...corpora.keys()], figureRows([...corpora.values()]));
  console.log();
}

if (parts.length === 0 || parts.includes("dev")) {
  await report("dev", async (language) => [[await read(language, "train"), await read(language, "dev")]]);
}
if (parts.includes("folds")) {
  // A patient's notes repeat each other, so they stay together.
  const foldOf = ({ patientId, name }: LabelledNote) => (hashText(patientId ?? name) >>> 0) % FOLDS;
  await report(`${FOLDS} folds of train`, async (language) => {
    const notes = await read(language, "train");
    return Array.from({ length: FOLDS }, (_, fold) => [
      notes.filter((note) => foldOf(note) !== fold),
      notes.filter((note) => foldOf(note) === fold),
    ]);
  });
}
