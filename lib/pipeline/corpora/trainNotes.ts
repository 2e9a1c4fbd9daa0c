import { readFile, writeFile } from "node:fs/promises";
import { readNoteCorpus } from "../../annotations/readCorpus.ts";
import { UsageError } from "../../errors.ts";
import type { Language } from "../../language/languages.ts";
import { encodeNotesModel, type NotesModel } from "../../timelines/notesModel.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../timelines/relations/settings.ts";
import type { LabelledNote } from "../../timelines/timeline.ts";
import { type TrainingOptions, trainNotesModel } from "../../timelines/trainNotesModel.ts";
import { decodeModel } from "../registry/loadModel.ts";
import { analysersFor } from "../registry/shippedModels.ts";

export interface TrainNotesOptions extends Omit<TrainingOptions, "base"> {
  out: string;
  /** Notes in any other language are left out. */
  language?: Language | undefined;
  /** The path of a model to go on from. */
  base?: string | undefined;
}

/** Writes the model, and returns a line that says what it learned from. */
export async function trainNotes(corpora: string[], options: TrainNotesOptions): Promise<string> {
  const base = options.base === undefined ? undefined : await readBase(options.base, options.language);
  checkSettings({ ...(base?.settings ?? DEFAULT_SETTINGS), ...options.settings });
  const all: LabelledNote[][] = [];
  for (const corpus of corpora) {
    all.push(await readNoteCorpus(corpus));
    if (all.at(-1)!.length === 0) throw new UsageError(`${corpus} holds no note with Anafora, XMI or brat labels.`);
  }
  const language = options.language ?? base?.language ?? onlyLanguage(all.flat());
  const notes = all.flat().filter((note) => note.language === language);
  const events = notes.flatMap(({ labels }) => labels.mentions).filter(({ kind }) => kind === "event").length;
  const links = notes.reduce((sum, { labels }) => sum + labels.links.length, 0);
  if (events === 0) throw new UsageError(`No note in ${language} has a labelled event, so there is nothing to learn.`);

  const { model } = trainNotesModel(notes, analysersFor(language), { ...options, base });
  await writeFile(options.out, encodeNotesModel(model));
  const others = all.flat().length - notes.length;
  const leftOut = others > 0 ? ` Notes in another language, left out: ${others}.` : "";
  return `Wrote ${options.out} (${language}). Notes: ${notes.length}, events: ${events}, links: ${links}.${leftOut}`;
}

async function readBase(path: string, language: Language | undefined): Promise<NotesModel> {
  const bytes = await readFile(path).catch(() => Promise.reject(new UsageError(`There is no model file ${path}.`)));
  const base = decodeModel("notes", bytes, path);
  if (language && language !== base.language)
    throw new UsageError(`${path} is a model for ${base.language}, not ${language}.`);
  return base;
}

function onlyLanguage(notes: LabelledNote[]): Language {
  const languages = [...new Set(notes.map(({ language }) => language))];
  if (languages.length === 1) return languages[0]!;
  throw new UsageError(
    `The notes are in ${languages.join(" and ")}, and a model serves one language: give --language.`,
  );
}

function checkSettings({
  localIterations,
  iterations,
  joint,
  globalFeatures,
  constraints,
  constrainedTraining,
}: Settings): void {
  if (localIterations + iterations === 0)
    throw new UsageError("With no iterations of either kind, nothing is learned.");
  if (!joint && globalFeatures.includes("drtl"))
    throw new UsageError("drtl joins the two tasks, so it cannot be --disjoint.");
  if (constrainedTraining && constraints.length === 0)
    throw new UsageError("--constrained-training needs --constraints.");
}
