import { batchStatus, type Failure } from "../store/batchStatus.ts";
import type { Selection } from "../store/findStale.ts";
import { resume } from "./ingest.ts";
import type { LocalServices } from "./localServices.ts";
import type { Reprocessed } from "./reprocess.ts";

/** One machine has no queue that outlives a run, so this first finishes whatever an interrupted run left pending. */
export async function reprocessHere(
  services: LocalServices,
  { institution, batch, kind }: Selection & { institution: string },
  reprocess: () => Promise<Reprocessed>,
  onProgress: (processed: number, queued: number) => void,
): Promise<Reprocessed & { failures: Failure[] }> {
  const status = () => batchStatus(services.db, institution, batch, kind);
  for (const unfinished of (await status()).batches) await resume(services, { ...unfinished, institution });

  const result = await reprocess();
  let processed = 0;
  services.onChunk = ({ done, failed }) => {
    processed += done + failed;
    onProgress(processed, Math.max(processed, result.stale + result.failed));
  };
  await services.drain();
  return { ...result, failures: (await status()).failures };
}
