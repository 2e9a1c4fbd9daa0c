import { present } from "../../collections.ts";
import type { Kind } from "../../documents/document.ts";
import { plainId } from "../../documents/metadata/idSpellings.ts";
import { UsageError } from "../../errors.ts";
import { renewStatistics } from "../../store/db/upkeep.ts";
import type { Writer } from "../../store/db/writer.ts";
import { type Erasure, eraseBatch, eraseDocuments, erasePatient, findDocument } from "../../store/erasure/erase.ts";
import type { BatchRef, Services } from "../services.ts";
import { transact } from "../transact.ts";

/** A patient, a document (within a batch, if one is named), or a batch. */
export interface Target {
  patient?: string | undefined;
  document?: string | undefined;
  batch?: string | undefined;
  kind?: Kind | undefined;
}

export interface Erased extends Erasure {
  batches: BatchRef[];
  /** False if this role may not renew them, so that they can still quote what was erased. */
  statisticsRenewed: boolean;
}

/** Erases results, stored content, labels and work files, and their samples in the planner's statistics. */
export async function erase(services: Services, institution: string, target: Target): Promise<Erased> {
  const erased = await transact(services, institution, async (writer) => {
    // Also when nothing is found: an earlier erasure may have left traces.
    writer.hasErased = true;
    return { ...(await eraseTarget(writer, target)), batches: [...writer.changedBatches.values()] };
  });
  return { ...erased, statisticsRenewed: await renewStatistics(services.db) };
}

async function eraseTarget(writer: Writer, { patient, document, batch, kind }: Target): Promise<Erasure> {
  if (patient !== undefined) {
    if (document ?? batch ?? kind) throw new UsageError("A patient is erased everywhere: give --patient alone.");
    return erasePatient(writer, patient);
  }
  if (document !== undefined) {
    const found = await findDocument(writer, document, batch, kind);
    if (found.length === 0) throw new UsageError("There is no document of that name or id.");
    const distinct = new Set(found.map((entry) => (entry.noteId === null ? entry.entryId : entry.kind)));
    if (distinct.size > 1 || new Set(present(found.map((entry) => entry.patientId)).map(plainId)).size > 1) {
      throw new UsageError("Several documents have that name. Add --batch or --kind, or give its document_id.");
    }
    return eraseDocuments(writer, found);
  }
  if (batch === undefined) throw new UsageError("Say what to erase: --batch, --document or --patient.");
  const erased = await eraseBatch(writer, batch, kind);
  if (erased === undefined) throw new UsageError(`There is no batch "${batch}".`);
  return erased;
}
