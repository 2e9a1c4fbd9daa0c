import { ModelFileError } from "../../errors.ts";
import { decodeGuidelinesModel, type GuidelinesModel } from "../../guidelines/guidelinesModel.ts";
import type { Language } from "../../language/languages.ts";
import { sha256 } from "../../store/ids.ts";
import type { ObjectStore } from "../../store/objects/objectStore.ts";
import type { StoredModel } from "../../store/registry/activeModels.ts";
import { decodeNotesModel, type NotesModel } from "../../timelines/notesModel.ts";
import { type ModelKind, shippedModelBytes, shippedModelName, shippedVersion } from "./shippedModels.ts";

export interface ModelOf {
  notes: NotesModel;
  guidelines: GuidelinesModel;
}

export interface Versioned<Kind extends ModelKind> {
  version: string;
  model: ModelOf[Kind];
}

const DECODERS: { [Kind in ModelKind]: (bytes: Uint8Array, name: string) => ModelOf[Kind] } = {
  notes: decodeNotesModel,
  guidelines: decodeGuidelinesModel,
};

/** Bounds the memory of a warm function that serves many institutions. */
const MAX_CACHED = 6;
/** Least recently used first. */
const cache = new Map<string, ModelOf[ModelKind]>();

export function decodeModel<Kind extends ModelKind>(kind: Kind, bytes: Uint8Array, name: string): ModelOf[Kind] {
  return DECODERS[kind](bytes, name);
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
  const version = currentVersion(active, kind, language);
  const name = stored ? modelKey(stored) : shippedModelName(kind, language);
  const cacheKey = `${name} ${stored?.sha256}`;
  const model =
    (cache.get(cacheKey) as ModelOf[Kind] | undefined) ??
    decodeModel(kind, stored ? await storedModelBytes(store, stored) : shippedModelBytes(kind, language), name);
  cache.delete(cacheKey);
  cache.set(cacheKey, model);
  if (cache.size > MAX_CACHED) cache.delete(cache.keys().next().value!);
  return { version, model };
}

function findActive(active: StoredModel[], kind: ModelKind, language: Language): StoredModel | undefined {
  return active.find((model) => model.kind === kind && model.language === language);
}
