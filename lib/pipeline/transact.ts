import { type Writer, type WriterOptions, withWriter } from "../store/db/writer.ts";
import { mergeOverdue } from "../store/merging/mergePatients.ts";
import { entriesOfChunk } from "../store/queue/chunks.ts";
import { sendChunks } from "./intake/dispatchChunks.ts";
import { thinWorkFile } from "./intake/workFiles.ts";
import type { Services } from "./services.ts";

/** Makes a change in one transaction, keeps the work files in step with it, and queues the work that it gave rise to. */
export async function transact<Result>(
  services: Services,
  institution: string,
  change: (writer: Writer) => Promise<Result>,
  options?: WriterOptions,
): Promise<Result> {
  async function write(writer: Writer) {
    const result = await change(writer);
    if (!writer.sharing) await mergeOverdue(writer);
    for (const chunk of writer.thinnedChunks) {
      await thinWorkFile(services.work, chunk, await entriesOfChunk(writer.tx, chunk));
    }
    return { result, newChunks: writer.newChunks, hasErased: writer.hasErased };
  }
  const { result, newChunks, hasErased } = await withWriter(services.db, institution, write, options);
  if (hasErased) services.onErased?.();
  await sendChunks(services, newChunks);
  return result;
}
