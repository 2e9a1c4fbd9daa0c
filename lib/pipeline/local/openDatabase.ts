import type { Database } from "../../store/db/database.ts";
import { migrate } from "../../store/db/migrate.ts";

export interface DatabaseOptions {
  data: string;
  databaseUrl?: string | undefined;
}

/** The server at `databaseUrl`, else the data folder's embedded database, with its schema up to date. */
export async function openDatabase({ data, databaseUrl }: DatabaseOptions): Promise<Database> {
  const db = databaseUrl
    ? (await import("../../store/db/serverDatabase.ts")).connectServer({ connectionString: databaseUrl })
    : await (await import("../../store/db/embeddedDatabase.ts")).openEmbedded(data);
  try {
    await migrate(db);
    return db;
  } catch (error) {
    await db.close();
    throw error;
  }
}
