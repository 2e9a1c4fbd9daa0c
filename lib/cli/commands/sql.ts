import { type Command, Option } from "commander";
import { stringify } from "csv-stringify/sync";
import { UsageError } from "../../errors.ts";
import type { QueryResult } from "../../store/database.ts";
import { SPREADSHEET_CSV } from "../csv.ts";
import { withDatabase } from "../globalOptions.ts";
import { plural, print, printTable, warn } from "../terminal.ts";

const PRINTERS = {
  table({ columns, rows }: QueryResult) {
    printTable(columns, rows);
    warn(`(${plural(rows.length, "row")})`);
  },
  csv({ columns, rows }: QueryResult) {
    for (const row of [columns, ...rows]) process.stdout.write(stringify([row], SPREADSHEET_CSV));
  },
  json({ columns, rows }: QueryResult) {
    const repeated = columns.find((name, index) => columns.indexOf(name) !== index);
    if (repeated) throw new UsageError(`Two columns are named "${repeated}". For JSON, rename one with AS.`);
    print("[");
    rows.forEach((row, index) => {
      const object = Object.fromEntries(columns.map((name, column) => [name, row[column]]));
      print(`  ${JSON.stringify(object)}${index < rows.length - 1 ? "," : ""}`);
    });
    print("]");
  },
};

export function addSqlCommand(program: Command): void {
  program
    .command("sql")
    .description("run a read-only query")
    .argument("<query>", "one SQL statement")
    .addOption(new Option("--format <format>", "how to print the rows").choices(Object.keys(PRINTERS)).default("table"))
    .action(async (query: string, { format }: { format: keyof typeof PRINTERS }, command: Command) => {
      PRINTERS[format](await withDatabase(command, (db) => db.readOnly(query).catch(explain)));
    });
}

/** Postgres's own message about the user's own query, for their terminal. */
function explain(error: Error & { severity?: string; hint?: string }): never {
  if (error.severity !== "ERROR") throw error;
  throw new UsageError(`The query failed: ${error.message}${error.hint ? `. ${error.hint}` : ""}`);
}
