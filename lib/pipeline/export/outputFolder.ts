import { appendFile, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Options } from "csv-stringify";
import { stringify } from "csv-stringify/sync";
import { UsageError } from "../../errors.ts";

export interface OutputFolder {
  write(path: string, content: string): Promise<void>;
  /** Starts a CSV file, and returns the function that adds rows to it. For a database, no text is altered. */
  table(
    path: string,
    columns: string[],
    reader?: "spreadsheet" | "database",
  ): Promise<(rows: object[]) => Promise<void>>;
}

/** Unless it may `replace` files, it stops at the first that exists. */
export function outputFolder(folder: string, { csv, replace }: { csv: Options; replace: boolean }): OutputFolder {
  async function write(path: string, content: string): Promise<void> {
    const file = join(folder, path);
    try {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, content, { flag: replace ? "w" : "wx" });
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === "EEXIST" && syscall === "open") {
        throw new UsageError(`${file} exists, and may hold corrections. Export to another folder, or delete it.`);
      }
      if (code === "EEXIST" || code === "ENOTDIR") throw new UsageError(`${dirname(file)} is not a folder.`);
      throw error;
    }
  }

  return {
    write,
    async table(path, columns, reader = "spreadsheet") {
      await write(path, stringify([columns]));
      return (rows) =>
        appendFile(
          join(folder, path),
          stringify(rows, { ...(reader === "spreadsheet" ? csv : { quoted_match: /\r/ }), columns }),
        );
    },
  };
}
