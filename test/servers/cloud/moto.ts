import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import * as s3 from "@aws-sdk/client-s3";
import { CreateSecretCommand, SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import { CreateQueueCommand, SQSClient } from "@aws-sdk/client-sqs";
import { OPERATOR } from "./policies.ts";
import { REGION, type Resolved } from "./resolveTemplates.ts";

export type Moto = Awaited<ReturnType<typeof startMoto>>;

export async function startMoto() {
  const command = process.env.MOTO_SERVER || "moto_server";
  const server = spawn(command, ["--host", "127.0.0.1", "--port", "0"], {
    env: { PATH: process.env.PATH, AWS_EC2_METADATA_DISABLED: "true" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const endpoint = await new Promise<string>((resolve, reject) => {
    const fail = () => reject(new Error(`${command} did not start. Install moto, or name its server in MOTO_SERVER.`));
    server.on("error", fail).on("exit", fail);
    createInterface(server.stderr).on("line", (line) => {
      const address = /Running on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (address) resolve(address);
    });
  });
  const config = { endpoint, region: REGION, credentials: { accessKeyId: OPERATOR, secretAccessKey: "test" } };
  return {
    endpoint,
    s3: new s3.S3Client(config),
    sqs: new SQSClient(config),
    secrets: new SecretsManagerClient(config),
    async stop() {
      if (server.kill("SIGKILL")) await once(server, "exit");
    },
  };
}

/** moto deploys templates only in part, so their queues and buckets are created through its API. */
export async function createResources(moto: Moto, templates: Resolved, owner: object): Promise<void> {
  const queues = templates.ofType("AWS::SQS::Queue");
  const deadLettersFirst = queues.toSorted(
    (a, b) => Number("RedrivePolicy" in a.Properties) - Number("RedrivePolicy" in b.Properties),
  );
  for (const { ref, Properties } of deadLettersFirst) {
    const Attributes = Object.fromEntries(
      Object.entries(Properties).map(([name, value]) => [
        name,
        typeof value === "string" ? value : JSON.stringify(value),
      ]),
    );
    await moto.sqs.send(new CreateQueueCommand({ QueueName: ref.split("/").at(-1), Attributes }));
  }

  for (const { ref: Bucket, Properties } of templates.ofType("AWS::S3::Bucket")) {
    const { VersioningConfiguration, NotificationConfiguration: events } = Properties;
    await moto.s3.send(new s3.CreateBucketCommand({ Bucket }));
    if (VersioningConfiguration)
      await moto.s3.send(new s3.PutBucketVersioningCommand({ Bucket, VersioningConfiguration }));
    if (!events) continue;
    const QueueConfigurations = events.QueueConfigurations.map((rule: { Event: s3.Event; Queue: string }) => ({
      Events: [rule.Event],
      QueueArn: rule.Queue,
    }));
    await moto.s3.send(
      new s3.PutBucketNotificationConfigurationCommand({ Bucket, NotificationConfiguration: { QueueConfigurations } }),
    );
  }

  await moto.secrets.send(new CreateSecretCommand({ Name: "owner-secret", SecretString: JSON.stringify(owner) }));
}
