import { join } from "node:path";
import { readNoteCorpus } from "../lib/annotations/readCorpus.ts";
import type { Language } from "../lib/language/languages.ts";
import type { LabelledNote } from "../lib/timelines/timeline.ts";

/** Folders of the data whose events carry facts. No shipped model learns from their `dev`. */
export const FACTS_CORPORA: Record<Language, string> = { en: "facts/real-en", fr: "facts/ward-fr" };

/** Folders of the data whose events carry none. */
export const timelineCorpora = (language: Language) => [`notes/e3c-${language}`, `notes/clinic-${language}`];

export function readNotes(data: string, corpus: string, part: "train" | "dev"): Promise<LabelledNote[]> {
  return readNoteCorpus(join(data, corpus, part));
}
