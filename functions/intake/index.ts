import { intakeObject } from "../../lib/pipeline/intake/intakeObject.ts";
import { setting } from "../shared/environment.ts";
import { inboxKeys, requestReport } from "../shared/messages.ts";
import { queueHandler } from "../shared/queueHandler.ts";
import { inbox } from "../shared/services.ts";
import { logger } from "../shared/telemetry.ts";

export const handler = queueHandler(setting("INTAKE_QUEUE"), async (services, body) => {
  for (const key of inboxKeys(body)) {
    const batch = await intakeObject(services, inbox, key);
    await requestReport(batch);
    if (batch) logger.info("Object reconciled", { institution: batch.institution, kind: batch.kind });
    else logger.warn("Object ignored: its key is not INSTITUTION/KIND/BATCH/FILE");
  }
});
