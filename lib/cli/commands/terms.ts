import { readFile, stat } from "node:fs/promises";
import { type Command, Option } from "commander";
import { InputError, UsageError } from "../../errors.ts";
import { SPREADSHEET_CSV } from "../csv.ts";
import { runOperation } from "../runOperation.ts";
import { plural, print, printTable } from "../terminal.ts";

const COLUMNS = ["term", "concept_id", "name", "domain", "parents", "language"] as const;

export function addTermsCommand(program: Command): void {
  const terms = program.command("terms").description("import and list an institution's own terms and concepts");
  terms
    .command("import")
    .description("add terms from a table; they win over the shipped ones")
    .argument("<file>", `CSV, TSV or XLSX, with the column term and some of ${COLUMNS.slice(1).join(", ")}`)
    .option("--replace", "drop the terms imported before")
    .option("--encoding <name>", "the file's encoding, if it is not UTF-8")
    .action(importFile);
  terms
    .command("list")
    .description("list the institution's own terms")
    .addOption(new Option("--format <format>", "how to print it").choices(["table", "json", "csv"]).default("table"))
    .action(list);
}

async function importFile(path: string, flags: { replace?: boolean; encoding?: string }, command: Command) {
  const { MAX_TERMS, readTermTable, tooManyTerms } = await import("../../documents/batches/tables/termTable.ts");
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new UsageError(`There is no file ${path}.`);
  if (found.size > MAX_TERMS.bytes) throw tooManyTerms();
  const rows = await readTermTable(await readFile(path), flags.encoding);
  if (rows.length > MAX_TERMS.rows || Buffer.byteLength(JSON.stringify(rows)) > MAX_TERMS.bytes) throw tooManyTerms();
  if (rows.length === 0 && !flags.replace)
    throw new InputError("The table has no rows. With --replace, it drops all terms.");

  const request = { command: "terms import", rows, replace: flags.replace } as const;
  const { imported, total, changed } = await runOperation<"terms import">(command, request);
  print(`Imported ${plural(imported, "term")}. The institution has ${total} of its own.`);
  print(changed ? "Stored documents keep their results until you run reprocess." : "Nothing has changed.");
}

async function list({ format }: { format: "table" | "json" | "csv" }, command: Command): Promise<void> {
  const listed = await runOperation(command, { command: "terms list" });
  const rows = listed.map((term) => COLUMNS.map((column) => term[column]));
  if (format === "json") print(JSON.stringify(listed, null, 2));
  else if (format === "table") printTable([...COLUMNS], rows);
  else {
    const { stringify } = await import("csv-stringify/sync");
    process.stdout.write(stringify([COLUMNS, ...rows], SPREADSHEET_CSV));
  }
}
