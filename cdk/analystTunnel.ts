import { Aws, Stack, Tokenization } from "aws-cdk-lib";
import * as ec2 from "aws-cdk-lib/aws-ec2";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import { CfnDocument } from "aws-cdk-lib/aws-ssm";
import { Construct } from "constructs";
import { acknowledge } from "./acknowledge.ts";
import type { StatefulStack } from "./statefulStack.ts";

/**
 * The way in for analysts who have no network link: Session Manager forwards a local port to Postgres through a small
 * instance. They get no shell and no other destination, and TLS runs from their machine to the database.
 */
export class AnalystTunnel extends Construct {
  readonly command: string;
  private readonly instance: ec2.Instance;
  private readonly document: CfnDocument;

  constructor(scope: Construct, id: string, name: string, { network, database }: StatefulStack) {
    super(scope, id);
    this.instance = new ec2.Instance(this, "Instance", {
      vpc: network.vpc,
      vpcSubnets: { subnets: network.vpc.isolatedSubnets.slice(0, 1) },
      securityGroup: network.clients,
      instanceType: new ec2.InstanceType("t4g.nano"),
      // With no way to a package mirror, it is patched by replacement: each deploy takes the newest image.
      machineImage: ec2.MachineImage.latestAmazonLinux2023({ cpuType: ec2.AmazonLinuxCpuType.ARM_64 }),
      httpTokens: ec2.HttpTokens.REQUIRED,
      blockDevices: [
        {
          deviceName: "/dev/xvda",
          volume: ec2.BlockDeviceVolume.ebs(8, { encrypted: true, volumeType: ec2.EbsDeviceVolumeType.GP3 }),
        },
      ],
    });
    this.instance.addToRolePolicy(
      new PolicyStatement({
        actions: [
          "ssm:UpdateInstanceInformation",
          "ssmmessages:CreateControlChannel",
          "ssmmessages:CreateDataChannel",
          "ssmmessages:OpenControlChannel",
          "ssmmessages:OpenDataChannel",
        ],
        resources: ["*"],
      }),
    );
    const { SSM, SSM_MESSAGES } = ec2.InterfaceVpcEndpointAwsService;
    this.instance.node.addDependency(network.addEndpoint(this, SSM), network.addEndpoint(this, SSM_MESSAGES));
    acknowledge(this.instance, {
      IAM5: "Session Manager's channels have no resource-level permissions.",
      EC28: "It only forwards bytes, so basic monitoring is enough.",
      EC29: "It holds nothing, and is replaced to patch it.",
    });

    const { hostname, port } = database.cluster.clusterEndpoint;
    this.document = new CfnDocument(this, "Document", {
      name: `${name}-postgres`,
      documentType: "Session",
      updateMethod: "NewVersion",
      content: {
        schemaVersion: "1.0",
        description: "Forwards a local port to Chronoscope's database",
        sessionType: "Port",
        parameters: { localPortNumber: { type: "String", default: "15432", allowedPattern: "^[0-9]{1,5}$" } },
        properties: {
          type: "LocalPortForwarding",
          host: hostname,
          portNumber: Tokenization.stringifyNumber(port),
          localPortNumber: "{{ localPortNumber }}",
        },
      },
    });
    this.command = `aws ssm start-session --region ${Aws.REGION} --target ${this.instance.instanceId} --document-name ${this.document.ref}`;
  }

  access(): PolicyStatement[] {
    const arn = (service: string, resource: string, resourceName: string) =>
      Stack.of(this).formatArn({ service, resource, resourceName });
    const sessions = [arn("ssm", "session", "*")];
    return [
      new PolicyStatement({
        actions: ["ssm:StartSession"],
        resources: [arn("ec2", "instance", this.instance.instanceId), arn("ssm", "document", this.document.ref)],
        // Without this check, a request that names no document would get the default one, which is a shell.
        conditions: { BoolIfExists: { "ssm:SessionDocumentAccessCheck": "true" } },
      }),
      new PolicyStatement({ actions: ["ssmmessages:OpenDataChannel"], resources: sessions }),
      new PolicyStatement({
        actions: ["ssm:ResumeSession", "ssm:TerminateSession"],
        resources: sessions,
        // biome-ignore lint/suspicious/noTemplateCurlyInString: an IAM policy variable
        conditions: { StringLike: { "ssm:resourceTag/aws:ssmmessages:session-id": "${aws:userid}*" } },
      }),
    ];
  }
}
