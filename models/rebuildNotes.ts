import { join } from "node:path";
import { readNoteCorpus } from "../lib/annotations/readCorpus.ts";
import type { Language } from "../lib/language/languages.ts";
import { languageModel } from "../lib/pipeline/registry/shippedModels.ts";
import { encodeNotesModel } from "../lib/timelines/notesModel.ts";
import type { LabelledNote } from "../lib/timelines/timeline.ts";
import { trainNotesModel } from "../lib/timelines/trainNotesModel.ts";
import { readMarkedNotes } from "./markedNotes.ts";

export const CORPORA = ["e3c", "clinic"] as const;

export function readNotes(
  data: string,
  corpus: string,
  language: Language,
  part: "train" | "dev",
): Promise<LabelledNote[]> {
  return readNoteCorpus(join(data, "notes", `${corpus}-${language}`, part));
}

/** The bytes of models/notes-LANGUAGE.model, from the data folder. */
export async function rebuildNotesModel(data: string, language: Language): Promise<Uint8Array> {
  const parts = CORPORA.flatMap((corpus) => [
    readNotes(data, corpus, language, "train"),
    readNotes(data, corpus, language, "dev"),
  ]);
  const notes = [...(await Promise.all(parts)).flat(), ...readMarkedNotes(language)];
  return encodeNotesModel(trainNotesModel(notes, languageModel(language)).model);
}
