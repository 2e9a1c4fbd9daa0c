import type { Database } from "../../store/db/database.ts";
import { announce, lockFolder } from "../../store/db/lockFolder.ts";
import { migrate } from "../../store/db/migrate.ts";
import { connectServer } from "../../store/db/serverDatabase.ts";
import { postgresPort } from "../../store/port/postgresPort.ts";
import { listen } from "./listen.ts";

export interface SharedDatabase extends Database {
  port: number;
}

/** Opens a data folder's database behind a Postgres port. This process is then one client among others. */
export async function shareEmbedded(
  dataFolder: string,
  wantedPort: number,
  onError: (error: unknown) => void,
): Promise<SharedDatabase> {
  const closers = [await lockFolder(dataFolder)];
  async function close(): Promise<void> {
    for (const each of closers.toReversed()) await each();
  }
  try {
    const { server, ownDatabase, close: closeDatabase } = await postgresPort(dataFolder, onError);
    closers.push(closeDatabase);
    const { port, close: closePort } = await listen(server, wantedPort, "--postgres-port");
    const url = `postgres://postgres@127.0.0.1:${port}/${ownDatabase}?sslmode=disable`;
    const db = connectServer({ connectionString: url, options: "-c default_transaction_read_only=off", max: 1 });
    // The port closes first, which stops any query that this client would wait for.
    closers.push(db.close, closePort);
    await migrate(db);
    await announce(dataFolder, url);
    return { ...db, port, close };
  } catch (error) {
    await close();
    throw error;
  }
}
