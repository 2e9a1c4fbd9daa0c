import { UsageError } from "../../errors.ts";
import { reclaimSpace } from "../../store/db/upkeep.ts";
import { type BatchStatus, batchCounts, batchStatus } from "../../store/queue/batchStatus.ts";
import type { Selection } from "../../store/queue/findStale.ts";
import type { Reprocessed } from "../admin/reprocess.ts";
import type { LocalServices } from "./localServices.ts";
import { resume } from "./resume.ts";

/** First finishes whatever an interrupted run left pending, and at last waits for all that was queued. */
export async function reprocessHere(
  services: LocalServices,
  { institution, batch, kind }: Selection & { institution: string },
  reprocess: () => Promise<Reprocessed>,
  onProgress: (processed: number, queued: number) => void,
): Promise<{ result: Reprocessed; status: BatchStatus }> {
  const status = () => batchStatus(services.db, institution, batch, kind);
  const { batches } = await status();
  if (batch !== undefined && batches.length === 0) throw new UsageError(`There is no batch "${batch}".`);
  for (const unfinished of batches.filter((each) => each.pending > 0))
    await resume(services, { ...unfinished, institution });

  const result = await reprocess();
  let processed = 0;
  services.onChunk = ({ done, failed }) => {
    processed += done + failed;
    onProgress(processed, Math.max(processed, result.stale + result.failed));
  };
  await services.drain();
  const all = (await batchCounts(services.db, institution)).reduce((sum, each) => sum + each.documents, 0);
  // Every document that was processed again has left its old rows behind.
  if (processed > 0) await reclaimSpace(services.db, { shrink: processed > all / 4 });
  return { result, status: await status() };
}
