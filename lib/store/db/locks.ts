import { sql } from "drizzle-orm";
import { locks } from "../schema/intake.ts";
import { isAnyOf, textArray } from "./bulk.ts";
import { selectRows } from "./database.ts";
import { requireAlone, type Writer } from "./writer.ts";

// The locks of writers that share an institution, held until they commit. Each takes these steps at most once and in
// this order, and the keys of a step in one order too, so they cannot deadlock.

const STEPS = ["notes", "patients", "vocabulary"] as const;

/** Whether a lock is needed. A step out of turn is not risked. */
function advance(writer: Writer, step: (typeof STEPS)[number]): boolean {
  if (!writer.sharing) return false;
  if (STEPS.indexOf(step) < writer.sharing.steps) requireAlone(writer);
  writer.sharing.steps = STEPS.indexOf(step) + 1;
  return true;
}

/**
 * A note's lock covers its rows and all its entries, and a patient's covers their merged rows.
 *
 * Advisory locks would not do, since a few dozen chunks hold more than a server has room for. But to insert a key waits
 * for any open transaction that has inserted it, even one that has deleted it again.
 */
export async function lockKeys(writer: Writer, step: "notes" | "patients", keys: Iterable<string>): Promise<void> {
  if (!advance(writer, step)) return;
  const { tx, institution } = writer;
  const taken = await selectRows<{ key: string }>(
    tx,
    sql`insert into ${locks} (key, institution)
        select distinct hashtextextended(${`${institution} ${step} `} || name, 0), ${institution}
        from unnest(${textArray(keys)}) name order by 1
        returning key::text`,
  );
  await tx.delete(locks).where(
    isAnyOf(
      locks.key,
      taken.map((row) => row.key),
    ),
  );
}

/** Of the lists of phrases and concepts in use. Any number may add to them, but one that prunes must see every event. */
export async function lockVocabulary(writer: Writer, { pruning }: { pruning: boolean }): Promise<void> {
  if (!advance(writer, "vocabulary")) return;
  const lock = sql.raw(pruning ? "pg_advisory_xact_lock" : "pg_advisory_xact_lock_shared");
  await writer.tx.execute(sql`select ${lock}(hashtext('chronoscope vocabulary'), hashtext(${writer.institution}))`);
}
