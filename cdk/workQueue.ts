import { Duration } from "aws-cdk-lib";
import type { IKey } from "aws-cdk-lib/aws-kms";
import type { Function as LambdaFunction } from "aws-cdk-lib/aws-lambda";
import { SqsEventSource } from "aws-cdk-lib/aws-lambda-event-sources";
import { Queue, type QueueProps } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";

const ATTEMPTS = 6;

/** Fewer than the attempts, so that each message of a batch gets a turn at going first (see queueHandler.ts). */
const BATCH_SIZE = 5;

export interface WorkQueueProps extends Pick<QueueProps, "fifo" | "deliveryDelay"> {
  key: IKey;
  /** The timeout of the function that reads the queue. */
  timeout: Duration;
}

export class WorkQueue extends Construct {
  readonly queue: Queue;
  readonly deadLetters: Queue;
  readonly timeout: Duration;

  constructor(scope: Construct, id: string, { key, timeout, fifo, deliveryDelay }: WorkQueueProps) {
    super(scope, id);
    this.timeout = timeout;
    const common = { fifo, encryptionMasterKey: key, enforceSSL: true, retentionPeriod: Duration.days(14) };
    this.deadLetters = new Queue(this, "DeadLetters", { ...common, visibilityTimeout: Duration.minutes(15) });
    this.queue = new Queue(this, "Queue", {
      ...common,
      deliveryDelay,
      visibilityTimeout: Duration.seconds(6 * timeout.toSeconds()),
      deadLetterQueue: { queue: this.deadLetters, maxReceiveCount: ATTEMPTS },
    });
  }

  /** The cap is on the queue's pollers: reserved concurrency would throttle, and throttling uses up attempts. */
  feed(consumer: LambdaFunction, maxConcurrency: number): void {
    consumer.addEventSource(
      new SqsEventSource(this.queue, { batchSize: BATCH_SIZE, maxConcurrency, reportBatchItemFailures: true }),
    );
  }
}
