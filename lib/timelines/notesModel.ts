import type { Language } from "../language/languages.ts";
import type { LanguageModel } from "../language/syntax/languageModel.ts";
import { decodeModelFile, encodeModelFile, readingModel } from "../learning/modelFile.ts";
import { decodeEventModel, type EventModel, encodeEventModel } from "./events/eventModel.ts";
import type { RelationModel } from "./relations/noteProblem.ts";
import type { Settings } from "./relations/settings.ts";
import { decodeRelationWeights, encodeRelationWeights } from "./relations/weightsSections.ts";

/** All that is learned from labelled notes. */
export interface NotesModel extends RelationModel {
  language: Language;
  events: EventModel;
}

export interface NoteModels {
  language: LanguageModel;
  notes: NotesModel;
}

interface Header {
  kind: "notes";
  language: Language;
  settings: Settings;
}

export function encodeNotesModel({ language, settings, events, genres }: NotesModel): Uint8Array {
  const sections = { ...encodeEventModel(events), ...encodeRelationWeights(genres) };
  return encodeModelFile<Header>({ header: { kind: "notes", language, settings }, sections });
}

/** `name` is for messages. */
export function decodeNotesModel(bytes: Uint8Array, name: string): NotesModel {
  const { header, sections } = decodeModelFile<Header>(bytes, name, "notes");
  return readingModel(name, () => ({
    language: header.language,
    settings: header.settings,
    events: decodeEventModel(sections),
    genres: decodeRelationWeights(sections),
  }));
}
