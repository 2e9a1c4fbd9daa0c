import { readFileSync } from "node:fs";
import { InputError, ModelFileError } from "../../errors.ts";
import {
  decodeGuidelinesModel,
  type GuidelinesModel,
  isTreeFile,
  withEditedTree,
} from "../../guidelines/guidelinesModel.ts";
import { sha256 } from "../../hashes.ts";
import type { Language } from "../../language/languages.ts";
import { decodeModelFile } from "../../learning/modelFile.ts";
import type { ObjectStore } from "../../store/objects/objectStore.ts";
import type { StoredModel } from "../../store/registry/activeModels.ts";
import { decodeNotesModel, type NoteModels, type NotesModel } from "../../timelines/notesModel.ts";
import { analysersFor, type ModelKind, shippedModelBytes, shippedModelName, shippedVersion } from "./shippedModels.ts";

export interface ModelOf {
  notes: NotesModel;
  guidelines: GuidelinesModel;
}

export interface Versioned<Kind extends ModelKind> {
  version: string;
  model: ModelOf[Kind];
}

const DECODERS: {
  [Kind in ModelKind]: (
    bytes: Uint8Array,
    name: string,
    shipped?: (language: Language) => ModelOf[Kind],
  ) => ModelOf[Kind];
} = {
  notes: decodeNotesModel,
  guidelines: decodeGuidelinesModel,
};

/** Bounds the memory of a warm function that serves many institutions. */
const MAX_CACHED = 6;
/** Least recently used first. */
const cache = new Map<string, ModelOf[ModelKind]>();

export function decodeModel<Kind extends ModelKind>(kind: Kind, bytes: Uint8Array, name: string): ModelOf[Kind] {
  return DECODERS[kind](bytes, name, (language) => shippedModel(kind, language));
}

export function modelKey({ institution, version }: Pick<StoredModel, "institution" | "version">): string {
  return `${institution}/${version}.model`;
}

export async function storedModelBytes(store: ObjectStore, stored: StoredModel): Promise<Uint8Array> {
  const key = modelKey(stored);
  const bytes = await store.get(key);
  if (!bytes) throw new ModelFileError(`The model file ${key} is missing`);
  if (sha256(bytes) !== stored.sha256) throw new ModelFileError(`${key} is corrupt: its checksum does not match`);
  return bytes;
}

export function currentVersion(active: StoredModel[], kind: ModelKind, language: Language): string {
  return findActive(active, kind, language)?.version ?? shippedVersion(kind, language);
}

/** The one among `active` for this kind and language, else the shipped one. */
export async function loadModel<Kind extends ModelKind>(
  store: ObjectStore,
  active: StoredModel[],
  kind: Kind,
  language: Language,
): Promise<Versioned<Kind>> {
  const stored = findActive(active, kind, language);
  if (!stored) return { model: shippedModel(kind, language), version: shippedVersion(kind, language) };
  const name = modelKey(stored);
  const key = `${name} ${stored.sha256}`;
  const model = recall<Kind>(key) ?? keep(key, decodeModel(kind, await storedModelBytes(store, stored), name));
  return { version: stored.version, model };
}

export function shippedModel<Kind extends ModelKind>(kind: Kind, language: Language): ModelOf[Kind] {
  const name = shippedModelName(kind, language);
  return recall<Kind>(name) ?? keep(name, DECODERS[kind](shippedModelBytes(kind, language), name));
}

export const shippedNoteModels = (language: Language): NoteModels => ({
  ...analysersFor(language),
  notes: shippedModel("notes", language),
});

/** A model file or an edited tree on this machine. An `InputError` says that it is for another language. */
export function modelFromFile(file: string, kind: ModelKind, language: Language): ModelOf[ModelKind] | InputError {
  const key = `file ${file} ${kind} ${language}`;
  const known = recall(key);
  if (known) return known;
  const bytes = readFileSync(file);
  if (kind === "guidelines" && isTreeFile(bytes)) {
    return keep(key, withEditedTree(shippedModel(kind, language), bytes.toString(), file));
  }
  const { header } = decodeModelFile(bytes, file, kind);
  if (header.language === language) return keep(key, decodeModel(kind, bytes, file));
  return new InputError(`The document is in ${language}, and ${file} is a model for ${header.language}.`);
}

function recall<Kind extends ModelKind>(key: string): ModelOf[Kind] | undefined {
  const model = cache.get(key) as ModelOf[Kind] | undefined;
  return model && keep(key, model);
}

function keep<Model extends ModelOf[ModelKind]>(key: string, model: Model): Model {
  cache.delete(key);
  cache.set(key, model);
  if (cache.size > MAX_CACHED) cache.delete(cache.keys().next().value!);
  return model;
}

function findActive(active: StoredModel[], kind: ModelKind, language: Language): StoredModel | undefined {
  return active.find((model) => model.kind === kind && model.language === language);
}
