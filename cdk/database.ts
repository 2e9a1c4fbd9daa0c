import { ArnFormat, Duration, RemovalPolicy, Stack } from "aws-cdk-lib";
import * as ec2 from "aws-cdk-lib/aws-ec2";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IKey } from "aws-cdk-lib/aws-kms";
import * as rds from "aws-cdk-lib/aws-rds";
import { Construct } from "constructs";
import { acknowledge } from "./acknowledge.ts";
import type { Network } from "./network.ts";
import type { Settings } from "./settings.ts";

export const DATABASE_NAME = "chronoscope";

/** Longer than a function can run. A forgotten session would keep the cluster from pausing. */
const IDLE_SESSION_MS = String(Duration.minutes(20).toMilliseconds());

export class Database extends Construct {
  readonly cluster: rds.DatabaseCluster;

  constructor(scope: Construct, id: string, settings: Settings, network: Network, key: IKey) {
    super(scope, id);
    const version = rds.AuroraPostgresEngineVersion.of(
      settings.postgresVersion,
      settings.postgresVersion.split(".")[0]!,
      {
        serverlessV2AutoPauseSupported: true,
      },
    );
    this.cluster = new rds.DatabaseCluster(this, "Cluster", {
      engine: rds.DatabaseClusterEngine.auroraPostgres({ version }),
      vpc: network.vpc,
      vpcSubnets: { subnetType: ec2.SubnetType.PRIVATE_ISOLATED },
      writer: rds.ClusterInstance.serverlessV2("Writer", { publiclyAccessible: false }),
      serverlessV2MinCapacity: 0,
      serverlessV2MaxCapacity: settings.maxCapacity,
      serverlessV2AutoPauseDuration: Duration.minutes(5),
      defaultDatabaseName: DATABASE_NAME,
      // RDS rotates the owner's password itself, so the VPC needs no rotation function.
      credentials: rds.Credentials.fromUsername(`${settings.name}_owner`),
      manageMasterUserPassword: true,
      iamAuthentication: true,
      storageEncryptionKey: key,
      backup: { retention: Duration.days(14) },
      deletionProtection: settings.protect,
      removalPolicy: RemovalPolicy.SNAPSHOT,
      parameters: {
        "rds.force_ssl": "1",
        idle_session_timeout: IDLE_SESSION_MS,
        idle_in_transaction_session_timeout: IDLE_SESSION_MS,
        // A failed statement, and the detail of its error, can quote a note.
        log_min_error_statement: "panic",
        log_error_verbosity: "terse",
      },
    });
    if (!settings.protect) acknowledge(this.cluster, { RDS10: "The operator has turned protection off." });
    this.cluster.connections.allowDefaultPortFrom(network.clients);
    for (const cidr of settings.analystNetworks) this.cluster.connections.allowDefaultPortFrom(ec2.Peer.ipv4(cidr));
  }

  loginAs(postgresRole: string): PolicyStatement {
    const arn = Stack.of(this).formatArn({
      service: "rds-db",
      resource: "dbuser",
      resourceName: `${this.cluster.clusterResourceIdentifier}/${postgresRole}`,
      arnFormat: ArnFormat.COLON_RESOURCE_NAME,
    });
    return new PolicyStatement({ actions: ["rds-db:connect"], resources: [arn] });
  }
}
