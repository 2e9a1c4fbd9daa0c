import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../../lib/packagePath.ts";
import { bundleFolder, synthesize } from "../../cdk/synthesize.ts";
import { startAurora } from "./aurora.ts";
import { eventSource } from "./eventSource.ts";
import { gateway } from "./gateway.ts";
import { localFunction } from "./lambda.ts";
import { createResources, startMoto } from "./moto.ts";
import { identityPolicies, OPERATOR } from "./policies.ts";
import { ACCOUNT, REGION, resolveTemplates } from "./resolveTemplates.ts";
import { runStateMachine } from "./stateMachine.ts";

export type LocalDeployment = Awaited<ReturnType<typeof deploy>>;

type FunctionName = "intake" | "extract" | "report" | "migrate" | "admin" | "retrain";

/**
 * Synthesizes the app and runs it on this machine: its bundles as processes, its buckets and queues in moto, and its
 * database on the Postgres server. Names, wiring, environment and permissions all come from the templates.
 * Nothing is delivered until a test asks for it.
 */
export async function deployLocally(
  serverUrl = process.env.TEST_DATABASE_URL!,
  name = `t${randomBytes(4).toString("hex")}`,
): Promise<LocalDeployment> {
  const cleanUp: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (const step of cleanUp.toReversed()) await step();
  }
  try {
    return await deploy(serverUrl, name, cleanUp, stop);
  } catch (error) {
    await stop();
    throw error;
  }
}

async function deploy(serverUrl: string, name: string, cleanUp: (() => unknown)[], stop: () => Promise<void>) {
  const [north, south] = [`north-${name}`, `south-${name}`];
  const moto = await startMoto();
  cleanUp.push(moto.stop);
  const assembly = await synthesize({ name, institutions: `${north},${south}` });
  const { folder } = assembly;
  cleanUp.push(() => rmSync(folder, { recursive: true }));

  const aurora = await startAurora({
    serverUrl,
    unique: name,
    owner: Object.values(assembly.stateful.Resources).find(({ Type }) => Type === "AWS::RDS::DBCluster")!.Properties
      .MasterUsername,
    folder,
    mayConnect: (role, user): boolean =>
      allows(role, {
        action: "rds-db:connect",
        resource: `arn:aws:rds-db:${REGION}:${ACCOUNT}:dbuser:cluster/${user}`,
      }),
  });
  cleanUp.push(aurora.stop);
  const server = createServer({ keepAliveTimeout: 600_000 }).listen(0, "127.0.0.1");
  cleanUp.push(() => server.close().closeAllConnections());
  await once(server, "listening");
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const templates = resolveTemplates(assembly, { endpoint, databasePort: aurora.port });
  const allows = identityPolicies(templates);
  await createResources(moto, templates, aurora.login);
  const outputsFile = join(folder, "outputs.json");
  writeFileSync(outputsFile, JSON.stringify(templates.outputs));

  const environmentOf = (role: string) => ({
    AWS_ENDPOINT_URL: endpoint,
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: role,
    AWS_SECRET_ACCESS_KEY: "test",
    AWS_EC2_METADATA_DISABLED: "true",
  });
  const logs: string[] = [];
  const lambdas = templates
    .ofType("AWS::Lambda::Function")
    .filter(({ Properties }) => Properties.VpcConfig)
    .map((resource) => {
      const overrides = {
        ...environmentOf(resource.Properties.Role.replace(".Arn", "")),
        NODE_EXTRA_CA_CERTS: aurora.certificate,
      };
      const lambda = localFunction(resource, bundleFolder(assembly, resource), overrides, logs);
      cleanUp.push(lambda.stop);
      return { ...resource, lambda, name: resource.Properties.Environment.Variables.POWERTOOLS_SERVICE_NAME };
    });
  const named = (wanted: FunctionName) => lambdas.find((lambda) => lambda.name === wanted)!;
  const invoke = (target: string, event: unknown, timeoutMs?: number) =>
    lambdas.find(({ arn, ref }) => target === arn || target === ref)!.lambda.invoke(event, timeoutMs);
  const refused: string[] = [];
  const keyArn = templates.ofType("AWS::KMS::Key")[0]!.arn;
  server.on("request", gateway({ motoEndpoint: moto.endpoint, keyArn, allows, refused, invoke }));

  function sourceOf(consumer: FunctionName) {
    const { ref, lambda } = named(consumer);
    const mapping = templates
      .ofType("AWS::Lambda::EventSourceMapping")
      .find(({ Properties }) => Properties.FunctionName === ref)!;
    const queue = templates.ofType("AWS::SQS::Queue").find(({ arn }) => arn === mapping.Properties.EventSourceArn)!;
    return eventSource(moto.sqs, queue.ref, mapping, lambda);
  }
  const queues = { intake: sourceOf("intake"), extract: sourceOf("extract"), report: sourceOf("report") };
  const scheduledTargets = templates.ofType("AWS::Events::Rule").flatMap(({ Properties }) => Properties.Targets);
  const roleOf = (institution: string, use: "upload" | "analyst" | "reviewer") =>
    templates
      .ofType("AWS::IAM::Role")
      .find(({ Properties }) => Properties.RoleName === `${name}-${institution}-${use}`)!.id;

  /** Runs the built command line with a role's credentials. */
  const cli = (role: string, args: string[]) =>
    new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
      const options = { cwd: folder, env: { ...environmentOf(role), HOME: folder } };
      execFile(process.execPath, [packagePath("dist/lib/cli/main.js"), ...args], options, (error, stdout, stderr) =>
        resolve({ status: error ? Number(error.code) : 0, stdout, stderr }),
      );
    });

  /** Delivers until no message is visible. It throws if one fails. */
  async function settle(sources = [queues.intake, queues.extract]): Promise<void> {
    for (let busy = true; busy; ) {
      busy = false;
      for (const source of sources) {
        const invocations = await source.drain();
        if (invocations.some(({ failures }) => failures > 0)) {
          throw new Error(
            ["A message failed.", ...refused, ...logs.filter((line) => !/"INFO"|"_aws"/.test(line)).slice(-20)].join(
              "\n",
            ),
          );
        }
        busy ||= invocations.length > 0;
      }
    }
  }

  async function migrate(): Promise<void> {
    const { error } = await invoke(templates.ofType("Custom::Trigger")[0]!.Properties.HandlerArn, {});
    named("migrate").lambda.stop();
    if (error) throw new Error(error);
  }
  await migrate();

  const environment: Record<string, string> = named("intake").Properties.Environment.Variables;
  return {
    north,
    south,
    /** For a test's own files too. It goes with `stop`. */
    folder,
    environment,
    s3: moto.s3,
    aurora,
    queues,
    logs,
    refused,
    roleOf,
    cli,
    settle,
    migrate,
    stop,
    lambda: (wanted: FunctionName) => named(wanted).lambda,
    /** As a superuser, who sees every institution. */
    sql: async (query: string, values?: unknown[]) => (await aurora.superuser.query(query, values)).rows,
    upload: (institution: string, ...args: string[]) =>
      cli(roleOf(institution, "upload"), [
        "upload",
        ...args,
        "--bucket",
        environment.INBOX_BUCKET!,
        "--institution",
        institution,
      ]),
    operate: (institution: string, ...args: string[]) =>
      cli(OPERATOR, [...args, "--deployment", outputsFile, "--institution", institution]),
    /** Also waits for reports, which their queue holds back for some seconds. */
    async settleReports(): Promise<void> {
      do {
        await sleep(200);
        await settle(Object.values(queues));
      } while ((await queues.report.size()) > 0);
    },
    /** Fires the admin function's schedule for that task. */
    schedule(task: "sweep" | "dispatch") {
      const { Arn, Input } = scheduledTargets.find((target) => JSON.parse(target.Input).task === task);
      return invoke(Arn, JSON.parse(Input));
    },
    /** Fires the retraining schedule. A short `timeoutMs` makes each step pause early. */
    retrain(timeoutMs?: number) {
      const { ref, Properties } = templates.ofType("AWS::StepFunctions::StateMachine")[0]!;
      const input = JSON.parse(scheduledTargets.find(({ Arn }) => Arn === ref).Input);
      return runStateMachine(JSON.parse(Properties.DefinitionString), input, (arn, event) =>
        invoke(arn, event, timeoutMs),
      );
    },
  };
}
