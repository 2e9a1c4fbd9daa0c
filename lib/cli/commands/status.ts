import { type Command, Option } from "commander";
import { UsageError } from "../../errors.ts";
import { failureLines, noticeLines } from "../batchLines.ts";
import { runOperation } from "../runOperation.ts";
import { print, printTable } from "../terminal.ts";

export function addStatusCommand(program: Command): void {
  program
    .command("status")
    .description("show each batch's progress and failures")
    .argument("[batch]")
    .addOption(new Option("--format <format>", "how to print it").choices(["table", "json"]).default("table"))
    .action(async (batch: string | undefined, { format }: { format: string }, command: Command) => {
      const { batches, failures } = await runOperation(command, { command: "status", batch });
      if (batch !== undefined && batches.length === 0) throw new UsageError(`There is no batch "${batch}".`);
      if (format === "json") return print(JSON.stringify({ batches, failures }, null, 2));
      if (batches.length === 0) return print("No batches yet. Add one with: chronoscope ingest PATH");
      printTable(
        ["batch", "kind", "documents", "done", "failed", "pending", "started", "finished", "warnings", "dropped"],
        batches.map((row) => [
          row.batch,
          row.kind,
          row.documents,
          row.done,
          row.failed,
          row.pending,
          row.startedAt,
          row.finishedAt,
          row.warned,
          row.dropped,
        ]),
      );
      for (const row of batches) for (const line of noticeLines({ ...row, warned: 0 })) print(`\n${line}`);
      const named = failures.map((failure) => ({ ...failure, name: `${failure.batch}/${failure.name}` }));
      const failed = batches.reduce((sum, row) => sum + row.failed, 0);
      if (failed > 0) print(`\n${failureLines(named, failed).join("\n")}`);
    });
}
