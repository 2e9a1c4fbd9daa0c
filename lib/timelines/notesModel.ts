import { ModelFileError } from "../errors.ts";
import type { Language } from "../language/languages.ts";
import { decodeWordClusters, encodeWordClusters } from "../language/syntax/wordClusters.ts";
import {
  canDrive,
  currentVersions,
  decodeModelFile,
  encodeModelFile,
  type FeatureVersion,
  type ModelHeader,
  readingModel,
} from "../learning/modelFile.ts";
import type { Weights } from "../learning/weights.ts";
import { decodeWeights, encodeWeights } from "../learning/weightsFile.ts";
import type { Analysers } from "./analyseNote.ts";
import { byLayer, type EventModel, LAYERS, type Layer } from "./events/eventModel.ts";
import type { RelationModel } from "./relations/noteProblem.ts";
import type { Settings } from "./relations/settings.ts";
import { decodeRelationWeights, encodeRelationWeights } from "./relations/weightsSections.ts";

/** All that is learned from labelled notes. */
export interface NotesModel extends RelationModel, Pick<ModelHeader, "languageModel" | "figures"> {
  language: Language;
  events: EventModel;
  /** Chooses the days on which facts start. Labels without `Starts` give none. */
  dates?: Weights | undefined;
}

export interface NoteModels extends Analysers {
  notes: NotesModel;
}

/** In version 1 the rules settled most assertions, and the weights learned only their exceptions. */
const FEATURE_VERSIONS: Record<Layer | "relations" | "dates", FeatureVersion> = {
  detection: { current: 2, oldestUsable: 1 },
  domain: { current: 2, oldestUsable: 2 },
  polarity: { current: 2, oldestUsable: 2 },
  modality: { current: 2, oldestUsable: 2 },
  subject: { current: 2, oldestUsable: 2 },
  relations: { current: 2, oldestUsable: 1 },
  dates: { current: 2, oldestUsable: 2 },
};

/** Those of the relations, and of every layer that has none of its own. */
const CLUSTERS = "events.clusters";

interface Header extends ModelHeader {
  language: Language;
  settings: Settings;
}

export function encodeNotesModel(model: NotesModel): Uint8Array {
  const { language, settings, languageModel, figures, events, genres, clusters, dates } = model;
  const sections = { ...encodeRelationWeights(genres), [CLUSTERS]: encodeWordClusters(clusters) } as Record<
    string,
    Uint8Array
  >;
  for (const layer of LAYERS) {
    sections[`events.${layer}`] = encodeWeights(events[layer].weights);
    if (events[layer].clusters !== clusters)
      sections[`${CLUSTERS}.${layer}`] = encodeWordClusters(events[layer].clusters);
  }
  if (dates) sections.dates = encodeWeights(dates);
  const featureVersions = currentVersions(FEATURE_VERSIONS);
  const header = { kind: "notes", language, settings, featureVersions, languageModel, figures };
  return encodeModelFile<Header>({ header, sections });
}

/**
 * A layer that the file lacks, or that today's features cannot drive, is taken from the `shipped` model of the same
 * language. `name` is for messages.
 */
export function decodeNotesModel(
  bytes: Uint8Array,
  name: string,
  shipped?: (language: Language) => NotesModel,
): NotesModel {
  const { header, sections } = decodeModelFile<Header>(bytes, name, "notes");
  const { language, languageModel, figures } = header;
  const isUsable = (layer: keyof typeof FEATURE_VERSIONS) => canDrive(header, layer, FEATURE_VERSIONS[layer]);
  function standIn(): NotesModel {
    if (shipped) return shipped(language);
    throw new ModelFileError(`${name} was trained with other features than this version of Chronoscope has`);
  }
  return readingModel(name, () => {
    const shared = decodeWordClusters(sections[CLUSTERS]!);
    const events = byLayer((layer) => {
      if (!isUsable(layer)) return standIn().events[layer];
      const own = sections[`${CLUSTERS}.${layer}`];
      return { weights: decodeWeights(sections[`events.${layer}`]!), clusters: own ? decodeWordClusters(own) : shared };
    });
    const { settings, genres, clusters } = isUsable("relations")
      ? { settings: header.settings, genres: decodeRelationWeights(sections), clusters: shared }
      : standIn();
    const dates = sections.dates && isUsable("dates") ? decodeWeights(sections.dates) : shipped?.(language).dates;
    return { language, languageModel, figures, events, settings, genres, clusters, dates };
  });
}
