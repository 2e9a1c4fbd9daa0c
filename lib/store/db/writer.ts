import { and, type Column, eq, type SQL, sql } from "drizzle-orm";
import type { BatchRef } from "../ids.ts";
import type { CopyIn, Database, Orm } from "./database.ts";

/** A transaction that changes one institution's rows. */
export interface Writer {
  tx: Orm;
  copyIn?: CopyIn | undefined;
  institution: string;
  /** Set while other writers may be at work too, with how many steps of `locks.ts` it has taken. */
  sharing?: { steps: number } | undefined;
  /** To be queued after the commit. */
  newChunks: string[];
  /** Chunks that lost entries, whose work files must lose them too. */
  thinnedChunks: Set<string>;
  /** Batches that lost documents or have some to process again, whose reports are now stale. */
  changedBatches: Map<string, BatchRef>;
  /** Whether text was erased, so that its traces must go too. */
  hasErased: boolean;
}

export interface WriterOptions {
  /** It takes the finer locks of `locks.ts`, so others that do can write at the same time. It may be run twice. */
  shared?: boolean;
}

class NeedsInstitution extends Error {}

/** For what no finer lock covers. A writer that shares the institution is rolled back, and runs again alone. */
export function requireAlone(writer: Writer): void {
  if (writer.sharing) throw new NeedsInstitution();
}

/** By default a writer has the institution to itself: it waits for those at work, and later ones wait for it. */
export async function withWriter<Result>(
  db: Database,
  institution: string,
  write: (writer: Writer) => Promise<Result>,
  options: WriterOptions = {},
): Promise<Result> {
  // The embedded database runs one transaction at a time anyway.
  const shared = options.shared && !db.pglite;
  const lock = sql.raw(shared ? "pg_advisory_xact_lock_shared" : "pg_advisory_xact_lock");
  async function run(tx: Orm, copyIn?: CopyIn): Promise<Result> {
    // Every statement here looks rows up by key. Statistics lag behind a growing table, and PGlite gathers none by
    // itself, so the planner would otherwise scan whole tables for each chunk.
    await tx.execute(sql`
      select ${lock}(hashtext('chronoscope'), hashtext(${institution})),
        set_config('enable_seqscan', 'off', true), set_config('enable_hashjoin', 'off', true),
        set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true)`);
    return write({
      tx,
      copyIn,
      institution,
      sharing: shared ? { steps: 0 } : undefined,
      newChunks: [],
      thinnedChunks: new Set(),
      changedBatches: new Map(),
      hasErased: false,
    });
  }
  try {
    return await (db.transactionWithCopy ? db.transactionWithCopy(run) : db.orm.transaction((tx) => run(tx)));
  } catch (error) {
    if (error instanceof NeedsInstitution) return withWriter(db, institution, write);
    throw error;
  }
}

export function markChanged({ institution, changedBatches }: Writer, members: Omit<BatchRef, "institution">[]): void {
  for (const { kind, batch } of members) changedBatches.set(`${kind}/${batch}`, { institution, kind, batch });
}

export function inBatch(table: Record<keyof BatchRef, Column>, ref: BatchRef): SQL {
  return and(eq(table.institution, ref.institution), eq(table.kind, ref.kind), eq(table.batch, ref.batch))!;
}
