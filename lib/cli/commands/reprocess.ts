import type { Command } from "commander";
import type { Kind } from "../../documents/document.ts";
import type { BatchStatus } from "../../store/queue/batchStatus.ts";
import { failureLines } from "../batchLines.ts";
import { type GlobalOptions, kindOption, workersOption } from "../globalOptions.ts";
import { progressBar } from "../progressBar.ts";
import { runOperation } from "../runOperation.ts";
import { plural, print, warn } from "../terminal.ts";

interface Flags {
  batch?: string;
  kind?: Kind;
  all?: boolean;
}

export function addReprocessCommand(program: Command): void {
  program
    .command("reprocess")
    .description("run failed documents again, and those that another release or model has processed")
    .option("--batch <name>", "only this batch")
    .addOption(kindOption("only this kind"))
    .option("--all", "also documents that are up to date")
    .addOption(workersOption())
    .action(reprocess);
}

async function reprocess({ batch, kind, all }: Flags, command: Command): Promise<void> {
  const { institution, deployment } = command.optsWithGlobals<GlobalOptions>();
  const request = { command: "reprocess", batch, kind, all } as const;
  const { stale, failed, unpackAgain, missedErasures } = await runOperation<"reprocess">(
    command,
    request,
    async (services, run) => {
      const { reprocessHere } = await import("../../pipeline/local/reprocessHere.ts");
      const bar = progressBar("reprocess");
      const selection = { institution, batch, kind };
      const { result, status } = await reprocessHere(services, selection, run, bar.update).finally(bar.stop);
      reportRemaining(status, result.unpackAgain);
      return result;
    },
  );
  if (missedErasures > 0)
    warn(
      `Erased ${plural(missedErasures, "document")} of patients who had been erased under another spelling of their id.`,
    );
  const files = deployment && unpackAgain.length > 0 ? `, and ${plural(unpackAgain.length, "file")} to unpack` : "";
  print(`${deployment ? "Queued" : "Reprocessed"} ${stale} stale and ${plural(failed, "failed document")}${files}.`);
}

/** One machine keeps no copy of a file that it did not finish unpacking. */
function reportRemaining({ batches, failures }: BatchStatus, unpackAgain: string[]): void {
  const lines = [
    ...failureLines(
      failures,
      batches.reduce((sum, each) => sum + each.failed, 0),
    ),
    ...unpackAgain.map((key) => `This file must be ingested again: ${key}`),
    ...batches
      .filter((each) => !each.finishedAt)
      .map((each) => `Batch ${each.batch} is not all unpacked: ingest it again.`),
  ];
  for (const line of lines) warn(line);
  if (lines.length > 0) process.exitCode = 1;
}
