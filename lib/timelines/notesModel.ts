import type { Language } from "../language/languages.ts";
import type { LanguageModel } from "../language/syntax/languageModel.ts";
import {
  currentVersions,
  decodeModelFile,
  encodeModelFile,
  type FeatureVersion,
  type ModelHeader,
  readingModel,
} from "../learning/modelFile.ts";
import { decodeEventModel, type EventModel, encodeEventModel } from "./events/eventModel.ts";
import type { RelationModel } from "./relations/noteProblem.ts";
import type { Settings } from "./relations/settings.ts";
import { decodeRelationWeights, encodeRelationWeights } from "./relations/weightsSections.ts";

/** All that is learned from labelled notes. */
export interface NotesModel extends RelationModel, Pick<ModelHeader, "languageModel" | "figures"> {
  language: Language;
  events: EventModel;
}

export interface NoteModels {
  language: LanguageModel;
  notes: NotesModel;
}

const FEATURE_VERSIONS = {
  detection: { current: 1, oldestUsable: 1 },
  polarity: { current: 1, oldestUsable: 1 },
  modality: { current: 1, oldestUsable: 1 },
  subject: { current: 1, oldestUsable: 1 },
  relations: { current: 1, oldestUsable: 1 },
} satisfies Record<string, FeatureVersion>;

interface Header extends ModelHeader {
  kind: "notes";
  language: Language;
  settings: Settings;
}

export function encodeNotesModel({ events, genres, ...described }: NotesModel): Uint8Array {
  const sections = { ...encodeEventModel(events), ...encodeRelationWeights(genres) };
  const { language, settings, languageModel, figures } = described;
  const featureVersions = currentVersions(FEATURE_VERSIONS);
  return encodeModelFile({
    header: { kind: "notes", language, settings, featureVersions, languageModel, figures },
    sections,
  });
}

/** `name` is for messages. */
export function decodeNotesModel(bytes: Uint8Array, name: string): NotesModel {
  const { header, sections } = decodeModelFile<Header>(bytes, name, "notes");
  return readingModel(name, () => ({
    language: header.language,
    settings: header.settings,
    languageModel: header.languageModel,
    figures: header.figures,
    events: decodeEventModel(sections),
    genres: decodeRelationWeights(sections),
  }));
}
