import { and, eq, sql } from "drizzle-orm";
import type { Orm } from "../db/database.ts";
import { sources } from "../schema/intake.ts";

/** Whether a table or archive of the institution is being cut into chunks. One begun longer ago than a function can run has died. */
export async function isUnpacking(orm: Orm, institution: string): Promise<boolean> {
  const isRecent = sql`${sources.updatedAt} > now() - interval '15 minutes'`;
  const found = await orm
    .select({ path: sources.path })
    .from(sources)
    .where(and(eq(sources.institution, institution), sql`${sources.state} = 'unpacking'`, isRecent))
    .limit(1);
  return found.length > 0;
}
