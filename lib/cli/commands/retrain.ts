import type { Command } from "commander";
import { UsageError } from "../../errors.ts";
import { checkMinimums, DEFAULT_MINIMUMS } from "../../pipeline/retrain/minimums.ts";
import type { Report } from "../../pipeline/retrain/retrainHere.ts";
import { type GlobalOptions, withServices } from "../globalOptions.ts";
import { progressBar } from "../progressBar.ts";
import { plural, print, warn } from "../terminal.ts";

export function addRetrainCommand(program: Command): void {
  program
    .command("retrain")
    .description("learn from new labels, and promote what is better: for every institution, unless one is named")
    .option("--min-notes <n>", "labelled notes that a run needs", Number, DEFAULT_MINIMUMS.notes)
    .option("--min-guidelines <n>", "labelled guidelines that a run needs", Number, DEFAULT_MINIMUMS.guidelines)
    .action(async (flags: { minNotes: number; minGuidelines: number }, command: Command) => {
      const { deployment, institution } = command.optsWithGlobals<GlobalOptions>();
      if (deployment) {
        throw new UsageError(
          "A deployment retrains on its schedule. To start it now: aws stepfunctions start-execution --state-machine-arn RETRAIN_STATE_MACHINE_ARN",
        );
      }
      const minimums = checkMinimums({ notes: flags.minNotes, guidelines: flags.minGuidelines });
      const only = command.getOptionValueSourceWithGlobals("institution") === "default" ? undefined : institution;
      const { retrainHere } = await import("../../pipeline/retrain/retrainHere.ts");

      await withServices(command, async (services) => {
        const bar = progressBar("retrain", "passes");
        let reports = 0;
        for await (const report of retrainHere(services, { institution: only, minimums, onPass: bar.update })) {
          bar.stop();
          reports++;
          const line = `${report.institution}, ${report.kind} in ${report.language}: ${describe(report)}`;
          if (report.result === "failed") process.exitCode = 1;
          (report.result === "failed" ? warn : print)(line);
        }
        if (reports === 0) {
          print(
            `No labels yet: a run needs ${minimums.notes} notes or ${minimums.guidelines} guidelines. ` +
              "Add them with: chronoscope ingest --kind annotations PATH, or review some with: chronoscope serve --reviewer NAME",
          );
        }
      });
    });
}

function describe(report: Report): string {
  const chronoscope =
    report.institution === "default" ? "chronoscope" : `chronoscope --institution ${report.institution}`;
  switch (report.result) {
    case "no new labels":
      return "no new labels, so nothing to do.";
    case "too few": {
      const noun = report.kind === "notes" ? "note" : "guideline";
      const why = report.newPatients ? ", of other patients, to keep the held-out labels apart from training" : "";
      return `too few labels. It has ${plural(report.labelled, `labelled ${noun}`)} and needs ${report.needed} more${why}.`;
    }
    case "postponed":
      return "the labels kept changing. Run it again when the upload has finished.";
    case "promoted":
      return `promoted ${report.version}. ${report.reason}\n  To bring stored documents up to date: ${chronoscope} reprocess`;
    case "ready":
      return `${report.version} is ready, but the model in use is pinned. ${report.reason}\n  To use it: ${chronoscope} models promote ${report.version}`;
    case "rejected":
      return `rejected ${report.version}. ${report.reason}`;
    case "failed":
      return `failed, and the model in use has not changed. ${report.error}`;
  }
}
