import { extractChunk } from "../../lib/pipeline/extract/extractChunk.ts";
import { isUnpacking } from "../../lib/store/intake/isUnpacking.ts";
import { batchOfChunk } from "../../lib/store/queue/chunks.ts";
import { setting } from "../shared/environment.ts";
import { requestExtraction, requestReport } from "../shared/messages.ts";
import { queueHandler } from "../shared/queueHandler.ts";
import { count, logger } from "../shared/telemetry.ts";

const GIVE_WAY_SECONDS = 20;

export const handler = queueHandler(setting("EXTRACT_QUEUE"), async (services, chunk) => {
  // Intake needs the institution to itself. Waiting for these at every commit, a large table would outlast its function.
  if (await isUnpacking(services.db.orm, batchOfChunk(chunk).institution))
    return requestExtraction(chunk, GIVE_WAY_SECONDS);
  const { batch, done, failed } = await extractChunk(services, chunk);
  count("DocumentsDone", done);
  count("DocumentsFailed", failed);
  logger.info("Chunk extracted", { institution: batch.institution, kind: batch.kind, done, failed });
  await requestReport(batch);
});
