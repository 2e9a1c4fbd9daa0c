import { parseInboxKey } from "../../lib/pipeline/intake/inboxKeys.ts";
import { PausedError } from "../../lib/pipeline/intake/intake.ts";
import { intakeObject } from "../../lib/pipeline/intake/intakeObject.ts";
import { setting } from "../shared/environment.ts";
import { inboxKeys, requestIntake, requestReport } from "../shared/messages.ts";
import { queueHandler } from "../shared/queueHandler.ts";
import { inbox } from "../shared/services.ts";
import { logger } from "../shared/telemetry.ts";

/** Enough for one more commit. What is left of a file then goes to another call. */
const RESERVE_MS = 90_000;

export const handler = queueHandler(setting("INTAKE_QUEUE"), async (services, body, context) => {
  const shouldPause = () => context.getRemainingTimeInMillis() < RESERVE_MS;
  for (const key of inboxKeys(body)) {
    const batch = await intakeObject(services, inbox, key, { shouldPause }).catch(async (error) => {
      if (!(error instanceof PausedError)) throw error;
      await requestIntake(key);
      return parseInboxKey(key)?.ref;
    });
    await requestReport(batch);
    if (batch) logger.info("Object reconciled", { institution: batch.institution, kind: batch.kind });
    else logger.warn("Object ignored: its key is not INSTITUTION/KIND/BATCH/FILE");
  }
});
