import { createHash } from "node:crypto";
import { SendMessageCommand, SQSClient } from "@aws-sdk/client-sqs";
import type { S3Event } from "aws-lambda";
import type { BatchRef } from "../../lib/pipeline/services.ts";
import { reportKey } from "../../lib/pipeline/upload/reportLocation.ts";
import { setting } from "./environment.ts";
import { REPORT_WINDOW_SECONDS } from "./reportWindow.ts";
import { logger } from "./telemetry.ts";

export const sqs = new SQSClient({ useQueueUrlAsEndpoint: false, requestHandler: { connectionTimeout: 5000 } });

/** The keys in a bucket's event, which form-encodes them. Its test event has none, nor has a stray message. */
export function inboxKeys(body: string): string[] {
  try {
    const { Records = [] }: Partial<S3Event> = JSON.parse(body);
    return Records.map(({ s3 }) => decodeURIComponent(s3.object.key.replaceAll("+", " ")));
  } catch {
    logger.warn("Message ignored: it is not a bucket's event");
    return [];
  }
}

/** Sends what the bucket would send, had the object just changed. */
export async function requestIntake(key: string): Promise<void> {
  const MessageBody = JSON.stringify({ Records: [{ s3: { object: { key: encodeURIComponent(key) } } }] });
  await sqs.send(new SendMessageCommand({ QueueUrl: setting("INTAKE_QUEUE"), MessageBody }));
}

export async function requestExtraction(chunk: string, DelaySeconds?: number): Promise<void> {
  await sqs.send(new SendMessageCommand({ QueueUrl: setting("EXTRACT_QUEUE"), MessageBody: chunk, DelaySeconds }));
}

/**
 * Call it after a change is committed. The queue keeps one request a window and holds it until that window is over,
 * so the report that follows covers the requests that were dropped. It serves each batch's requests one at a time,
 * so an older report never overwrites a newer one.
 */
export async function requestReport(batch: BatchRef | undefined): Promise<void> {
  if (!batch) return;
  const group = createHash("sha256").update(reportKey(batch)).digest("hex");
  await sqs.send(
    new SendMessageCommand({
      QueueUrl: setting("REPORT_QUEUE"),
      MessageBody: JSON.stringify(batch),
      MessageGroupId: group,
      MessageDeduplicationId: `${group}-${Math.floor(Date.now() / 1000 / REPORT_WINDOW_SECONDS)}`,
    }),
  );
}
