import { basename } from "node:path";
import type { Language } from "../lib/language/languages.ts";
import { prunedWeights } from "../lib/learning/perceptron.ts";
import type { Weights } from "../lib/learning/weights.ts";
import { shippedModel } from "../lib/pipeline/registry/loadModel.ts";
import { analysersFor } from "../lib/pipeline/registry/shippedModels.ts";
import { byLayer } from "../lib/timelines/events/eventModel.ts";
import { encodeNotesModel, type NoteModels, type NotesModel } from "../lib/timelines/notesModel.ts";
import type { LabelledNote } from "../lib/timelines/timeline.ts";
import { trainNotesModel } from "../lib/timelines/trainNotesModel.ts";
import { readMarkedNotes } from "./markedNotes.ts";
import { FACTS_CORPORA, readNotes, timelineCorpora } from "./noteCorpora.ts";
import { figureRows, resultOf } from "./noteFigures.ts";

/** Trains as the shipped models are trained: on these notes and on the project's own. */
export function trainLikeShipped(notes: LabelledNote[], language: Language): NoteModels {
  const analysers = analysersFor(language);
  // English has most of the labelled dates, and much of what they teach holds in any language.
  const dates = language === "en" ? undefined : shippedModel("notes", "en").dates;
  const { model } = trainNotesModel([...notes, ...readMarkedNotes(language)], analysers, { dates });
  return { ...analysers, notes: compacted(model) };
}

/** Every run and every function loads a shipped model, and its smallest weights are most of the file but none of its accuracy. */
const MOST_BYTES = 3_500_000;

function compacted(model: NotesModel, negligible = 2): NotesModel {
  const pruned = (weights: Weights) => prunedWeights(weights, negligible);
  const events = byLayer((layer) => ({ ...model.events[layer], weights: pruned(model.events[layer].weights) }));
  const genres = model.genres.map(({ docTimes, links }) => ({ docTimes: pruned(docTimes), links: pruned(links) }));
  const smaller = { ...model, events, genres };
  return encodeNotesModel(smaller).length <= MOST_BYTES ? smaller : compacted(smaller, negligible + 1);
}

/** The bytes of models/notes-LANGUAGE.model, from the data folder. Its header says how it does on notes it never saw. */
export async function rebuildNotesModel(data: string, language: Language): Promise<Uint8Array> {
  const facts = FACTS_CORPORA[language];
  const parts = timelineCorpora(language).flatMap((corpus) => [
    readNotes(data, corpus, "train"),
    readNotes(data, corpus, "dev"),
  ]);
  const models = trainLikeShipped((await Promise.all([...parts, readNotes(data, facts, "train")])).flat(), language);
  const dev = await readNotes(data, facts, "dev");
  const figures = {
    caption: `F1 on ${dev.length} model-labelled notes that this model never saw.`,
    headings: ["Measure", basename(facts)],
    rows: figureRows([dev.map((note) => resultOf(note, models))]),
  };
  return encodeNotesModel({ ...models.notes, figures });
}
