import { readFile } from "node:fs/promises";
import { InvokeCommand, LambdaClient } from "@aws-sdk/client-lambda";
import { z } from "zod";
import { ChronoscopeError, InputError, ModelFileError, UsageError } from "../errors.ts";
import type { AdminRequest, AdminResponse } from "../pipeline/admin/adminProtocol.ts";

/** What `cdk deploy --outputs-file` writes: the outputs of each stack. */
const outputsSchema = z.record(z.string(), z.object({ AdminFunctionArn: z.string().optional() }));

/** A refusal is thrown as what it was, so that the exit status is the same as on one machine. */
const REFUSALS: Record<string, typeof ChronoscopeError> = { InputError, ModelFileError, UsageError };

/** Runs an operation of `operate` on a deployment, and gives its result. */
export async function operateDeployment(outputsFile: string, operation: unknown): Promise<unknown> {
  const FunctionName = await adminFunctionArn(outputsFile);
  const client = new LambdaClient({
    region: FunctionName.split(":")[3],
    // Sending a rollback twice would roll back twice.
    maxAttempts: 1,
  });
  const request: AdminRequest = { task: "operate", operation };
  const { Payload, FunctionError } = await client
    .send(new InvokeCommand({ FunctionName, Payload: JSON.stringify(request) }))
    .catch((error: Error) => {
      throw new ChronoscopeError(`Could not call the deployment's admin function: ${error.message || error.name}`);
    })
    .finally(() => client.destroy());

  const payload = JSON.parse(Payload!.transformToString());
  if (FunctionError) throw new ChronoscopeError(`The deployment's admin function failed: ${payload.errorMessage}`);
  const response: AdminResponse = payload;
  if (!("refusal" in response)) return response.result;
  const { name, message } = response.refusal;
  throw new (REFUSALS[name] ?? ChronoscopeError)(message);
}

async function adminFunctionArn(outputsFile: string): Promise<string> {
  const stacks = await readFile(outputsFile, "utf8")
    .then((text) => outputsSchema.parse(JSON.parse(text)))
    .catch(() => {
      throw new UsageError(`${outputsFile} is missing, or is not what "cdk deploy --all --outputs-file" writes.`);
    });
  const arns = Object.values(stacks).flatMap((outputs) => outputs.AdminFunctionArn ?? []);
  if (arns.length !== 1)
    throw new UsageError(`${outputsFile} must name one AdminFunctionArn, and names ${arns.length}.`);
  return arns[0]!;
}
