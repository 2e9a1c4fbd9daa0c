import type { PoolConfig } from "pg";
import type { Database } from "../../lib/store/db/database.ts";
import { connectServer } from "../../lib/store/db/serverDatabase.ts";

/**
 * Connects on the first query and disconnects before the invocation ends. A frozen function cannot close an idle
 * connection, and one open connection keeps the cluster from pausing.
 */
export async function withAurora<Result>(
  login: Pick<PoolConfig, "user" | "password">,
  use: (db: Database) => Promise<Result>,
): Promise<Result> {
  // A cluster that has been paused for a day can take over 30 seconds to wake.
  const db = connectServer({ ...login, ssl: { rejectUnauthorized: true }, max: 3, connectionTimeoutMillis: 90_000 });
  try {
    return await use(db);
  } finally {
    await db.close();
  }
}
