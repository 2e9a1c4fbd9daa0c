import type { Database } from "../../store/db/database.ts";
import { servedAt } from "../../store/db/lockFolder.ts";
import { migrate } from "../../store/db/migrate.ts";

export interface DatabaseOptions {
  data: string;
  databaseUrl?: string | undefined;
  /** Such a command can go through `serve`, while that holds the embedded database. */
  onlyReads?: boolean | undefined;
}

/** The server at `databaseUrl`, else the data folder's embedded database, with its schema up to date. */
export async function openDatabase({ data, databaseUrl, onlyReads }: DatabaseOptions): Promise<Database> {
  const url = databaseUrl || (onlyReads && (await servedAt(data)));
  const db = url
    ? (await import("../../store/db/serverDatabase.ts")).connectServer({ connectionString: url })
    : await (await import("../../store/db/embeddedDatabase.ts")).openEmbedded(data);
  try {
    await migrate(db);
    return db;
  } catch (error) {
    await db.close();
    throw error;
  }
}
