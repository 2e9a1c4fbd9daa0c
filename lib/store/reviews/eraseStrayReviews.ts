import { sql } from "drizzle-orm";
import { selectRows } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { entries } from "../schema/intake.ts";
import { reviews } from "../schema/reviews.ts";

/**
 * A note that an extract no longer holds keeps its reviews, in case it comes back. Nothing says any more which batch they
 * were of, and they quote the note, so any erasure takes them.
 */
export async function eraseStrayReviews(writer: Writer): Promise<void> {
  const erased = await selectRows(
    writer.tx,
    sql`delete from ${reviews} r where institution = ${writer.institution}
        and not exists (select from ${entries} e where e.document_id = r.document_id) returning review_id`,
  );
  writer.hasErased ||= erased.length > 0;
}
