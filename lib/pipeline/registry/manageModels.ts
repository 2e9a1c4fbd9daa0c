import { UsageError } from "../../errors.ts";
import { LANGUAGES, type Language } from "../../language/languages.ts";
import type { Orm } from "../../store/db/database.ts";
import { type Writer, withWriter } from "../../store/db/writer.ts";
import { type Slot, type SlotState, slotState, updateSlot } from "../../store/registry/slots.ts";
import { activeAmong, promote, rollBack, type Version, versionsOf } from "../../store/registry/versions.ts";
import type { Services } from "../services.ts";
import { decodeModel, modelKey } from "./loadModel.ts";
import { versionFile, versionName } from "./modelFiles.ts";
import { MODEL_KINDS, type ModelKind } from "./shippedModels.ts";

/** Stands for the shipped model, whose full name changes from release to release. */
const SHIPPED = "shipped";

export interface Selection {
  institution: string;
  kind?: ModelKind | undefined;
  language?: Language | undefined;
  version?: string | undefined;
}

/** A version as JSON. The shipped model has only the required fields. */
export type ListedModel = Pick<Version, "version" | "kind" | "language" | "status"> &
  Partial<Omit<Version, "institution" | "trainedAt">> & { pinned: boolean; trainedAt?: string };

/** What a slot has in use after a command, and had before. */
export interface Change extends Omit<Slot, "institution"> {
  active: string;
  previous: string;
  pinned: boolean;
}

interface Shelf extends SlotState {
  slot: Slot;
  versions: Version[];
}

export async function listVersions({ db }: Services, selection: Selection): Promise<ListedModel[]> {
  return (await shelvesOf(db.orm, selection)).flatMap(listed);
}

export async function showVersion({ db }: Services, selection: Selection): Promise<ListedModel> {
  const { shelf, version } = findVersion(await shelvesOf(db.orm, selection), selection.version);
  return listed(shelf).find((each) => each.version === versionName(shelf.slot, version))!;
}

export function promoteVersion(services: Services, selection: Selection, pin = false): Promise<Change[]> {
  return change(services, selection, async (writer, shelves) => {
    const { shelf, version } = findVersion(shelves, selection.version);
    await checkFile(services, shelf.slot, version);
    await promote(writer, shelf.slot, version?.version ?? null, "hand");
    if (pin) await updateSlot(writer.tx, shelf.slot, { pinned: true });
    return [shelf];
  });
}

/** A `version` must be the one in use, so that repeating the command does not go back twice. */
export function rollBackVersion(services: Services, selection: Selection): Promise<Change[]> {
  return change(services, selection, async (writer, shelves) => {
    const named = selection.version === undefined ? undefined : findVersion(shelves, selection.version);
    if (named && named.version !== activeAmong(named.shelf.versions)) {
      throw new UsageError(`${selection.version} is not in use. To go back to it, promote it.`);
    }
    const promoted = (named ? [named.shelf] : shelves).filter(({ earlier }) => earlier.length > 0);
    if (promoted.length === 0) throw new UsageError("There is no promotion to roll back.");
    const shelf = onlyOne(promoted);
    const earlier = shelf.versions.find(({ version }) => version === shelf.earlier.at(-1));
    await checkFile(services, shelf.slot, earlier);
    await rollBack(writer, shelf.slot);
    return [shelf];
  });
}

export function setPinned(services: Services, selection: Selection, pinned: boolean): Promise<Change[]> {
  return change(services, selection, async (writer, shelves) => {
    const chosen = selection.version === undefined ? shelves : [findVersion(shelves, selection.version).shelf];
    for (const { slot } of chosen) await updateSlot(writer.tx, slot, { pinned });
    return chosen;
  });
}

function change(
  { db }: Services,
  selection: Selection,
  apply: (writer: Writer, shelves: Shelf[]) => Promise<Shelf[]>,
): Promise<Change[]> {
  const inUse = ({ slot, versions }: Shelf) => versionName(slot, activeAmong(versions));
  return withWriter(db, selection.institution, async (writer) => {
    const changes: Change[] = [];
    for (const before of await apply(writer, await shelvesOf(writer.tx, selection))) {
      const after = await shelfOf(writer.tx, before.slot);
      const { kind, language } = before.slot;
      changes.push({ kind, language, active: inUse(after), previous: inUse(before), pinned: after.pinned });
    }
    return changes;
  });
}

/** A file that cannot be loaded would stop every extraction, so it is never put in use. */
async function checkFile({ models }: Services, slot: Slot, version: Version | undefined): Promise<void> {
  if (version) decodeModel(slot.kind, (await versionFile(models, slot, version)).bytes, modelKey(version));
}

async function shelfOf(orm: Orm, slot: Slot): Promise<Shelf> {
  return { slot, versions: await versionsOf(orm, slot), ...(await slotState(orm, slot)) };
}

async function shelvesOf(orm: Orm, selection: Selection): Promise<Shelf[]> {
  const shelves: Shelf[] = [];
  for (const kind of selection.kind ? [selection.kind] : MODEL_KINDS) {
    for (const language of selection.language ? [selection.language] : LANGUAGES) {
      shelves.push(await shelfOf(orm, { institution: selection.institution, kind, language }));
    }
  }
  return shelves;
}

/** No `version` in the result means the shipped model. */
function findVersion(shelves: Shelf[], name: string | undefined): { shelf: Shelf; version: Version | undefined } {
  if (name === SHIPPED) {
    const own = shelves.filter(({ versions }) => versions.length > 0);
    return { shelf: onlyOne(own.length > 0 ? own : shelves), version: undefined };
  }
  for (const shelf of shelves) {
    const version = shelf.versions.find((each) => each.version === name);
    if (name === versionName(shelf.slot, version)) return { shelf, version };
  }
  throw new UsageError(`This institution has no such version as "${name}". See: chronoscope models list`);
}

function onlyOne(shelves: Shelf[]): Shelf {
  if (shelves.length === 1) return shelves[0]!;
  const choices = shelves.map(({ slot }) => `--kind ${slot.kind} --language ${slot.language}`);
  throw new UsageError(`Say which model: ${choices.join(", or ")}.`);
}

function listed({ slot, versions, pinned }: Shelf): ListedModel[] {
  const { kind, language } = slot;
  const status = activeAmong(versions) ? "replaced" : "active";
  const own = versions.map(({ institution: _, version, trainedAt, ...fields }) => ({
    version,
    ...fields,
    trainedAt: trainedAt.toISOString(),
  }));
  return [{ version: versionName(slot, undefined), kind, language, status } as const, ...own].map((model) => ({
    ...model,
    pinned: pinned && model.status === "active",
  }));
}
