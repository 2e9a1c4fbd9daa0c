import { KINDS } from "../../documents/document.ts";
import { UsageError } from "../../errors.ts";
import { isInstitution } from "../../store/institution.ts";
import type { BatchRef } from "../services.ts";

/** Once encoded, a batch's name must fit in a folder's. */
const MAX_BATCH_BYTES = 180;

function isBatchName(name: string): boolean {
  return name !== "" && !name.includes("/") && Buffer.byteLength(name) <= MAX_BATCH_BYTES;
}

export function checkBatchName(name: string): string {
  if (isBatchName(name)) return name;
  throw new UsageError(`A batch's name takes 1 to ${MAX_BATCH_BYTES} bytes and no "/". Give another with --batch.`);
}

export function inboxKey({ institution, kind, batch }: BatchRef, path: string): string {
  return `${institution}/${kind}/${batch}/${path}`;
}

/** Undefined for a key that is not INSTITUTION/KIND/BATCH/PATH, or that only stands for a folder. */
export function parseInboxKey(key: string): { ref: BatchRef; path: string } | undefined {
  const [institution = "", kindName, batch = "", ...rest] = key.split("/");
  const kind = KINDS.find((known) => known === kindName);
  if (!isInstitution(institution) || !kind || !isBatchName(batch) || !rest.at(-1)) return undefined;
  return { ref: { institution, kind, batch }, path: rest.join("/") };
}
