import { extractChunk } from "../../lib/pipeline/extractChunk.ts";
import { setting } from "../shared/environment.ts";
import { requestReport } from "../shared/messages.ts";
import { queueHandler } from "../shared/queueHandler.ts";
import { count, logger } from "../shared/telemetry.ts";

export const handler = queueHandler(setting("EXTRACT_QUEUE"), async (services, chunk) => {
  const { batch, done, failed } = await extractChunk(services, chunk);
  count("DocumentsDone", done);
  count("DocumentsFailed", failed);
  logger.info("Chunk extracted", { institution: batch.institution, kind: batch.kind, done, failed });
  await requestReport(batch);
});
