import type { Metadata } from "../../documents/document.ts";
import { parseMetadata } from "../../documents/metadata/metadata.ts";
import { InputError } from "../../errors.ts";
import { batchTombstone, findTombstones } from "../../store/erasure/tombstones.ts";
import { eraseSource, findSources, misreadContainers } from "../../store/intake/sources.ts";
import type { ObjectInfo, ObjectStore } from "../../store/objects/objectStore.ts";
import type { BatchRef, Services } from "../services.ts";
import { transact } from "../transact.ts";
import type { SourceFile } from "./arrivals.ts";
import { dispatchChunks } from "./dispatchChunks.ts";
import { failSource } from "./failSource.ts";
import { inboxKey, parseInboxKey } from "./inboxKeys.ts";
import { type IntakeOptions, intake, SupersededError } from "./intake.ts";

/** Past this, the object is changing faster than it can be read, and the queue's retry takes over. */
const MAX_ROUNDS = 5;

/**
 * Makes the database agree with what the key holds now. An event is only a hint, so duplicate, late and out-of-order
 * ones all end in the same rows. Undefined for a key that belongs to no batch.
 */
export async function intakeObject(
  services: Services,
  inbox: ObjectStore,
  key: string,
  options?: IntakeOptions,
): Promise<BatchRef | undefined> {
  const parsed = parseInboxKey(key);
  if (!parsed) return undefined;
  const { ref, path } = parsed;
  await reconcile(services, inbox, ref, path, options);
  // This may have been a manifest, or one may have landed meanwhile, that says how a table is to be read.
  for (const table of await misreadContainers(services.db.orm, ref, path))
    await reconcile(services, inbox, ref, table, options);
  await dispatchChunks(services, ref.institution);
  return ref;
}

async function reconcile(
  services: Services,
  inbox: ObjectStore,
  ref: BatchRef,
  path: string,
  options?: IntakeOptions,
): Promise<void> {
  let object = await inbox.head(inboxKey(ref, path));
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const complete = await take(services, inbox, ref, path, object, options);
    // Whoever read a newer state may have committed before us, so look again.
    const latest = await inbox.head(inboxKey(ref, path));
    if (complete && latest?.version === object?.version) return;
    object = latest;
  }
  throw new SupersededError();
}

async function take(
  services: Services,
  inbox: ObjectStore,
  ref: BatchRef,
  path: string,
  object?: ObjectInfo,
  options?: IntakeOptions,
) {
  if (!object) {
    await transact(services, ref.institution, (writer) => eraseSource(writer, ref, path));
    return true;
  }
  if (await wasErased(services, ref, object)) return true;
  const file = sourceFile(inbox, ref, path, object);
  const metadata = metadataOf(object);
  if (metadata instanceof InputError) {
    await failSource(services, ref, file, `The object's metadata cannot be used. ${metadata.message}`, "unpacked");
    return true;
  }
  try {
    await intake(services, ref, [{ ...file, metadata }], options);
    return true;
  } catch (error) {
    if (error instanceof SupersededError) return false;
    throw error;
  }
}

/** For a message that has used up its retries: the file shows as failed, and `reprocess` tries it again. */
export async function abandonObject(
  services: Services,
  inbox: ObjectStore,
  key: string,
): Promise<BatchRef | undefined> {
  const parsed = parseInboxKey(key);
  if (!parsed) return undefined;
  const { ref, path } = parsed;
  const object = await inbox.head(key);
  if (!object) return intakeObject(services, inbox, key);
  const stored = (await findSources(services.db.orm, ref, [path])).get(path);
  const isUnpacked = stored?.version === object.version && stored.state === "unpacked";
  if (!isUnpacked && !(await wasErased(services, ref, object))) {
    const error = "The file could not be unpacked, after several attempts. Run `chronoscope reprocess` to try again.";
    await failSource(services, ref, sourceFile(inbox, ref, path, object), error, "abandoned");
  }
  return ref;
}

async function wasErased({ db }: Services, ref: BatchRef, object: ObjectInfo): Promise<boolean> {
  const [erasedAt] = (await findTombstones(db.orm, [batchTombstone(ref)])).values();
  return erasedAt !== undefined && erasedAt >= object.modifiedAt;
}

function sourceFile(inbox: ObjectStore, ref: BatchRef, path: string, { version, modifiedAt }: ObjectInfo): SourceFile {
  const open = () => inbox.open(inboxKey(ref, path), version);
  return { path, open, version, modifiedAt, receivedAt: modifiedAt, metadata: {} };
}

function metadataOf(object: ObjectInfo): Metadata | InputError {
  try {
    return parseMetadata(object.metadata);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
