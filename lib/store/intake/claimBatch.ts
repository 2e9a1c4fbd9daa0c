import { sha256 } from "../../hashes.ts";
import { inBatch, type Writer } from "../db/writer.ts";
import type { BatchRef } from "../ids.ts";
import { batches } from "../schema/intake.ts";

/** The batch of a local folder: `name`, or `name-2` if another folder of that name came first, and so on. */
export async function claimBatch({ tx }: Writer, wanted: BatchRef, folder: string): Promise<BatchRef> {
  const origin = sha256(folder);
  for (let attempt = 1; ; attempt++) {
    const ref = { ...wanted, batch: attempt === 1 ? wanted.batch : `${wanted.batch}-${attempt}` };
    const [existing] = await tx.select().from(batches).where(inBatch(batches, ref));
    if (!existing) await tx.insert(batches).values({ ...ref, origin });
    // A batch without an origin was named by the user, for whatever they send to that name.
    if (!existing?.origin || existing.origin === origin) return ref;
  }
}
