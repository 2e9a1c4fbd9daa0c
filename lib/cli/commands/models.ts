import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { type Command, Option } from "commander";
import { UsageError } from "../../errors.ts";
import { LANGUAGES } from "../../language/languages.ts";
import { IMPORT_PART_BYTES, MAX_IMPORT_BYTES } from "../../pipeline/registry/importLimits.ts";
import type { Change, ListedModel, Selection } from "../../pipeline/registry/manageModels.ts";
import type { Comparison } from "../../store/schema/models.ts";
import { type GlobalOptions, kindOption } from "../globalOptions.ts";
import { runOperation } from "../runOperation.ts";
import { cellText, print, printable, printTable } from "../terminal.ts";

type Flags = Pick<Selection, "kind" | "language">;
type Formatted = Flags & { format: "table" | "json" };

export function addModelsCommand(program: Command): void {
  const models = program
    .command("models")
    .description("list, inspect, promote, roll back, import and pin model versions");
  const subcommand = (usage: string, description: string) =>
    models
      .command(usage)
      .description(description)
      .addOption(kindOption("only this kind", ["notes", "guidelines"]))
      .addOption(new Option("--language <code>", "only this language").choices(LANGUAGES));
  const format = () => new Option("--format <format>", "how to print it").choices(["table", "json"]).default("table");

  subcommand("list", "list every version, the shipped ones too")
    .addOption(format())
    .action(async ({ format, ...flags }: Formatted, command: Command) => {
      const listed = await runOperation(command, { command: "models list", ...flags });
      format === "json" ? print(JSON.stringify(listed, null, 2)) : printList(listed);
    });
  subcommand("show <version>", "show a version's origin, settings and figures")
    .addOption(format())
    .action(async (version: string, { format, ...flags }: Formatted, command: Command) => {
      const model = await runOperation(command, { command: "models show", version, ...flags });
      format === "json" ? print(JSON.stringify(model, null, 2)) : printModel(model);
    });
  for (const [name, argument, description] of [
    ["promote", "<version>", 'put a version in use, or "shipped"'],
    ["rollback", "[version]", "withdraw the version in use, and go back to the one before it"],
    ["pin", "[version]", "stop retraining from replacing the models in use; a version is first promoted"],
    ["unpin", "[version]", "let retraining promote again"],
  ] as const) {
    subcommand(`${name} ${argument}`, description).action(async (version: string, flags: Flags, command: Command) => {
      printChanges(await runOperation(command, { command: `models ${name}`, version, ...flags }));
    });
  }
  subcommand("import <file>", "register a model file or an edited decision tree, and score it")
    .option("--promote", "also put it in use")
    .action(async (file: string, { promote, ...flags }: Flags & { promote?: boolean }, command: Command) => {
      const model = await importFile(command, file, flags);
      const { version, status } = model;
      printModel(model);
      print();
      if (promote) printChanges(await runOperation(command, { command: "models promote", version }));
      else if (status !== "active") print(`It is not in use until you run: models promote ${version}`);
    });
}

async function importFile(command: Command, path: string, flags: Flags): Promise<ListedModel> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new UsageError(`There is no file ${path}.`);
  if (found.size > MAX_IMPORT_BYTES) {
    throw new UsageError(`${path} is larger than a model file may be (${MAX_IMPORT_BYTES / 2 ** 20} MB).`);
  }
  let rest = await readFile(path);
  const staged: string[] = [];
  while (command.optsWithGlobals<GlobalOptions>().deployment && rest.length > IMPORT_PART_BYTES) {
    const content = rest.toString("base64", 0, IMPORT_PART_BYTES);
    staged.push((await runOperation(command, { command: "models stage", content })).part);
    rest = rest.subarray(IMPORT_PART_BYTES);
  }
  const content = rest.toString("base64");
  return runOperation(command, { command: "models import", name: basename(path), staged, content, ...flags });
}

const statusOf = ({ status, pinned }: ListedModel) => (pinned ? `${status}, pinned` : status);

function printList(listed: ListedModel[]): void {
  printTable(
    ["version", "kind", "language", "status", "trained", "parent", "held-out overall"],
    listed.map((model) => {
      const overall = model.metrics?.heldOut?.figures.overall;
      return [
        model.version,
        model.kind,
        model.language,
        statusOf(model),
        model.trainedAt?.slice(0, 10),
        model.parentVersion,
        overall && `${overall.candidate.toFixed(3)} against ${overall.active.toFixed(3)}`,
      ];
    }),
  );
}

function printModel(model: ListedModel): void {
  const { version, kind, language, reason, parentVersion, trainedAt, dataFingerprint, sha256, settings, metrics } =
    model;
  const status = statusOf(model);
  const fields = {
    version,
    kind,
    language,
    status,
    reason,
    parent: parentVersion,
    trained: trainedAt,
    labels: dataFingerprint,
    sha256,
    settings,
  };
  for (const [name, value] of Object.entries(fields)) {
    if (value) print(`${name.padEnd(10)}${printable(cellText(value))}`);
  }
  function printFigures(title: string, { documents, figures }: Comparison): void {
    print();
    printTable(
      [`${title} (${documents} ${kind})`, metrics!.comparedWith, version],
      Object.entries(figures).map(([name, { active, candidate }]) => [name, active.toFixed(3), candidate.toFixed(3)]),
    );
  }
  if (metrics?.heldOut) printFigures("held out", metrics.heldOut);
  if (metrics) printFigures("regression set", metrics.regression);
}

function printChanges(changes: Change[]): void {
  for (const { kind, language, active, previous, pinned } of changes) {
    const state = active === previous ? "stays in use" : `is now in use, in place of ${previous}`;
    print(
      `${kind} in ${language}: ${active} ${state}. Retraining ${pinned ? "cannot replace it (pinned)" : "can replace it"}.`,
    );
  }
  if (changes.some(({ active, previous }) => active !== previous)) {
    print("Stored documents keep their results until you run reprocess.");
  }
}
