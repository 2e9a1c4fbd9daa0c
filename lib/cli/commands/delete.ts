import type { Command } from "commander";
import { UsageError } from "../../errors.ts";
import type { Target } from "../../pipeline/admin/erase.ts";
import { type GlobalOptions, kindOption } from "../globalOptions.ts";
import { runOperation } from "../runOperation.ts";
import { plural, print, warn } from "../terminal.ts";

const WHAT_REMAINS =
  "The uploaded files remain, and so does the text in the server's backups, write-ahead log and unvacuumed disk space. " +
  "See docs/erasure.md.";

export function addDeleteCommand(program: Command): void {
  program
    .command("delete")
    .description("erase a batch, document or patient, with their labels and work files")
    .option("--batch <name>", "this batch; with --document, where to look for it")
    .option("--document <name>", "this note_id, path or document_id, in every copy")
    .option("--patient <id>", "this patient, who is also left out of later uploads")
    .addOption(kindOption("of this kind only"))
    .option("--allow-again", "with --patient: erase nothing, and let later uploads bring them back")
    .action(async ({ allowAgain, ...target }: Target & { allowAgain?: boolean }, command: Command) => {
      if (allowAgain) {
        if (!target.patient) throw new UsageError("--allow-again goes with --patient.");
        const { wasErased } = await runOperation(command, { command: "allow", patient: target.patient });
        return print(wasErased ? "Later uploads can bring this patient back." : "This patient had not been erased.");
      }
      const { institution, deployment } = command.optsWithGlobals<GlobalOptions>();
      const request = { command: "delete", ...target } as const;
      const { erased, labels, statisticsRenewed } = await runOperation<"delete">(
        command,
        request,
        async (services, run) => {
          const { sweepWorkFiles } = await import("../../pipeline/local/resume.ts");
          await sweepWorkFiles(services, institution);
          return run();
        },
      );
      print(`Erased ${plural(erased, "document")}${labels > 0 ? `, and the labels of ${labels}` : ""}.`);
      if (target.patient) print("Later uploads will leave this patient out.");
      if (statisticsRenewed === false)
        warn("The planner's statistics may still quote it. Run this again as the database's owner.");
      if (deployment || process.env.DATABASE_URL) warn(WHAT_REMAINS);
    });
}
