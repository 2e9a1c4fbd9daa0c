#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { InputError, ModelFileError, UsageError } from "../errors.ts";
import { packagePath } from "../packagePath.ts";
import { describeError } from "../pipeline/safeError.ts";
import { addConceptsCommand } from "./commands/concepts.ts";
import { addDeleteCommand } from "./commands/delete.ts";
import { addEvaluateCommand } from "./commands/evaluate.ts";
import { addExportCommand } from "./commands/export.ts";
import { addIngestCommand } from "./commands/ingest.ts";
import { addModelsCommand } from "./commands/models.ts";
import { addPredictCommand } from "./commands/predict.ts";
import { addReprocessCommand } from "./commands/reprocess.ts";
import { addRetrainCommand } from "./commands/retrain.ts";
import { addRolesCommand } from "./commands/roles.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addSqlCommand } from "./commands/sql.ts";
import { addStatusCommand } from "./commands/status.ts";
import { addTermsCommand } from "./commands/terms.ts";
import { addTrainCommand } from "./commands/train.ts";
import { addUploadCommand } from "./commands/upload.ts";
import { addGlobalOptions } from "./globalOptions.ts";
import { printable } from "./terminal.ts";

// The SDK is pinned to a release that supports Node 20.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
const program = new Command("chronoscope")
  .description(description)
  .version(version)
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();
addGlobalOptions(program);
for (const addCommand of [
  addIngestCommand,
  addUploadCommand,
  addSqlCommand,
  addConceptsCommand,
  addStatusCommand,
  addReprocessCommand,
  addDeleteCommand,
  addExportCommand,
  addServeCommand,
  addPredictCommand,
  addTrainCommand,
  addEvaluateCommand,
  addRetrainCommand,
  addModelsCommand,
  addTermsCommand,
  addRolesCommand,
]) {
  addCommand(program);
}

// A reader such as `head` may stop listening. The command still finishes, and closes its database.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    process.stderr.write(`chronoscope: ${describeError(error).split("\n").map(printable).join("\n")}\n`);
    process.exitCode = [UsageError, ModelFileError, InputError].some((kind) => error instanceof kind) ? 2 : 1;
  }
}
