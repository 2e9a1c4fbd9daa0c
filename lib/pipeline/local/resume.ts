import { readdir } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { KINDS } from "../../documents/document.ts";
import { unfinishedChunks } from "../../store/queue/chunks.ts";
import { sendChunks } from "../intake/dispatchChunks.ts";
import type { BatchRef } from "../services.ts";
import { transact } from "../transact.ts";
import type { LocalServices } from "./localServices.ts";

// One machine has no queue that outlives a run, and its work files do not expire.

/** Finishes the chunks that an interrupted run left. */
export async function resume(services: LocalServices, ref: BatchRef): Promise<void> {
  await sweepWorkFiles(services, ref.institution);
  await sendChunks(services, await unfinishedChunks(services.db.orm, ref));
  await services.drain();
}

/** Removes the work files that an interrupted run wrote and never committed. They are only written under this lock. */
export function sweepWorkFiles(services: LocalServices, institution: string): Promise<void> {
  return transact(services, institution, async ({ tx }) => {
    const known = new Set(await unfinishedChunks(tx, { institution }));
    for (const kind of KINDS) {
      const folder = join(services.workFolder, institution, kind);
      for (const file of await readdir(folder, { recursive: true, withFileTypes: true }).catch(() => [])) {
        const key = relative(services.workFolder, join(file.parentPath, file.name)).replaceAll(sep, "/");
        if (file.isFile() && !known.has(key)) await services.work.delete(key);
      }
    }
  });
}
