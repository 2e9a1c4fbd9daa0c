import { BatchProcessor, EventType, processPartialResponse } from "@aws-lambda-powertools/batch";
import { ChangeMessageVisibilityCommand } from "@aws-sdk/client-sqs";
import type { Context, SQSEvent, SQSRecord } from "aws-lambda";
import type { Services } from "../../lib/pipeline/services.ts";
import { sqs } from "./messages.ts";
import { withServices } from "./services.ts";
import { count, loggable, logger, observed } from "./telemetry.ts";

const processor = new BatchProcessor(EventType.SQS);

const attemptOf = (record: SQSRecord) => Number(record.attributes.ApproximateReceiveCount);

/** Handles messages one after another. What `handle` throws sends that message back, and no other. */
export function queueHandler(
  queueUrl: string,
  handle: (services: Services, body: string, context: Context) => Promise<void>,
) {
  return observed((event: SQSEvent, context) =>
    withServices(async (services) => {
      // The daily call that keeps the function active.
      if (event.Records.length === 0) return { batchItemFailures: [] };
      const Records = takeTurns(event.Records);
      // No message starts after a third of the time is gone, so that a large file is not cut short by its neighbours.
      const reserve = (context.getRemainingTimeInMillis() * 2) / 3;
      // Each message acts on the present state, so one run serves all the copies that had been sent by then.
      const handled = new Set<string>();

      async function handleRecord(record: SQSRecord): Promise<void> {
        if (handled.has(record.body)) return;
        if (record !== Records[0] && context.getRemainingTimeInMillis() < reserve) {
          await retryAfter(queueUrl, record, 0);
          throw new Error("Left for another invocation");
        }
        try {
          await handle(services, record.body, context);
          handled.add(record.body);
        } catch (error) {
          const attempt = attemptOf(record);
          logger.error("Message failed", { messageId: record.messageId, attempt, cause: loggable(error) });
          count("MessagesRetried", 1);
          await retryAfter(queueUrl, record, 10 * 3 ** Math.min(attempt, 5));
          throw error;
        }
      }

      const options = { processInParallel: false, throwOnFullBatchFailure: false };
      return processPartialResponse({ Records }, handleRecord, processor, options);
    }),
  );
}

/**
 * A message that crashes the function brings its whole batch back, often together again. Starting with another one
 * each time gets the rest done before their attempts run out.
 */
function takeTurns(records: SQSRecord[]): SQSRecord[] {
  const sorted = records.toSorted((a, b) => a.messageId.localeCompare(b.messageId));
  const first = Math.max(...records.map(attemptOf)) % records.length;
  return [...sorted.slice(first), ...sorted.slice(0, first)];
}

/** Left alone, the message would come back only after six times the function's timeout. */
async function retryAfter(QueueUrl: string, record: SQSRecord, VisibilityTimeout: number): Promise<void> {
  await sqs.send(
    new ChangeMessageVisibilityCommand({ QueueUrl, ReceiptHandle: record.receiptHandle, VisibilityTimeout }),
  );
}
