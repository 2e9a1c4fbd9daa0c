import { and, type Column, eq, type SQL, sql } from "drizzle-orm";
import type { BatchRef } from "../ids.ts";
import type { Database, Orm } from "./database.ts";

/** A transaction that has one institution's rows to itself. */
export interface Writer {
  tx: Orm;
  institution: string;
  /** To be queued after the commit. */
  newChunks: string[];
  /** Chunks that lost entries, whose work files must lose them too. */
  thinnedChunks: Set<string>;
  /** Batches that lost documents or have some to process again, whose reports are now stale. */
  changedBatches: Map<string, BatchRef>;
  /** Whether text was erased, so that its traces must go too. */
  hasErased: boolean;
}

/**
 * Writers of one institution take turns. Extraction is done before the lock is taken, so it is held briefly, and
 * choosing among a note's copies, matching labels and merging a patient's events need no finer locks.
 */
export function withWriter<Result>(
  db: Database,
  institution: string,
  write: (writer: Writer) => Promise<Result>,
): Promise<Result> {
  return db.orm.transaction(async (tx) => {
    // Every statement here looks rows up by key. Statistics lag behind a growing table, and PGlite gathers none by
    // itself, so the planner would otherwise scan whole tables for each chunk.
    await tx.execute(sql`
      select pg_advisory_xact_lock(hashtext('chronoscope'), hashtext(${institution})),
        set_config('enable_seqscan', 'off', true), set_config('enable_hashjoin', 'off', true),
        set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true)`);
    return write({
      tx,
      institution,
      newChunks: [],
      thinnedChunks: new Set(),
      changedBatches: new Map(),
      hasErased: false,
    });
  });
}

export function markChanged({ institution, changedBatches }: Writer, members: Omit<BatchRef, "institution">[]): void {
  for (const { kind, batch } of members) changedBatches.set(`${kind}/${batch}`, { institution, kind, batch });
}

export function inBatch(table: Record<keyof BatchRef, Column>, ref: BatchRef): SQL {
  return and(eq(table.institution, ref.institution), eq(table.kind, ref.kind), eq(table.batch, ref.batch))!;
}
