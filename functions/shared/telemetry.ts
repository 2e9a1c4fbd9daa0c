import { Logger } from "@aws-lambda-powertools/logger";
import { Metrics, MetricUnit } from "@aws-lambda-powertools/metrics";
import type { Context } from "aws-lambda";
import { describeError } from "../../lib/pipeline/safeError.ts";

export type MetricName = "DocumentsDone" | "DocumentsFailed" | "MessagesRetried" | "DeadLetters";

/** Log no event, key, chunk id or batch name: people put patients' names in paths. */
export const logger = new Logger();

// Metrics travel in the log, so the VPC needs no CloudWatch endpoint.
const metrics = new Metrics();

export function count(name: MetricName, value: number): void {
  if (value > 0) metrics.addMetric(name, MetricUnit.Count, value);
}

/** The runtime logs whatever a handler throws, causes and query parameters included, so only a description leaves. */
export function observed<Event, Result>(handler: (event: Event, context: Context) => Promise<Result>) {
  return async (event: Event, context: Context): Promise<Result> => {
    logger.addContext(context);
    try {
      return await handler(event, context);
    } catch (error) {
      throw new Error(loggable(error));
    } finally {
      if (metrics.hasStoredMetrics()) metrics.publishStoredMetrics();
    }
  };
}

/** The messages of AWS services can name an object's key. */
export function loggable(error: unknown): string {
  if (!(error instanceof Error && "$fault" in error && "$metadata" in error)) return describeError(error);
  const { httpStatusCode, requestId } = error.$metadata as { httpStatusCode?: number; requestId?: string };
  return `${error.name} (HTTP ${httpStatusCode}, request ${requestId})`;
}
