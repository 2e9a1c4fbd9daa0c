import { existsSync } from "node:fs";
import type { Command } from "commander";
import { UsageError } from "../../errors.ts";
import type { PredictionSettings } from "../../pipeline/corpora/predictJobs.ts";
import { addMetadataOptions, kindOption, type MetadataFlags, metadataOf, workersOption } from "../globalOptions.ts";
import { progressBar } from "../progressBar.ts";
import { plural, print, printable, warn } from "../terminal.ts";
import { addDecodingOptions, decodingOf } from "./decodingOptions.ts";

type Flags = MetadataFlags & PredictionSettings & Parameters<typeof decodingOf>[0] & { workers?: number };

/** Past these, messages are only counted: a million notes without a date would give a million lines. */
const MAX_WARNINGS = 20;

export function addPredictCommand(program: Command): void {
  const command = addMetadataOptions(
    program
      .command("predict")
      .description("write results as files, with no database: Anafora for notes, brat and GEM for guidelines")
      .argument("<path>")
      .requiredOption("--out <dir>", "where to write them")
      .addOption(kindOption("what the files are", ["notes", "guidelines"]).default("notes"))
      .option("--given", "take mentions or segments from the labels beside each text")
      .option("--model <file>", "a model or an edited tree, in place of the shipped models"),
  );
  addDecodingOptions(command)
    .addOption(workersOption())
    .action(async (path: string, flags: Flags) => {
      const { kind, out, given, model, workers } = flags;
      if (model && !existsSync(model)) throw new UsageError(`There is no model file ${model}.`);
      const { localBatches, withLabelFiles } = await import("../../pipeline/local/localBatches.ts");
      const { predict } = await import("../../pipeline/corpora/predict.ts");
      const options = {
        kind,
        out,
        given,
        model,
        workers,
        decoding: decodingOf(flags),
        metadata: await metadataOf(flags),
      };
      const [batch] = await localBatches(given ? await withLabelFiles(path) : [path], "predict");

      const bar = progressBar("predict");
      const [failures, warnings]: [string[], string[]] = [[], []];
      let [done, warned] = [0, 0];
      await predict(batch!.files, options, (predictions, read) => {
        for (const prediction of predictions) {
          if ("error" in prediction) {
            failures.push(`failed: ${prediction.path}: ${prediction.error}`);
            continue;
          }
          done += 1;
          for (const warning of prediction.warnings) {
            if (++warned <= MAX_WARNINGS) warnings.push(`warning: ${prediction.path}: ${warning}`);
          }
        }
        bar.update(done + failures.length, read);
      }).finally(bar.stop);

      for (const line of [...warnings, ...failures]) warn(line);
      if (warned > MAX_WARNINGS) warn(`${plural(warned - MAX_WARNINGS, "more warning")} not shown.`);
      print(printable(`Wrote ${plural(done, "document")} to ${out}; ${failures.length} failed.`));
      if (failures.length > 0) process.exitCode = 1;
    });
}
