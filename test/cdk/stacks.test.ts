import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { REPORT_WINDOW_SECONDS } from "../../functions/shared/reportWindow.ts";
import { identityPolicies } from "../servers/cloud/policies.ts";
import { resolveTemplates } from "../servers/cloud/resolveTemplates.ts";
import { bundleFolder, synthesize } from "./synthesize.ts";

const INBOX = "arn:aws:s3:::chronoscope-123456789012-us-east-1";
const WORKERS = ["intake", "extract", "report", "admin", "retrain"];

const assembly = await synthesize({ institutions: "north,north-east", accounts: "north-east=210987654321" });
const templates = resolveTemplates(assembly, { endpoint: "https://sqs", databasePort: 5432 });
const allows = identityPolicies(templates);
afterAll(() => rmSync(assembly.folder, { recursive: true }));

const all = (type) => templates.ofType(`AWS::${type}`);
const one = (type, id = "") => all(type).find((resource) => resource.id.startsWith(id));
const lambda = (name) => one("Lambda::Function", `${name}Function`);
const mappingOf = (name) => one("Lambda::EventSourceMapping", name).Properties;
const queueOf = (name) => all("SQS::Queue").find(({ arn }) => arn === mappingOf(name).EventSourceArn).Properties;
const role = (name) =>
  all("IAM::Role").find(({ id, Properties }) => id.startsWith(`${name}Role`) || Properties.RoleName === name);
const may = (name, action, resource, context?) => allows(role(name).id, { action, resource, context });
const login = (user) => `arn:aws:rds-db:us-east-1:123456789012:dbuser:cluster/${user}`;

test("cdk-nag and CDK's validator find nothing", () => {
  const report = JSON.parse(readFileSync(join(assembly.folder, "validation-report.json"), "utf8"));
  expect(report.pluginReports.flatMap((plugin) => plugin.violations)).toEqual([]);
});

describe("a later deploy", () => {
  test("can turn off the tunnel and the protection, since the stateful stack keeps its exports", async () => {
    const bare = await synthesize({ institutions: "north", tunnel: "false", protect: "false" });
    const manifest = JSON.parse(readFileSync(join(bare.folder, "manifest.json"), "utf8"));
    rmSync(bare.folder, { recursive: true });
    expect(bare.stateful.Outputs).toEqual(assembly.stateful.Outputs);
    expect(manifest.artifacts["chronoscope-stateful"].properties.terminationProtection).toBe(false);
    expect(bare.stateful.Resources.DatabaseCluster5B53A178.Properties.DeletionProtection).toBe(false);
  });

  test("never updates the first release's trigger, which a rollback would call again", () => {
    expect(templates.ofType("Custom::Trigger").map(({ id }) => id)).toEqual([
      expect.stringMatching(/^SchemaMigration/),
    ]);
  });
});

describe("data", () => {
  test("stateful resources keep their ids, and outlive their stack", () => {
    const kept = Object.entries(assembly.stateful.Resources).filter(
      ([, { DeletionPolicy = "Delete" }]) => DeletionPolicy !== "Delete",
    );
    expect(kept.map(([id]) => id).sort()).toEqual([
      "BucketsAccessLogsA5F88218",
      "BucketsInbox7F142E89",
      "BucketsModels32F0CFE2",
      "BucketsReportsE712E931",
      "BucketsWorkA672F448",
      "DatabaseCluster5B53A178",
      "Key961B73FD",
    ]);
    expect(Object.values(assembly.stateless.Resources).filter(({ Type }) => /S3::|KMS::|RDS::/.test(Type))).toEqual([]);
  });

  test.each([
    ["Inbox", "Enabled"],
    ["Models", "Enabled"],
    ["Work", undefined],
    ["Reports", undefined],
  ])("the %s bucket is private, encrypted with the key and TLS-only", (name, versioning) => {
    const { Properties } = one("S3::Bucket", `Buckets${name}`);
    expect(Properties.VersioningConfiguration?.Status).toBe(versioning);
    expect(Object.values(Properties.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    expect(Properties.BucketEncryption.ServerSideEncryptionConfiguration[0].ServerSideEncryptionByDefault).toEqual({
      SSEAlgorithm: "aws:kms",
      KMSMasterKeyID: one("KMS::Key").arn,
    });
    expect(one("S3::BucketPolicy", `Buckets${name}`).Properties.PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({
        Effect: "Deny",
        Action: "s3:*",
        Condition: { Bool: { "aws:SecureTransport": "false" } },
      }),
    );
  });

  test("work files expire, but not before their messages", () => {
    const [{ ExpirationInDays }] = one("S3::Bucket", "BucketsWork").Properties.LifecycleConfiguration.Rules;
    expect(ExpirationInDays * 86_400).toBeGreaterThan(queueOf("extract").MessageRetentionPeriod);
  });

  test("Aurora can pause, takes IAM logins over TLS, and is backed up and protected", () => {
    expect(one("RDS::DBCluster").Properties).toMatchObject({
      ServerlessV2ScalingConfiguration: { MinCapacity: 0, SecondsUntilAutoPause: 300 },
      EnableIAMDatabaseAuthentication: true,
      KmsKeyId: one("KMS::Key").arn,
      BackupRetentionPeriod: 14,
      DeletionProtection: true,
    });
    expect(one("RDS::DBClusterParameterGroup").Properties.Parameters["rds.force_ssl"]).toBe("1");
    expect(all("RDS::DBProxy")).toEqual([]);
  });
});

describe("the network", () => {
  test("has no way to the internet", () => {
    expect(["NatGateway", "InternetGateway", "Route"].flatMap((type) => all(`EC2::${type}`))).toEqual([]);
  });

  test("has an endpoint for each service that a function imports a client of", () => {
    const sources = readdirSync("functions", { recursive: true }).filter((path) => path.endsWith(".ts"));
    const code = sources.map((path) => readFileSync(join("functions", path), "utf8")).join();
    const services = new Set(
      [...code.matchAll(/@aws-sdk\/client-([\w-]+)/g)].map((match) => match[1].replaceAll("-", "")),
    );
    const endpoints = all("EC2::VPCEndpoint").map(({ Properties }) => Properties.ServiceName.split(".").at(-1));
    expect(endpoints.sort()).toEqual([...services, "ssm", "ssmmessages"].sort());
  });
});

describe("queues", () => {
  test("the inbox may send its creations and deletions to the encrypted intake queue", () => {
    const { arn } = one("SQS::Queue", "IntakeQueue");
    expect(one("S3::Bucket", "BucketsInbox").Properties.NotificationConfiguration.QueueConfigurations).toEqual([
      { Event: "s3:ObjectCreated:*", Queue: arn },
      { Event: "s3:ObjectRemoved:*", Queue: arn },
    ]);
    const forS3 = ({ Statement }) => Statement.find(({ Principal }) => Principal.Service === "s3.amazonaws.com");
    expect(forS3(one("SQS::QueuePolicy", "IntakeQueue").Properties.PolicyDocument).Condition.ArnEquals).toEqual({
      "aws:SourceArn": INBOX,
    });
    expect(forS3(one("KMS::Key").Properties.KeyPolicy).Action).toEqual(["kms:Decrypt", "kms:GenerateDataKey"]);
  });

  test.each(["intake", "extract", "report"])("%s has a cap, partial responses and a dead-letter queue", (name) => {
    const [mapping, queue] = [mappingOf(name), queueOf(name)];
    expect(mapping.FunctionResponseTypes).toEqual(["ReportBatchItemFailures"]);
    expect(mapping.ScalingConfig.MaximumConcurrency).toBeLessThanOrEqual(8);
    expect(queue.KmsMasterKeyId).toBe(one("KMS::Key").arn);
    expect(queue.VisibilityTimeout).toBeGreaterThanOrEqual(6 * lambda(name).Properties.Timeout);
    expect(queue.RedrivePolicy.maxReceiveCount).toBeGreaterThan(mapping.BatchSize);
    expect(may(name, "sqs:ReceiveMessage", mapping.EventSourceArn)).toBe(true);
    expect(may(name, "kms:Decrypt", queue.KmsMasterKeyId)).toBe(true);
    expect(may("admin", "sqs:ReceiveMessage", queue.RedrivePolicy.deadLetterTargetArn)).toBe(true);
  });

  test("a request for a report waits until its window is over", () => {
    const { FifoQueue, DelaySeconds } = queueOf("report");
    expect(FifoQueue).toBe(true);
    expect(DelaySeconds).toBeGreaterThan(REPORT_WINDOW_SECONDS);
  });
});

describe("functions", () => {
  test.each([...WORKERS, "migrate"])("%s runs in the VPC and trusts RDS", (name) => {
    expect(lambda(name).Properties).toMatchObject({
      Runtime: "nodejs24.x",
      Architectures: ["arm64"],
      VpcConfig: { SubnetIds: all("EC2::Subnet").map(({ ref }) => ref) },
      Environment: { Variables: { NODE_EXTRA_CA_CERTS: "/var/runtime/ca-cert.pem" } },
    });
  });

  test.each([
    ["extract", ["glpk.wasm", "models/language-en.model", "models/notes-fr.model", "models/guidelines-en.model"]],
    ["retrain", ["glpk.wasm", "models/notes-en.model"]],
    ["migrate", ["migrations/meta/_journal.json"]],
  ])("the bundle of %s holds the files that it reads", (name, files) => {
    expect(files.filter((file) => !existsSync(join(bundleFolder(assembly, lambda(name)), file)))).toEqual([]);
  });

  test.each(WORKERS)("%s waits for the migration, is not the owner, and cannot write to the inbox", (name) => {
    expect(lambda(name).DependsOn).toContain(templates.ofType("Custom::Trigger")[0].id);
    expect(may(name, "rds-db:connect", login("chronoscope_worker"))).toBe(true);
    expect(may(name, "rds-db:connect", login("chronoscope_owner"))).toBe(false);
    expect(may(name, "secretsmanager:GetSecretValue", "owner-secret")).toBe(false);
    expect(may(name, "s3:PutObject", `${INBOX}/north/notes/a/b.txt`)).toBe(false);
    expect(may(name, "s3:DeleteObject", `${INBOX}/north/notes/a/b.txt`)).toBe(false);
  });

  test("only retrain and admin write models, and only report writes reports", () => {
    const writers = (id) => WORKERS.filter((name) => may(name, "s3:PutObject", `${one("S3::Bucket", id).arn}/north/a`));
    expect(writers("BucketsModels")).toEqual(["admin", "retrain"]);
    expect(writers("BucketsReports")).toEqual(["report"]);
  });

  test("the queues' functions are called daily, so that they never go inactive", () => {
    const { ScheduleExpression, Targets } = one("Events::Rule", "KeepActive").Properties;
    expect(ScheduleExpression).toBe("rate(1 day)");
    expect(Targets.map(({ Arn }) => Arn)).toEqual(["intake", "extract", "report"].map((name) => lambda(name).arn));
  });

  test("extract may queue work for itself", () => {
    expect(lambda("extract").Properties.RecursiveLoop).toBe("Allow");
  });

  test("retraining is weekly, and loops until a step is done", () => {
    const machine = one("StepFunctions::StateMachine");
    expect(one("Events::Rule", "RetrainingSchedule").Properties).toMatchObject({
      ScheduleExpression: "cron(0 3 ? * SUN *)",
      Targets: [{ Arn: machine.ref, Input: JSON.stringify({ minimums: { notes: 20, guidelines: 5 } }) }],
    });
    expect(JSON.parse(machine.Properties.DefinitionString).States).toMatchObject({
      Step: { Resource: lambda("retrain").arn, Next: "Done?" },
      "Done?": { Choices: [{ Variable: "$.done", BooleanEquals: true, Next: "Done" }], Default: "Step" },
    });
  });
});

describe("an institution", () => {
  test("uploads, and reads reports, under its own prefix alone", () => {
    const reach = (action, bucket) =>
      ["north", "north-east"].filter((prefix) =>
        may("chronoscope-north-upload", action, `${bucket}/${prefix}/notes/a`),
      );
    expect(reach("s3:PutObject", INBOX)).toEqual(["north"]);
    expect(reach("s3:GetObject", INBOX)).toEqual([]);
    expect(reach("s3:GetObject", `${INBOX}-reports`)).toEqual(["north"]);
    expect(reach("s3:PutObject", `${INBOX}-reports`)).toEqual([]);
    const listable = ["north/", "north", ""].filter((prefix) =>
      may("chronoscope-north-upload", "s3:ListBucket", INBOX, { "s3:prefix": prefix }),
    );
    expect(listable).toEqual(["north/"]);
  });

  test("logs in as its own Postgres role alone", () => {
    const uses = ["analyst", "reviewer"];
    const users = ["worker", ...uses.flatMap((use) => [`${use}_north`, `${use}_north-east`])];
    for (const use of uses) {
      const mayBe = (user) => may(`chronoscope-north-${use}`, "rds-db:connect", login(`chronoscope_${user}`));
      expect(users.filter(mayBe)).toEqual([`${use}_north`]);
    }
  });

  test("can be given its roles in its own account", () => {
    const trusted = (name) => role(name).Properties.AssumeRolePolicyDocument.Statement[0].Principal.AWS;
    expect(trusted("chronoscope-north-upload")).toBe("arn:aws:iam::123456789012:root");
    expect(trusted("chronoscope-north-east-upload")).toBe("arn:aws:iam::210987654321:root");
  });

  test("has a tunnel that leads only to Postgres", () => {
    const { parameters, properties } = one("SSM::Document").Properties.Content;
    expect(Object.keys(parameters)).toEqual(["localPortNumber"]);
    expect(properties).toMatchObject({ host: templates.outputs.stateful.DatabaseHost, portNumber: "5432" });
  });
});

test("alarms cover dead letters, queue age and failures, and may publish to the topic", () => {
  const alarms = all("CloudWatch::Alarm").map(({ Properties }) => Properties);
  const watched = alarms.flatMap(({ MetricName, Metrics = [] }) => [
    MetricName,
    ...Metrics.map((metric) => metric.MetricStat?.Metric.MetricName),
  ]);
  expect(watched).toEqual(
    expect.arrayContaining([
      "DeadLetters",
      "ApproximateAgeOfOldestMessage",
      "Errors",
      "DocumentsFailed",
      "ExecutionsFailed",
      "ExecutionsTimedOut",
    ]),
  );
  expect(new Set(alarms.flatMap(({ AlarmActions }) => AlarmActions))).toEqual(new Set([one("SNS::Topic").ref]));
  expect(one("SNS::TopicPolicy").Properties.PolicyDocument.Statement).toContainEqual(
    expect.objectContaining({ Effect: "Allow", Principal: { Service: "cloudwatch.amazonaws.com" } }),
  );
  expect(all("CloudWatch::Dashboard")).toHaveLength(1);
});
