import * as sqs from "@aws-sdk/client-sqs";
import type { SQSBatchResponse } from "aws-lambda";
import type { Resource } from "../../cdk/synthesize.ts";
import type { LocalFunction } from "./lambda.ts";

/** Lambda's poller for one queue, in steps that a test can reorder, repeat or leave out. */
export function eventSource(client: sqs.SQSClient, QueueUrl: string, { Properties }: Resource, lambda: LocalFunction) {
  const failed = new Map<string | undefined, sqs.Message>();

  async function receive(MaxNumberOfMessages: number = Properties.BatchSize): Promise<sqs.Message[]> {
    const request = new sqs.ReceiveMessageCommand({
      QueueUrl,
      MaxNumberOfMessages,
      MessageSystemAttributeNames: ["All"],
    });
    return (await client.send(request)).Messages ?? [];
  }

  async function acknowledge(messages: sqs.Message[]): Promise<void> {
    const Entries = messages.map(({ MessageId, ReceiptHandle }) => ({ Id: MessageId, ReceiptHandle }));
    if (Entries.length > 0) await client.send(new sqs.DeleteMessageBatchCommand({ QueueUrl, Entries }));
  }

  /** Calls the function, and deletes the messages that it did not hand back. */
  async function deliver(messages: sqs.Message[], timeoutMs?: number) {
    const Records = messages.map((message) => ({
      messageId: message.MessageId,
      receiptHandle: message.ReceiptHandle,
      body: message.Body,
      attributes: message.Attributes,
    }));
    const started = performance.now();
    const invocation = await lambda.invoke({ Records }, timeoutMs);
    const seconds = (performance.now() - started) / 1000;
    const handedBack = Properties.FunctionResponseTypes?.includes("ReportBatchItemFailures")
      ? (invocation.result as SQSBatchResponse | undefined)?.batchItemFailures.map((item) => item.itemIdentifier)
      : [];
    const failures = messages.filter(({ MessageId }) => invocation.error || handedBack?.includes(MessageId!));
    for (const message of messages) failed.delete(message.MessageId);
    for (const message of failures) failed.set(message.MessageId, message);
    await acknowledge(messages.filter((message) => !failures.includes(message)));
    return { ...invocation, seconds, failures: failures.length };
  }

  return {
    receive,
    acknowledge,
    deliver,
    send: (MessageBody: string) => client.send(new sqs.SendMessageCommand({ QueueUrl, MessageBody })),
    /** Delivers until no message is visible. */
    async drain() {
      const invocations = [];
      for (let messages = await receive(); messages.length > 0; messages = await receive()) {
        invocations.push(await deliver(messages));
      }
      return invocations;
    },
    /** Skips the wait before failed messages come back. */
    async fastForward(): Promise<void> {
      for (const { ReceiptHandle } of failed.values()) {
        await client.send(new sqs.ChangeMessageVisibilityCommand({ QueueUrl, ReceiptHandle, VisibilityTimeout: 0 }));
      }
      failed.clear();
    },
    /** Messages that are visible, delayed or in flight. */
    async size(): Promise<number> {
      const { Attributes } = await client.send(
        new sqs.GetQueueAttributesCommand({ QueueUrl, AttributeNames: ["All"] }),
      );
      return Object.entries(Attributes!)
        .filter(([name]) => name.startsWith("ApproximateNumberOfMessages"))
        .reduce((sum, [, count]) => sum + Number(count), 0);
    },
  };
}
