import { LANGUAGES } from "../../language/languages.ts";
import { finishErasures } from "../../store/erasure/erase.ts";
import { CHUNK_SIZE } from "../../store/queue/chunks.ts";
import { findAbandoned, findFailed, findStale, type Selection } from "../../store/queue/findStale.ts";
import { requeue } from "../../store/queue/requeue.ts";
import { activeModels } from "../../store/registry/activeModels.ts";
import { storedTerms } from "../../store/registry/ownTerms.ts";
import { extractorVersion } from "../extract/extractorVersion.ts";
import { inboxKey } from "../intake/inboxKeys.ts";
import { currentVersion } from "../registry/loadModel.ts";
import { MODEL_KINDS } from "../registry/shippedModels.ts";
import type { BatchRef, Services } from "../services.ts";
import { transact } from "../transact.ts";

export interface Reprocessed {
  stale: number;
  failed: number;
  /** Documents of patients who had been erased under another spelling of their id. */
  missedErasures: number;
  /** Inbox keys that must go through intake again. */
  unpackAgain: string[];
  batches: BatchRef[];
}

/** A document that kills its worker takes its chunk with it. Up to this many failures are retried one to a chunk. */
const MAX_RETRIED_ALONE = 1000;

/** Queues documents that failed, or that were processed with another extractor, model or terms; with `all`, every document. */
export function reprocess(services: Services, institution: string, selection: Selection & { all?: boolean }) {
  const size = services.chunkSize ?? CHUNK_SIZE;
  return transact(services, institution, async (writer): Promise<Reprocessed> => {
    const missedErasures = await finishErasures(writer);
    const active = await activeModels(writer.tx, institution);
    const models = MODEL_KINDS.flatMap((kind) => LANGUAGES.map((language) => currentVersion(active, kind, language)));
    const extractor = extractorVersion((await storedTerms(writer.tx, institution))?.digest);
    const stale = await findStale(writer, selection, selection.all ? undefined : { extractor, models });
    const failed = await findFailed(writer, selection);
    const abandoned = await findAbandoned(writer, selection);
    return {
      stale: await requeue(writer, stale, size),
      failed: await requeue(writer, failed, { ...size, documents: Math.ceil(failed.length / MAX_RETRIED_ALONE) }),
      missedErasures,
      unpackAgain: abandoned.map((source) => inboxKey(source, source.path)),
      batches: [...writer.changedBatches.values()],
    };
  });
}
