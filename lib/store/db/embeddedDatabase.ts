import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { PGlite, types } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import type { Database } from "./database.ts";
import { lockFolder } from "./lockFolder.ts";
import { TEXT_ARRAY, valueParsers } from "./valueParsers.ts";

const parsers = valueParsers((value) => types.arrayParser(value, String, TEXT_ARRAY));

/** Opens the database of a data folder, and creates it on first use. */
export async function openEmbedded(dataFolder: string): Promise<Database> {
  const unlock = await lockFolder(dataFolder);
  try {
    const database = await embeddedDatabase(await openPglite(dataFolder));
    return { ...database, close: () => database.close().finally(unlock) };
  } catch (error) {
    await unlock();
    throw error;
  }
}

/** The caller holds the folder's lock. */
export async function openPglite(dataFolder: string): Promise<PGlite> {
  const folder = join(dataFolder, "database");
  if (!existsSync(folder)) await create(folder);
  return PGlite.create(folder);
}

/** Under another name until it is whole, so that an interrupted first run leaves nothing broken. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, folder);
}

export async function embeddedDatabase(pglite: PGlite): Promise<Database> {
  // A log file that is kept for reuse keeps its size and its old text.
  await pglite.exec("set time zone 'UTC'; set wal_recycle = off");
  const orm = drizzle(pglite, { casing: "snake_case" });
  return {
    orm,
    pglite,
    readOnly: (use) =>
      pglite.transaction(async (transaction) => {
        await transaction.exec("set transaction read only");
        const result = await use(async (statement) => {
          const { fields, rows } = await transaction.query<unknown[]>(statement, [], { rowMode: "array", parsers });
          return { columns: fields.map((field) => field.name), rows };
        });
        await transaction.rollback();
        return result;
      }),
    applyMigrations: (migrations) => migrate(orm, migrations),
    close: () => pglite.close(),
  };
}
