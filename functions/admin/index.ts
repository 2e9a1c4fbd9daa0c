import { ChronoscopeError } from "../../lib/errors.ts";
import type { AdminRequest, AdminResponse } from "../../lib/pipeline/admin/adminProtocol.ts";
import { operate } from "../../lib/pipeline/admin/operations.ts";
import type { Services } from "../../lib/pipeline/services.ts";
import { renewStatistics } from "../../lib/store/db/upkeep.ts";
import { requestIntake, requestReport } from "../shared/messages.ts";
import { withServices } from "../shared/services.ts";
import { observed } from "../shared/telemetry.ts";
import { dispatchLost } from "./dispatchLost.ts";
import { sweep } from "./sweep.ts";

export const handler = observed((request: AdminRequest, context) =>
  withServices(async (services): Promise<AdminResponse> => {
    if (request.task === "sweep") return { result: await sweep(services, context) };
    if (request.task === "dispatch") return { result: await daily(services) };
    return answer(services, request.operation);
  }),
);

async function daily(services: Services): Promise<void> {
  await dispatchLost(services);
  // Deleting an object from the inbox erases too, but far too often to do this each time.
  await renewStatistics(services.db);
}

async function answer(services: Services, operation: unknown): Promise<AdminResponse> {
  try {
    const result = await operate(services, operation);
    if ("unpackAgain" in result) for (const key of result.unpackAgain) await requestIntake(key);
    if ("erased" in result || "stale" in result) for (const batch of result.batches) await requestReport(batch);
    return { result };
  } catch (error) {
    if (error instanceof ChronoscopeError) return { refusal: { name: error.name, message: error.message } };
    throw error;
  }
}
