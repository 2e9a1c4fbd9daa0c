import { type Writer, withWriter } from "../store/db/writer.ts";
import { entriesOfChunk } from "../store/queue/chunks.ts";
import { sendChunks } from "./intake/dispatchChunks.ts";
import { thinWorkFile } from "./intake/workFiles.ts";
import type { Services } from "./services.ts";

/** Makes a change in one transaction, keeps the work files in step with it, and queues the work that it gave rise to. */
export async function transact<Result>(
  services: Services,
  institution: string,
  change: (writer: Writer) => Promise<Result>,
): Promise<Result> {
  const { result, newChunks, hasErased } = await withWriter(services.db, institution, async (writer) => {
    const result = await change(writer);
    for (const chunk of writer.thinnedChunks) {
      await thinWorkFile(services.work, chunk, await entriesOfChunk(writer.tx, chunk));
    }
    return { result, newChunks: writer.newChunks, hasErased: writer.hasErased };
  });
  if (hasErased) services.onErased?.();
  await sendChunks(services, newChunks);
  return result;
}
