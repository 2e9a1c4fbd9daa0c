import { DeleteMessageCommand, ReceiveMessageCommand } from "@aws-sdk/client-sqs";
import type { Context } from "aws-lambda";
import { abandonChunk } from "../../lib/pipeline/extract/extractChunk.ts";
import { dispatchChunks } from "../../lib/pipeline/intake/dispatchChunks.ts";
import { abandonObject } from "../../lib/pipeline/intake/intakeObject.ts";
import type { Services } from "../../lib/pipeline/services.ts";
import { setting } from "../shared/environment.ts";
import { inboxKeys, requestReport, sqs } from "../shared/messages.ts";
import { inbox } from "../shared/services.ts";
import { count, loggable, logger } from "../shared/telemetry.ts";

/** Marks as failed the work that ran out of attempts. With no dead letter it does not touch the database. */
export async function sweep(services: Services, context: Context): Promise<{ swept: number }> {
  const counts = await Promise.all([
    drain(setting("INTAKE_DEAD_LETTERS"), context, async (body) => {
      for (const key of inboxKeys(body)) await requestReport(await abandonObject(services, inbox, key));
    }),
    drain(setting("EXTRACT_DEAD_LETTERS"), context, async (chunk) =>
      requestReport(await abandonChunk(services, chunk)),
    ),
    drain(setting("REPORT_DEAD_LETTERS"), context, (body) => requestReport(JSON.parse(body))),
  ]);
  const swept = counts.reduce((sum, one) => sum + one);
  count("DeadLetters", swept);
  if (swept > 0) await dispatchChunks(services);
  return { swept };
}

/** A letter that cannot be settled, as when the database is still down, stays for a later sweep. */
async function drain(QueueUrl: string, context: Context, settle: (body: string) => Promise<void>): Promise<number> {
  let settled = 0;
  while (context.getRemainingTimeInMillis() > 120_000) {
    // A request that does not wait asks only some of SQS's servers.
    const request = new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, WaitTimeSeconds: 1 });
    const { Messages = [] } = await sqs.send(request);
    if (Messages.length === 0) break;
    for (const { Body, MessageId, ReceiptHandle } of Messages) {
      try {
        await settle(Body!);
        await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
        settled++;
      } catch (error) {
        logger.error("Dead letter kept", { messageId: MessageId, cause: loggable(error) });
      }
    }
  }
  return settled;
}
