import { ModelFileError } from "../../errors.ts";
import { decodeModelFile, encodeModelFile, type ModelHeader } from "../../learning/modelFile.ts";
import type { ObjectStore } from "../../store/objects/objectStore.ts";
import type { Slot } from "../../store/registry/slots.ts";

const KIND = "retraining checkpoint";

/** The weights of a paused training, or a candidate that is yet to be scored. Neither holds any text. */
export type Progress = { checkpoint: Uint8Array } | { model: Uint8Array };

/** A slot has one checkpoint. Two runs at once can share it, since they compute the same bytes. */
export function workKey({ institution, kind, language }: Slot, what: "checkpoint" | "attempts"): string {
  return `${institution}/retraining/${kind}-${language}.${what}`;
}

export async function saveProgress(work: ObjectStore, slot: Slot, run: string, progress: Progress): Promise<void> {
  const header = { kind: KIND, language: slot.language, run };
  await work.put(workKey(slot, "checkpoint"), encodeModelFile({ header, sections: progress }));
}

/** Undefined when there is none, or when it is damaged or of another run, which all mean starting over. */
export async function loadProgress(work: ObjectStore, slot: Slot, run: string): Promise<Progress | undefined> {
  const key = workKey(slot, "checkpoint");
  const bytes = await work.get(key);
  if (!bytes) return undefined;
  try {
    const { header, sections } = decodeModelFile<ModelHeader & { run: string }>(bytes, key, KIND);
    return header.run === run ? (sections as Progress) : undefined;
  } catch (error) {
    if (error instanceof ModelFileError) return undefined;
    throw error;
  }
}

export function dropProgress(work: ObjectStore, slot: Slot): Promise<void> {
  return work.delete(workKey(slot, "checkpoint"));
}
