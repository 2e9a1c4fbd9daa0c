import { join } from "node:path";
import { type Duration, RemovalPolicy, Stage, Tokenization } from "aws-cdk-lib";
import { SubnetType } from "aws-cdk-lib/aws-ec2";
import * as iam from "aws-cdk-lib/aws-iam";
import * as lambda from "aws-cdk-lib/aws-lambda";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import { acknowledge } from "./acknowledge.ts";
import { bundle } from "./bundle.ts";
import { DATABASE_NAME } from "./database.ts";
import type { StatefulStack } from "./statefulStack.ts";

const NETWORK_INTERFACE_ACTIONS = [
  "ec2:CreateNetworkInterface",
  "ec2:DescribeNetworkInterfaces",
  "ec2:DescribeSubnets",
  "ec2:DeleteNetworkInterface",
  "ec2:AssignPrivateIpAddresses",
  "ec2:UnassignPrivateIpAddresses",
];

export interface BundledFunctionProps extends Pick<lambda.FunctionProps, "recursiveLoop" | "ephemeralStorageSize"> {
  memorySize: number;
  timeout: Duration;
  environment: Record<string, string>;
  allow: iam.PolicyStatement[];
}

/** The handler in functions/NAME, inside the VPC, with a role and a log group of its own. */
export function bundledFunction(
  stack: Construct,
  name: string,
  { network, database }: StatefulStack,
  { allow, environment, ...props }: BundledFunctionProps,
): lambda.Function {
  const scope = new Construct(stack, name);
  const logGroup = new LogGroup(scope, "Logs", {
    retention: RetentionDays.THREE_MONTHS,
    removalPolicy: RemovalPolicy.DESTROY,
  });
  const role = new iam.Role(scope, "Role", { assumedBy: new iam.ServicePrincipal("lambda.amazonaws.com") });
  logGroup.grantWrite(role);
  acknowledge(scope, {
    IAM5: "Object keys are not known in advance, and Lambda needs its network interface actions on all resources.",
    L1: "The runtime is pinned to a long-term release, and changes only with the tests.",
  });
  const { hostname, port } = database.cluster.clusterEndpoint;
  return new lambda.Function(scope, "Function", {
    ...props,
    code: lambda.Code.fromAsset(bundle(name, join(Stage.of(scope)!.outdir, "bundles", name))),
    handler: "index.handler",
    runtime: lambda.Runtime.NODEJS_24_X,
    architecture: lambda.Architecture.ARM_64,
    vpc: network.vpc,
    vpcSubnets: { subnetType: SubnetType.PRIVATE_ISOLATED },
    securityGroups: [network.clients],
    logGroup,
    role,
    initialPolicy: [
      ...allow,
      new iam.PolicyStatement({ actions: NETWORK_INTERFACE_ACTIONS, resources: ["*"] }),
      // Those actions are for the Lambda service. This key is set only on calls that the function's code makes.
      new iam.PolicyStatement({
        effect: iam.Effect.DENY,
        actions: NETWORK_INTERFACE_ACTIONS,
        resources: ["*"],
        conditions: { Null: { "lambda:SourceFunctionArn": "false" } },
      }),
    ],
    environment: {
      ...environment,
      PGHOST: hostname,
      PGPORT: Tokenization.stringifyNumber(port),
      PGDATABASE: DATABASE_NAME,
      // The runtime keeps Amazon's certificates, those of RDS among them, in this file but does not load it.
      NODE_EXTRA_CA_CERTS: "/var/runtime/ca-cert.pem",
      POWERTOOLS_SERVICE_NAME: name,
    },
  });
}
