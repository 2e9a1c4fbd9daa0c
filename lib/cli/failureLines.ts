import type { Failure } from "../store/queue/batchStatus.ts";
import { printable } from "./terminal.ts";

const MAX_LISTED = 20;

export function failureLines(failures: Pick<Failure, "name" | "error">[], failed = failures.length): string[] {
  const lines = failures.slice(0, MAX_LISTED).map(({ name, error }) => printable(`failed: ${name}: ${error}`));
  if (failed <= lines.length) return lines;
  const query = "select batch, name, error from documents where status = 'failed'";
  return [...lines, `and ${failed - lines.length} more: chronoscope sql "${query}"`];
}
