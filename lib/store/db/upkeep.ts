import { sql } from "drizzle-orm";
import type { Database } from "./database.ts";

/** A server gathers its own. Without them, analysts' queries get poor plans. */
export async function gatherStatistics(db: Database): Promise<void> {
  if (db.pglite) await db.orm.execute(sql`analyze`);
}
