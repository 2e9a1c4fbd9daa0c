import { RemovalPolicy } from "aws-cdk-lib";
import * as ec2 from "aws-cdk-lib/aws-ec2";
import * as iam from "aws-cdk-lib/aws-iam";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import { Construct } from "constructs";

/** A VPC with no way to the internet. KMS needs no endpoint, since S3, SQS and Secrets Manager call it themselves. */
export class Network extends Construct {
  readonly vpc: ec2.Vpc;
  /** Whatever is in this group can reach Postgres and the endpoints. */
  readonly clients: ec2.SecurityGroup;
  readonly endpoints: ec2.SecurityGroup;

  constructor(scope: Construct, id: string, cidr: string, buckets: IBucket[]) {
    super(scope, id);
    this.vpc = new ec2.Vpc(this, "Vpc", {
      ipAddresses: ec2.IpAddresses.cidr(cidr),
      maxAzs: 2,
      natGateways: 0,
      subnetConfiguration: [{ name: "isolated", subnetType: ec2.SubnetType.PRIVATE_ISOLATED }],
    });
    const flowLogs = new LogGroup(this, "FlowLogs", {
      retention: RetentionDays.THREE_MONTHS,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    this.vpc.addFlowLog("FlowLog", { destination: ec2.FlowLogDestination.toCloudWatchLogs(flowLogs) });

    this.clients = new ec2.SecurityGroup(this, "Clients", { vpc: this.vpc });
    this.endpoints = new ec2.SecurityGroup(this, "Endpoints", { vpc: this.vpc, allowAllOutbound: false });
    this.endpoints.addIngressRule(this.clients, ec2.Port.HTTPS);

    // Nothing inside can copy notes to somebody else's bucket.
    this.vpc.addGatewayEndpoint("S3", { service: ec2.GatewayVpcEndpointAwsService.S3 }).addToPolicy(
      new iam.PolicyStatement({
        principals: [new iam.AnyPrincipal()],
        actions: ["s3:*"],
        resources: buckets.flatMap((bucket) => [bucket.bucketArn, bucket.arnForObjects("*")]),
      }),
    );
    this.addEndpoint(this, ec2.InterfaceVpcEndpointAwsService.SQS, this.vpc.isolatedSubnets);
    this.addEndpoint(this, ec2.InterfaceVpcEndpointAwsService.SECRETS_MANAGER);
  }

  /** An endpoint is paid for by the zone and serves the whole VPC, so one zone is enough where no batch waits on it. */
  addEndpoint(
    scope: Construct,
    service: ec2.InterfaceVpcEndpointAwsService,
    subnets = this.vpc.isolatedSubnets.slice(0, 1),
  ): ec2.InterfaceVpcEndpoint {
    return new ec2.InterfaceVpcEndpoint(scope, service.shortName, {
      vpc: this.vpc,
      service,
      subnets: { subnets },
      securityGroups: [this.endpoints],
      open: false,
    });
  }
}
