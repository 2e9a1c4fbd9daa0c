import type { Command } from "commander";
import type { Kind } from "../../documents/document.ts";
import { failureLines } from "../failureLines.ts";
import { type GlobalOptions, kindOption, workersOption } from "../globalOptions.ts";
import { progressBar } from "../progressBar.ts";
import { runOperation } from "../runOperation.ts";
import { plural, print, warn } from "../terminal.ts";

export function addReprocessCommand(program: Command): void {
  program
    .command("reprocess")
    .description("run failed documents again, and those whose model is no longer the active one")
    .option("--batch <name>", "only this batch")
    .addOption(kindOption("only this kind"))
    .option("--all", "also documents that are up to date")
    .addOption(workersOption())
    .action(async ({ batch, kind, all }: { batch?: string; kind?: Kind; all?: boolean }, command: Command) => {
      const { institution, deployment } = command.optsWithGlobals<GlobalOptions>();
      const request = { command: "reprocess", batch, kind, all } as const;
      const { stale, failed, unpackAgain } = await runOperation<"reprocess">(
        command,
        request,
        async (services, run) => {
          const { reprocessHere } = await import("../../pipeline/reprocessHere.ts");
          const bar = progressBar("reprocess");
          const { failures, ...result } = await reprocessHere(
            services,
            { institution, batch, kind },
            run,
            bar.update,
          ).finally(bar.stop);
          for (const line of failureLines(failures)) warn(line);
          for (const key of result.unpackAgain) warn(`This file must be ingested again: ${key}`);
          if (failures.length > 0) process.exitCode = 1;
          return result;
        },
      );
      const files = deployment && unpackAgain.length > 0 ? `, and ${plural(unpackAgain.length, "file")} to unpack` : "";
      print(
        `${deployment ? "Queued" : "Reprocessed"} ${stale} stale and ${plural(failed, "failed document")}${files}.`,
      );
    });
}
