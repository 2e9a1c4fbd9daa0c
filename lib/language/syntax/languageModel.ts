import { contentVersion, decodeModelFile, encodeModelFile, readingModel } from "../../learning/modelFile.ts";
import { decodeWeights, encodeWeights } from "../../learning/weightsFile.ts";
import type { Language } from "../languages.ts";
import type { Parser } from "./parser.ts";
import type { Tagger } from "./tagger.ts";
import { decodeWordClusters, encodeWordClusters, type WordClusters } from "./wordClusters.ts";

export interface LanguageModel {
  language: Language;
  /** Names the file that it came from, for the headers of models trained on its output. */
  version?: string;
  clusters: WordClusters;
  tagger: Tagger;
  parser: Parser;
}

const KIND = "language";

export function encodeLanguageModel({ language, clusters, tagger, parser }: LanguageModel): Uint8Array {
  const sections = {
    clusters: encodeWordClusters(clusters),
    tagger: encodeWeights(tagger.weights),
    dictionary: encodeWeights(tagger.dictionary),
    moves: encodeWeights(parser.moves),
    relations: encodeWeights(parser.relations),
  };
  return encodeModelFile({ header: { kind: KIND, language }, sections });
}

export function decodeLanguageModel(bytes: Uint8Array, name: string): LanguageModel {
  const { header, sections } = decodeModelFile<{ kind: string; language: Language }>(bytes, name, KIND);
  return readingModel(name, () => ({
    language: header.language,
    version: contentVersion(bytes),
    clusters: decodeWordClusters(sections.clusters!),
    tagger: { weights: decodeWeights(sections.tagger!), dictionary: decodeWeights(sections.dictionary!) },
    parser: { moves: decodeWeights(sections.moves!), relations: decodeWeights(sections.relations!) },
  }));
}
