import { sql } from "drizzle-orm";
import { groupBy } from "../../collections.ts";
import { givenRows, isAnyOf } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { entries } from "../schema/intake.ts";
import { CHUNK_SIZE, type ChunkSize, createChunk, weightOf } from "./chunks.ts";

/**
 * Has entries processed again from their stored content; their results stay visible meanwhile. One that is already
 * in a chunk stays there, and its new revision stops a run that has begun from storing a stale result.
 */
export async function requeue(writer: Writer, entryIds: readonly string[], size = CHUNK_SIZE): Promise<number> {
  if (entryIds.length === 0) return 0;
  const { entryId, institution, kind, batch, arrival, chunk, format, content, revision } = entries;
  const revised = await writer.tx
    .update(entries)
    .set({ revision: sql`${revision} + 1` })
    .where(isAnyOf(entryId, entryIds))
    .returning({
      entryId,
      institution,
      kind,
      batch,
      arrival,
      chunk,
      format,
      bytes: sql<number | null>`octet_length(${content})`,
    });
  const idle = revised
    .filter((entry) => entry.chunk === null && entry.bytes !== null)
    .sort((a, b) => a.arrival - b.arrival);

  const assigned: { id: string; chunk: string }[] = [];
  for (const members of groupBy(idle, (entry) => `${entry.kind}/${entry.batch}`).values()) {
    let filling: (ChunkSize & { chunk: string }) | undefined;
    for (const entry of members) {
      if (!filling || filling.documents >= size.documents || filling.bytes >= size.bytes) {
        filling = { chunk: await createChunk(writer, entry), documents: 0, bytes: 0 };
      }
      filling.documents += 1;
      filling.bytes += weightOf(entry.format, entry.bytes!);
      assigned.push({ id: entry.entryId, chunk: filling.chunk });
    }
  }
  await writer.tx.execute(sql`
    update ${entries} set chunk = given.chunk, status = 'pending', error = null
    from ${givenRows(assigned, { id: "uuid", chunk: "text" })} where entry_id = given.id`);
  return assigned.length;
}
