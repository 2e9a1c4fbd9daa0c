import { sha256 } from "../../hashes.ts";
import type { Writer } from "../../store/db/writer.ts";
import type { ObjectStore } from "../../store/objects/objectStore.ts";
import type { Slot } from "../../store/registry/slots.ts";
import { addVersion, type NewVersion, type Version } from "../../store/registry/versions.ts";
import type { NamedBytes } from "../retrain/learner.ts";
import { modelKey, storedModelBytes } from "./loadModel.ts";
import { shippedModelBytes, shippedVersion } from "./shippedModels.ts";

/** With no version, the shipped model. */
export function versionName({ kind, language }: Slot, version: Version | undefined): string {
  return version?.version ?? shippedVersion(kind, language);
}

export async function versionFile(store: ObjectStore, slot: Slot, version: Version | undefined): Promise<NamedBytes> {
  const bytes = version ? await storedModelBytes(store, version) : shippedModelBytes(slot.kind, slot.language);
  return { name: versionName(slot, version), bytes };
}

/** The file is written before its row is committed, and under the lock that keeps its name from any other. */
export async function saveVersion(
  store: ObjectStore,
  writer: Writer,
  slot: Slot,
  bytes: Uint8Array,
  fields: Omit<NewVersion, "sha256">,
): Promise<Version> {
  const saved = await addVersion(writer, slot, { ...fields, sha256: sha256(bytes) });
  await store.put(modelKey(saved), bytes);
  return saved;
}
