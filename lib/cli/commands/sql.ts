import { type Command, Option } from "commander";
import { stringify } from "csv-stringify/sync";
import { UsageError } from "../../errors.ts";
import type { QueryResult } from "../../store/db/database.ts";
import { streamQuery } from "../../store/db/streamQuery.ts";
import { SPREADSHEET_CSV } from "../csv.ts";
import { withDatabase } from "../globalOptions.ts";
import { plural, printTable, warn } from "../terminal.ts";

type Pages = (onPage: (page: QueryResult) => void | Promise<void>) => Promise<void>;

/** Waits for a slow reader, so that rows do not pile up in memory. */
const write = (text: string) => new Promise<void>((resolve) => process.stdout.write(text, () => resolve()));

const PRINTERS = {
  // Held whole, since a column is as wide as its widest cell.
  async table(pages: Pages) {
    const all: QueryResult[] = [];
    await pages((page) => void all.push(page));
    const rows = all.flatMap((page) => page.rows);
    printTable(all[0]!.columns, rows);
    warn(`(${plural(rows.length, "row")})`);
  },
  async csv(pages: Pages) {
    let count = 0;
    await pages(({ columns, rows }) => write(stringify(count++ === 0 ? [columns, ...rows] : rows, SPREADSHEET_CSV)));
  },
  async json(pages: Pages) {
    let count = 0;
    await pages(({ columns, rows }) => {
      const repeated = columns.find((name, index) => columns.indexOf(name) !== index);
      if (repeated) throw new UsageError(`Two columns are named "${repeated}". For JSON, rename one with AS.`);
      const objects = rows.map((row) => Object.fromEntries(columns.map((name, column) => [name, row[column]])));
      return write(objects.map((object) => `${count++ === 0 ? "[" : ","}\n  ${JSON.stringify(object)}`).join(""));
    });
    await write(count === 0 ? "[]\n" : "\n]\n");
  },
};

export function addSqlCommand(program: Command): void {
  program
    .command("sql")
    .description("run a read-only query")
    .argument("<query>", "one SQL statement")
    // A query may start with a -- comment.
    .allowUnknownOption()
    .addOption(new Option("--format <format>", "how to print the rows").choices(Object.keys(PRINTERS)).default("table"))
    .action((query: string, { format }: { format: keyof typeof PRINTERS }, command: Command) =>
      withDatabase(command, (db) => PRINTERS[format]((onPage) => streamQuery(db, query, onPage).catch(explain))),
    );
}

/** Postgres's own message about the user's own query, for their terminal. */
function explain(error: Error & { severity?: string; hint?: string }): never {
  if (error.severity !== "ERROR") throw error;
  throw new UsageError(`The query failed: ${error.message}${error.hint ? `. ${error.hint}` : ""}`);
}
