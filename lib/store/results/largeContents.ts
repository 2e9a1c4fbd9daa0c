import { and, eq, isNull, sql } from "drizzle-orm";
import type { Orm } from "../db/database.ts";
import type { Job } from "../queue/loadJobs.ts";
import { entries } from "../schema/intake.ts";

/** Sent as hex among other rows, a file takes some twenty times its size in memory before it is stored. */
const LARGE_BYTES = 1_000_000;

export const isLarge = (content: Uint8Array) => content.length > LARGE_BYTES;

/** Stores each large file in a statement of its own, unless its entry has it already. */
export async function storeLargeContents(orm: Orm, jobs: Pick<Job, "entryId" | "content">[]): Promise<void> {
  for (const { entryId, content } of jobs) {
    if (!content || !isLarge(content)) continue;
    const lacksIt = and(eq(entries.entryId, entryId), isNull(entries.content));
    if ((await orm.$count(entries, lacksIt)) === 0) continue;
    // Not a bytea parameter, which the embedded database's driver spells out byte by byte.
    const base64 = Buffer.from(content.buffer, content.byteOffset, content.length).toString("base64");
    await orm
      .update(entries)
      .set({ content: sql`decode(${base64}, 'base64')` })
      .where(lacksIt);
  }
}
