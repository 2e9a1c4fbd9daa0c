import { Duration, Size, type Stack } from "aws-cdk-lib";
import { Rule, RuleTargetInput, Schedule } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import { RecursiveLoop } from "aws-cdk-lib/aws-lambda";
import { Trigger } from "aws-cdk-lib/triggers";
import type { Environment } from "../functions/shared/environment.ts";
import type { AdminRequest } from "../lib/pipeline/admin/adminProtocol.ts";
import { bucketAccess } from "./buckets.ts";
import { type BundledFunctionProps, bundledFunction } from "./bundledFunction.ts";
import { keyAccess } from "./keyAccess.ts";
import type { Settings } from "./settings.ts";
import type { StatefulStack } from "./statefulStack.ts";
import type { WorkQueue } from "./workQueue.ts";

export type Queues = Record<"intake" | "extract" | "report", WorkQueue>;
export type Functions = ReturnType<typeof addFunctions>;

/** Lambda gives a whole core at this size, and the code uses one. */
const ONE_CORE_MB = 1769;

const sendTo = (...queues: WorkQueue[]) =>
  new PolicyStatement({ actions: ["sqs:SendMessage"], resources: queues.map(({ queue }) => queue.queueArn) });

/** The functions, what each may do, and what calls it. */
export function addFunctions(stack: Stack, settings: Settings, stateful: StatefulStack, queues: Queues) {
  const { inbox, work, models, reports } = stateful.buckets;
  const workerRole = `${settings.name}_worker`;
  const migration = addMigration(stack, settings, stateful, workerRole);

  const environment = {
    WORKER_ROLE: workerRole,
    INBOX_BUCKET: inbox.bucketName,
    WORK_BUCKET: work.bucketName,
    MODELS_BUCKET: models.bucketName,
    REPORTS_BUCKET: reports.bucketName,
    INTAKE_QUEUE: queues.intake.queue.queueUrl,
    EXTRACT_QUEUE: queues.extract.queue.queueUrl,
    REPORT_QUEUE: queues.report.queue.queueUrl,
    INTAKE_DEAD_LETTERS: queues.intake.deadLetters.queueUrl,
    EXTRACT_DEAD_LETTERS: queues.extract.deadLetters.queueUrl,
    REPORT_DEAD_LETTERS: queues.report.deadLetters.queueUrl,
    POWERTOOLS_METRICS_NAMESPACE: settings.name,
  } satisfies Environment;

  function worker(name: string, { allow, ...props }: Omit<BundledFunctionProps, "environment">) {
    const created = bundledFunction(stack, name, stateful, {
      ...props,
      environment,
      allow: [...allow, stateful.database.loginAs(workerRole), keyAccess(stateful.key, ["s3", "sqs"])],
    });
    // New code never meets an old schema.
    migration.executeBefore(created);
    return created;
  }
  const workFiles = () => bucketAccess(work, ["read", "write"]);

  const intake = worker("intake", {
    memorySize: ONE_CORE_MB,
    timeout: queues.intake.timeout,
    // It queues a large file for itself, to go on where its time ran out.
    recursiveLoop: RecursiveLoop.ALLOW,
    // A zip is read from its end, so it is first written to disk.
    ephemeralStorageSize: Size.gibibytes(10),
    allow: [...bucketAccess(inbox, ["read"]), ...workFiles(), sendTo(...Object.values(queues))],
  });
  const extract = worker("extract", {
    memorySize: ONE_CORE_MB,
    timeout: queues.extract.timeout,
    // It queues chunks for itself while a table is unpacked. Lambda would cut such a chain at 16 and drop the work.
    recursiveLoop: RecursiveLoop.ALLOW,
    allow: [...workFiles(), ...bucketAccess(models, ["read"]), sendTo(queues.extract, queues.report)],
  });
  const report = worker("report", {
    memorySize: 1024,
    timeout: queues.report.timeout,
    allow: bucketAccess(reports, ["write"]),
  });
  const retrain = worker("retrain", {
    memorySize: 3008,
    timeout: Duration.minutes(15),
    allow: [...workFiles(), ...bucketAccess(models, ["read", "write"])],
  });
  const admin = worker("admin", {
    memorySize: 1024,
    timeout: Duration.minutes(15),
    allow: [
      ...bucketAccess(inbox, ["read"]),
      ...workFiles(),
      ...bucketAccess(models, ["read", "write"]),
      sendTo(...Object.values(queues)),
      new PolicyStatement({ actions: ["sqs:GetQueueAttributes"], resources: [queues.extract.queue.queueArn] }),
      new PolicyStatement({
        actions: ["sqs:ReceiveMessage", "sqs:DeleteMessage"],
        resources: Object.values(queues).map(({ deadLetters }) => deadLetters.queueArn),
      }),
    ],
  });

  queues.intake.feed(intake, 4);
  queues.extract.feed(extract, settings.extractConcurrency);
  queues.report.feed(report, 2);

  const schedule = (id: string, every: Duration, request: AdminRequest) =>
    new Rule(stack, id, {
      schedule: Schedule.rate(every),
      targets: [new LambdaFunction(admin, { event: RuleTargetInput.fromObject(request) })],
    });
  // The sweep connects only when it finds a dead letter, so the cluster can stay paused.
  schedule("SweepSchedule", Duration.minutes(5), { task: "sweep" });
  schedule("DispatchSchedule", Duration.days(1), { task: "dispatch" });

  // Lambda takes the network from a function that idles for weeks, and its next call fails. A queue's messages would
  // then wait for their whole visibility timeout.
  new Rule(stack, "KeepActiveSchedule", {
    schedule: Schedule.rate(Duration.days(1)),
    targets: [intake, extract, report].map(
      (consumer) => new LambdaFunction(consumer, { event: RuleTargetInput.fromObject({ Records: [] }) }),
    ),
  });

  return { intake, extract, report, retrain, admin };
}

/**
 * Runs `migrate` whenever its code or the institutions change. The trigger's provider is outside the VPC and answers
 * CloudFormation itself, so the VPC needs no way to CloudFormation's reply bucket.
 */
function addMigration(stack: Stack, settings: Settings, stateful: StatefulStack, workerRole: string): Trigger {
  const secretArn = stateful.database.cluster.secret!.secretArn;
  const handler = bundledFunction(stack, "migrate", stateful, {
    memorySize: 512,
    timeout: Duration.minutes(13),
    environment: { OWNER_SECRET: secretArn, WORKER_ROLE: workerRole, INSTITUTIONS: settings.institutions.join(",") },
    allow: [new PolicyStatement({ actions: ["secretsmanager:GetSecretValue"], resources: [secretArn] })],
  });
  // A rollback calls a trigger that it had updated again, with its old handler, and the first release's refuses a newer
  // schema. That one was called "Migration": under another name it is never updated, only removed after a success.
  return new Trigger(stack, "SchemaMigration", { handler, timeout: Duration.minutes(14) });
}
