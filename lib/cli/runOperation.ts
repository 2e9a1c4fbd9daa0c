import type { Command } from "commander";
import type { Operation, ResultOf } from "../pipeline/admin/operations.ts";
import type { LocalServices } from "../pipeline/local/localServices.ts";
import { type GlobalOptions, withServices } from "./globalOptions.ts";

type Request<Name extends Operation["command"]> =
  Extract<Operation, { command: Name }> extends infer Each
    ? Each extends unknown
      ? Omit<Each, "institution"> & { command: Name }
      : never
    : never;

/** Runs an operation on the deployment if one is named, else here, where it also waits for the work that follows. */
export async function runOperation<Name extends Operation["command"]>(
  command: Command,
  request: Request<Name> & { command: Name },
  locally?: (services: LocalServices, run: () => Promise<ResultOf[Name]>) => Promise<ResultOf[Name]>,
): Promise<ResultOf[Name]> {
  const { deployment, institution } = command.optsWithGlobals<GlobalOptions>();
  const operation = { ...request, institution } as Operation;
  if (deployment) {
    const { operateDeployment } = await import("./deployment.ts");
    return (await operateDeployment(deployment, operation)) as ResultOf[Name];
  }
  const { operate } = await import("../pipeline/admin/operations.ts");
  return withServices(command, async (services) => {
    const run = () => operate(services, operation) as Promise<ResultOf[Name]>;
    const result = await (locally ? locally(services, run) : run());
    await services.drain();
    return result;
  });
}
