import { fileOfEntry } from "../documents/batches/names.ts";
import type { BatchCounts, Failure } from "../store/queue/batchStatus.ts";
import { plural, printable } from "./terminal.ts";

const MAX_LISTED = 20;

export function failureLines(failures: Pick<Failure, "name" | "path" | "error">[], failed = failures.length): string[] {
  const lines = failures
    .slice(0, MAX_LISTED)
    .map(({ name, path, error }) =>
      printable(`failed: ${name}: ${error}${!path || name.endsWith(path) ? "" : ` (in ${fileOfEntry(path)})`}`),
    );
  if (failed <= lines.length) return lines;
  const query = "select batch, source, name, error from documents where status = 'failed'";
  return [...lines, `and ${failed - lines.length} more: chronoscope sql "${query}"`];
}

/** What to know of a batch besides its failures. A deployment of an earlier release gives neither count. */
export function noticeLines({ batch, warned, dropped }: Pick<BatchCounts, "batch" | "warned" | "dropped">): string[] {
  const query = "select batch, name, warnings from documents where cardinality(warnings) > 0";
  return [
    dropped > 0 && `Removed ${plural(dropped, "document")} from ${batch}: a file was sent again without them.`,
    warned > 0 && `${plural(warned, "document")} with warnings in ${batch}: chronoscope sql "${query}"`,
  ].flatMap((line) => (line ? printable(line) : []));
}
