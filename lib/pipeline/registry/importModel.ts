import { decodeText } from "../../documents/formats/decodeText.ts";
import { InputError, ModelFileError, UsageError } from "../../errors.ts";
import { encodeGuidelinesModel, isTreeFile, languageOfTree, withEditedTree } from "../../guidelines/guidelinesModel.ts";
import { sha256 } from "../../hashes.ts";
import { LANGUAGES } from "../../language/languages.ts";
import { decodeModelFile } from "../../learning/modelFile.ts";
import { withWriter } from "../../store/db/writer.ts";
import type { Slot } from "../../store/registry/slots.ts";
import { activeAmong, versionsOf } from "../../store/registry/versions.ts";
import { judge, LEARNERS } from "../retrain/judge.ts";
import type { NamedBytes } from "../retrain/learner.ts";
import { heldOutNow } from "../retrain/planRun.ts";
import type { Services } from "../services.ts";
import { decodeModel, modelKey } from "./loadModel.ts";
import { type ListedModel, type Selection, showVersion } from "./manageModels.ts";
import { saveVersion, versionFile } from "./modelFiles.ts";
import { MODEL_KINDS } from "./shippedModels.ts";

export interface Upload extends Omit<Selection, "version"> {
  name: string;
  /** What `stagePart` returned for each earlier part of the file. */
  staged?: string[] | undefined;
  /** The rest of it, in base64. */
  content: string;
}

const partKey = (institution: string, part: string) => `${institution}/imports/${part}`;

export async function stagePart({ work }: Services, institution: string, content: string): Promise<{ part: string }> {
  const bytes = Buffer.from(content, "base64");
  const part = sha256(bytes);
  await work.put(partKey(institution, part), bytes);
  return { part };
}

/** Registers a model file, or an edited tree inside the guidelines model in use. It is scored, and not promoted. */
export async function importModel(services: Services, upload: Upload): Promise<ListedModel> {
  const { db, models } = services;
  const file = { name: upload.name, bytes: await assemble(services, upload) };
  const tree = isTreeFile(file.bytes) ? treeText(file) : undefined;
  const slot = slotOf(file, tree, upload);
  const active = await versionFile(models, slot, activeAmong(await versionsOf(db.orm, slot)));
  const candidate = tree === undefined ? file : withTree(active, tree, file.name);

  const heldOut = await withWriter(db, slot.institution, (writer) => heldOutNow(writer, slot));
  const { reason, metrics } = await judge(slot, candidate, active, heldOut);
  const { version } = await withWriter(db, slot.institution, async (writer) => {
    const same = (await versionsOf(writer.tx, slot)).find(
      (each) => !each.dataFingerprint && each.sha256 === sha256(candidate.bytes),
    );
    if (same) {
      // Importing a file again is also the way to mend its stored copy.
      await models.put(modelKey(same), candidate.bytes);
      return same;
    }
    return saveVersion(models, writer, slot, candidate.bytes, {
      status: "ready",
      reason: `Imported from ${file.name}. ${reason}`.trim(),
      parentVersion: tree === undefined ? null : active.name,
      dataFingerprint: null,
      settings: slot.kind === "notes" ? LEARNERS.notes.settingsOf(candidate) : null,
      metrics,
    });
  });
  return showVersion(services, { ...slot, version });
}

async function assemble({ work }: Services, { institution, staged = [], content }: Upload): Promise<Uint8Array> {
  const keys = staged.map((part) => partKey(institution, part));
  const parts = await Promise.all(keys.map((key) => work.get(key)));
  for (const key of keys) await work.delete(key);
  if (!parts.every((part) => part !== undefined)) throw new UsageError("A part of the file was lost. Import it again.");
  return Buffer.concat([...parts, Buffer.from(content, "base64")]);
}

function treeText({ name, bytes }: NamedBytes): string {
  try {
    return decodeText(bytes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new ModelFileError(`${name} is neither a Chronoscope model file nor a decision tree in UTF-8 text`);
  }
}

function slotOf({ name, bytes }: NamedBytes, tree: string | undefined, asked: Upload): Slot {
  const found =
    tree === undefined
      ? decodeModelFile(bytes, name, asked.kind).header
      : { kind: "guidelines", language: asked.language ?? languageOfTree(tree) };
  const kind = MODEL_KINDS.find((known) => known === found.kind);
  if (!kind)
    throw new ModelFileError(`${name} is a ${found.kind} model: only notes and guidelines models are imported`);
  if (asked.kind && asked.kind !== kind) throw new ModelFileError(`${name} is not a Chronoscope model file`);
  if (!found.language) {
    throw new UsageError(`${name} is not a Chronoscope model file. If it is a decision tree, give --language.`);
  }
  const language = LANGUAGES.find((known) => known === found.language);
  if (!language || (asked.language && asked.language !== language)) {
    throw new ModelFileError(
      `${name} is for the language "${found.language}", not ${asked.language ?? LANGUAGES.join(" or ")}`,
    );
  }
  return { institution: asked.institution, kind, language };
}

function withTree(active: NamedBytes, tree: string, name: string): NamedBytes {
  const edited = withEditedTree(decodeModel("guidelines", active.bytes, active.name), tree, name);
  return { name, bytes: encodeGuidelinesModel(edited) };
}
