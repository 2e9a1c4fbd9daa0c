import { Aws, Duration, RemovalPolicy } from "aws-cdk-lib";
import * as iam from "aws-cdk-lib/aws-iam";
import type { IKey } from "aws-cdk-lib/aws-kms";
import * as s3 from "aws-cdk-lib/aws-s3";
import type { IQueue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { reportsBucketOf } from "../lib/pipeline/upload/reportLocation.ts";

const ACTIONS = {
  read: ["s3:GetObject", "s3:GetObjectVersion"],
  write: ["s3:PutObject", "s3:AbortMultipartUpload", "s3:DeleteObject"],
};

export class Buckets extends Construct {
  readonly inbox: s3.Bucket;
  readonly work: s3.Bucket;
  readonly models: s3.Bucket;
  readonly reports: s3.Bucket;
  private readonly inboxName: string;
  private readonly key: IKey;

  constructor(scope: Construct, id: string, name: string, key: IKey) {
    super(scope, id);
    this.key = key;
    this.inboxName = `${name}-${Aws.ACCOUNT_ID}-${Aws.REGION}`;
    const common = {
      enforceSSL: true,
      minimumTLSVersion: 1.2,
      blockPublicAccess: s3.BlockPublicAccess.BLOCK_ALL,
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    };
    const accessLogs = new s3.Bucket(this, "AccessLogs", {
      ...common,
      // S3 cannot deliver access logs under a KMS key.
      encryption: s3.BucketEncryption.S3_MANAGED,
      lifecycleRules: [{ expiration: Duration.days(90) }],
    });
    const bucket = (bucketId: string, props: s3.BucketProps, rule?: s3.LifecycleRule) =>
      new s3.Bucket(this, bucketId, {
        ...common,
        encryptionKey: key,
        bucketKeyEnabled: true,
        serverAccessLogsBucket: accessLogs,
        serverAccessLogsPrefix: `${bucketId.toLowerCase()}/`,
        lifecycleRules: [{ abortIncompleteMultipartUploadAfter: Duration.days(2), ...rule }],
        ...props,
      });

    this.inbox = bucket(
      "Inbox",
      { bucketName: this.inboxName, versioned: true },
      { noncurrentVersionExpiration: Duration.days(30), expiredObjectDeleteMarker: true },
    );
    // Work files outlive the 14 days for which a queue can hold the message that names them.
    this.work = bucket("Work", {}, { expiration: Duration.days(30) });
    this.models = bucket("Models", { versioned: true });
    this.reports = bucket("Reports", { bucketName: reportsBucketOf(this.inboxName) });
  }

  /** Set on the bucket itself: `addEventNotification` would add a function that may rewire any bucket's events. */
  sendInboxEventsTo(queue: IQueue): void {
    const principals = [new iam.ServicePrincipal("s3.amazonaws.com")];
    const fromThisAccount = { StringEquals: { "aws:SourceAccount": Aws.ACCOUNT_ID } };
    const { policyDependable } = queue.addToResourcePolicy(
      new iam.PolicyStatement({
        principals,
        actions: ["sqs:SendMessage"],
        resources: [queue.queueArn],
        // By name, since S3 tries the queue while it creates the bucket.
        conditions: {
          ...fromThisAccount,
          ArnEquals: { "aws:SourceArn": `arn:${Aws.PARTITION}:s3:::${this.inboxName}` },
        },
      }),
    );
    this.key.addToResourcePolicy(
      new iam.PolicyStatement({
        principals,
        actions: ["kms:GenerateDataKey", "kms:Decrypt"],
        resources: ["*"],
        conditions: fromThisAccount,
      }),
    );
    const inbox = this.inbox.node.defaultChild as s3.CfnBucket;
    inbox.node.addDependency(policyDependable!);
    inbox.notificationConfiguration = {
      queueConfigurations: ["s3:ObjectCreated:*", "s3:ObjectRemoved:*"].map((event) => ({
        event,
        queue: queue.queueArn,
      })),
    };
  }
}

/** Narrower than CDK's grants, which also give tags, retention and the deletion of old versions. */
export function bucketAccess(bucket: s3.IBucket, access: (keyof typeof ACTIONS)[], prefix = ""): iam.PolicyStatement[] {
  return [
    new iam.PolicyStatement({
      actions: access.flatMap((kind) => ACTIONS[kind]),
      resources: [bucket.arnForObjects(`${prefix}*`)],
    }),
    // Without the right to list, a missing object gives 403 and not 404.
    new iam.PolicyStatement({
      actions: ["s3:ListBucket"],
      resources: [bucket.bucketArn],
      conditions: prefix ? { StringLike: { "s3:prefix": `${prefix}*` } } : undefined,
    }),
  ];
}
