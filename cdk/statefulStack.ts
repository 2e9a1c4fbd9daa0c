import { CfnOutput, Duration, RemovalPolicy, Stack } from "aws-cdk-lib";
import { Key } from "aws-cdk-lib/aws-kms";
import type { Construct } from "constructs";
import { Buckets } from "./buckets.ts";
import { Database } from "./database.ts";
import { Network } from "./network.ts";
import type { Settings } from "./settings.ts";
import { WorkQueue } from "./workQueue.ts";

/** What holds data. Renaming a construct here replaces its resource, so a test pins their ids. */
export class StatefulStack extends Stack {
  readonly key: Key;
  readonly buckets: Buckets;
  readonly network: Network;
  readonly database: Database;
  /** Here, so that uploads made while the other stack is missing are not lost. */
  readonly intakeQueue: WorkQueue;

  constructor(scope: Construct, id: string, settings: Settings) {
    super(scope, id, {
      terminationProtection: settings.protect,
      description: "Chronoscope: key, buckets, network and database",
    });
    this.key = new Key(this, "Key", {
      enableKeyRotation: true,
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
    this.buckets = new Buckets(this, "Buckets", settings.name, this.key);
    const { inbox, work, models, reports } = this.buckets;
    this.intakeQueue = new WorkQueue(this, "Intake", { key: this.key, timeout: Duration.minutes(15) });
    this.buckets.sendInboxEventsTo(this.intakeQueue.queue);
    this.network = new Network(this, "Network", settings.vpcCidr, [inbox, work, models, reports]);
    this.database = new Database(this, "Database", settings, this.network, this.key);

    new CfnOutput(this, "InboxBucket", { value: inbox.bucketName });
    new CfnOutput(this, "DatabaseHost", { value: this.database.cluster.clusterEndpoint.hostname });
    new CfnOutput(this, "VpcId", { value: this.network.vpc.vpcId });
    // Only the tunnel imports these. An export in use cannot be removed, so turning the tunnel off would fail otherwise.
    this.exportValue(this.network.vpc.vpcId);
    this.exportValue(this.network.endpoints.securityGroupId);
  }
}
