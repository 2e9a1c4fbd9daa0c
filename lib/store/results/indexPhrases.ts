import { sql } from "drizzle-orm";
import { givenRows, insertRows, textArray } from "../db/bulk.ts";
import { selectRows } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { events, phraseTerms } from "../schema/timelines.ts";

/** Sorted, so that two writers that add the same ones cannot each wait for the other. */
const termsOf = (phraseKeys: string[], institution: string) =>
  [...new Set(phraseKeys)]
    .sort()
    .flatMap((phraseKey) => phraseKey.split(" ").map((term) => ({ term, institution, phraseKey })));

export async function unlistedPhrases({ tx, institution }: Writer, phraseKeys: Set<string>): Promise<string[]> {
  if (phraseKeys.size === 0) return [];
  const rows = await selectRows<{ key: string }>(
    tx,
    sql`select key from unnest(${textArray(phraseKeys)}) key where not exists (
          select from ${phraseTerms}
          where (term, institution, phrase_key) = (split_part(key, ' ', 1), ${institution}, key) offset 0)`,
  );
  return rows.map((row) => row.key);
}

export function listPhrases({ tx, institution }: Writer, phraseKeys: string[]): Promise<void> {
  return insertRows(tx, phraseTerms, termsOf(phraseKeys, institution), sql`on conflict do nothing`);
}

/** Drops those of these phrases that no event has, so that nothing of an erased note stays listed. */
export async function prunePhrases({ tx, institution }: Writer, phraseKeys: string[]): Promise<void> {
  if (phraseKeys.length === 0) return;
  const given = givenRows(termsOf(phraseKeys, institution), { term: "text", phraseKey: "text" });
  await tx.execute(sql`
    delete from ${phraseTerms} t using ${given}
    where (t.term, t.institution, t.phrase_key) = (given.term, ${institution}, given."phraseKey")
      and not exists (select from ${events} e where e.phrase_key = t.phrase_key and e.institution = t.institution)`);
}
