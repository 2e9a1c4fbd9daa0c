import { readFileSync } from "node:fs";
import { sha256 } from "../../hashes.ts";
import type { Language } from "../../language/languages.ts";
import { decodeLanguageModel, type LanguageModel } from "../../language/syntax/languageModel.ts";
import { packagePath } from "../../packagePath.ts";
import type { Terminology } from "../../terminology/terminology.ts";
import { decodeTerminology } from "../../terminology/terminologyFile.ts";
import type { Analysers } from "../../timelines/analyseNote.ts";

export const MODEL_KINDS = ["notes", "guidelines"] as const;
export type ModelKind = (typeof MODEL_KINDS)[number];

const languageModels = new Map<Language, LanguageModel>();
const versions = new Map<string, string>();

export const shippedModelName = (kind: ModelKind | "language", language: Language) => `${kind}-${language}.model`;

/** Its version is noted on the way, so that a cold start reads the file once. */
export function shippedModelBytes(kind: ModelKind | "language", language: Language): Uint8Array {
  const bytes = readFileSync(packagePath("models", shippedModelName(kind, language)));
  const name = `${kind}-${language}`;
  if (kind !== "language" && !versions.has(name)) versions.set(name, `shipped-${name}-${sha256(bytes).slice(0, 8)}`);
  return bytes;
}

/** Named after its content, so that documents become stale when an upgrade ships other weights. */
export function shippedVersion(kind: ModelKind, language: Language): string {
  const name = `${kind}-${language}`;
  if (!versions.has(name)) shippedModelBytes(kind, language);
  return versions.get(name)!;
}

export function languageModel(language: Language): LanguageModel {
  if (!languageModels.has(language)) {
    const model = decodeLanguageModel(shippedModelBytes("language", language), shippedModelName("language", language));
    languageModels.set(language, model);
  }
  return languageModels.get(language)!;
}

let terminology: Terminology | undefined;

export function shippedTerminology(): Terminology {
  terminology ??= decodeTerminology(readFileSync(packagePath("models", "terminology.model")), "terminology.model");
  return terminology;
}

/** What reads a note before its model does. An institution may lay its own terms over the shipped ones. */
export function analysersFor(language: Language, terminology = shippedTerminology()): Analysers {
  return { language: languageModel(language), terminology };
}
