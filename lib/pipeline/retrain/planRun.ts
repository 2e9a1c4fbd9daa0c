import { groupBy } from "../../collections.ts";
import { hashOf } from "../../hashes.ts";
import type { Writer } from "../../store/db/writer.ts";
import type { Slot } from "../../store/registry/slots.ts";
import { addSides, knownSides, type Sides } from "../../store/registry/storedLabels.ts";
import { activeAmong, type Version, versionsOf } from "../../store/registry/versions.ts";
import { versionName } from "../registry/modelFiles.ts";
import { hasLabelFile, type LabelledDocument, labelledDocuments } from "./labelledDocuments.ts";
import { MIN_HELD_OUT } from "./minimums.ts";
import { type Quota, splitLabels, textKey } from "./splitLabels.ts";

/** Keeps one step within a function's time and memory. Past it, a side's newest labels are used. */
const MAX_SIDE_CHARACTERS = 2_000_000;

export interface Run {
  /** Changes with anything that could change the result. */
  id: string;
  fingerprint: string;
  training: LabelledDocument[];
  heldOut: LabelledDocument[];
  /** Undefined is the shipped model. */
  base: Version | undefined;
  active: Version | undefined;
  /** The name of the shipped model, whose layers and language model the run builds on. */
  shipped: string;
  /** The model in use was trained under another shipped model, so its successor need only be no worse. */
  isRenewal: boolean;
}

export type NoRun =
  | { result: "no new labels" }
  /** With `newPatients`, there are enough labels, but they cannot be split without sharing a patient or changing a side. */
  | { result: "too few"; labelled: number; needed: number; newPatients: boolean };

/** Decides what a run would learn from and be judged on, and records the sides. */
export async function planRun(writer: Writer, slot: Slot, minimum: number): Promise<Run | NoRun> {
  const labels = await labelledDocuments(writer.tx, slot);
  const versions = await versionsOf(writer.tx, slot);
  const digests = [...groupBy(labels, textKey).values()].map(([newest]) => newest!.digest);
  const fingerprint = hashOf(digests.sort());
  const shipped = versionName(slot, undefined);
  const isCurrent = (version: Version) => shippedUnder(version) === shipped;
  if (versions.some((version) => version.dataFingerprint === fingerprint && isCurrent(version)))
    return { result: "no new labels" };

  const labelled = digests.length;
  if (labelled < minimum) return { result: "too few", labelled, needed: minimum - labelled, newPatients: false };
  const toHoldOut = MIN_HELD_OUT[slot.kind];
  const quota = { heldOut: toHoldOut, training: Math.ceil((minimum - toHoldOut) / 2) };
  const split = splitFilesFirst(labels, await knownSides(writer), quota);
  const needed =
    Math.max(0, quota.heldOut - split.heldOut.length) + Math.max(0, quota.training - split.training.length);
  if (needed > 0) return { result: "too few", labelled, needed, newPatients: true };
  await addSides(writer, split.newSides);

  const [training, heldOut] = [newest(split.training, quota.training), newest(split.heldOut, quota.heldOut)];
  const active = activeAmong(versions);
  const base = baseOf(active, versions);
  const inputs = [training, heldOut].map((side) => side.map(inputHash));
  const id = hashOf(fingerprint, inputs, versionName(slot, base), versionName(slot, active), shipped);
  const isRenewal = active !== undefined && active.dataFingerprint !== null && !isCurrent(active);
  return { id, fingerprint, training, heldOut, base, active, shipped, isRenewal };
}

/** Only label files can judge every layer, so where they can fill the quota, reviewed documents do not take their places. */
function splitFilesFirst(documents: LabelledDocument[], known: Sides, quota: Quota) {
  const files = splitLabels(documents.filter(hasLabelFile), known, quota);
  const settled = files.heldOut.length >= quota.heldOut ? files.newSides : new Map();
  const split = splitLabels(documents, new Map([...known, ...settled]), quota);
  return { ...split, newSides: new Map([...settled, ...split.newSides]) };
}

/** The first release did not record it, but for its name as the parent of a run that started from it. */
const shippedUnder = ({ settings, parentVersion }: Version) =>
  settings && "shipped" in settings ? settings.shipped : parentVersion;

/** The labels that runs have held out so far. No side is chosen here. */
export async function heldOutNow(writer: Writer, slot: Slot): Promise<LabelledDocument[]> {
  const known = await knownSides(writer);
  const { heldOut } = splitLabels(await labelledDocuments(writer.tx, slot), known, { training: 0, heldOut: 0 });
  return newest(
    heldOut.filter((labels) => known.get(textKey(labels))),
    MIN_HELD_OUT[slot.kind],
  );
}

/**
 * Each run learns all its labels afresh from the shipped model, so that errors and erased labels do not pile up. A file
 * that was imported and put in use takes the shipped model's place.
 */
function baseOf(active: Version | undefined, versions: Version[]): Version | undefined {
  return active?.dataFingerprint ? versions.find(({ version }) => version === active.parentVersion) : active;
}

/** In the order of their content, so that the order of uploads does not change the model. */
function newest(side: LabelledDocument[], atLeast: number): LabelledDocument[] {
  let characters = 0;
  const kept = side.filter(({ text }, index) => {
    characters += text.length;
    return characters <= MAX_SIDE_CHARACTERS || index < atLeast;
  });
  return kept.sort((a, b) => (a.digest < b.digest ? -1 : 1));
}

function inputHash({ digest, createdAt, documentCreatedAt, dateOrder, blocks }: LabelledDocument): string {
  return hashOf(digest, createdAt ?? documentCreatedAt, dateOrder, blocks);
}
