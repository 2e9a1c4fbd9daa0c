import { sql } from "drizzle-orm";
import { givenRows, insertRows } from "../db/bulk.ts";
import type { Writer } from "../db/writer.ts";
import { events, phraseTerms } from "../schema/timelines.ts";

type Keyed = { phraseKey: string };

/** Keeps `phrase_terms` to the phrases in use, so that nothing of an erased note stays in it. */
export async function indexPhrases({ tx, institution }: Writer, removed: Keyed[], added: Keyed[]): Promise<void> {
  const termsOf = (rows: Keyed[]) =>
    [...new Set(rows.map((row) => row.phraseKey))].flatMap((phraseKey) =>
      phraseKey.split(" ").map((term) => ({ term, institution, phraseKey })),
    );

  await insertRows(tx, phraseTerms, termsOf(added), sql`on conflict do nothing`);
  if (removed.length === 0) return;
  await tx.execute(sql`
    delete from ${phraseTerms} t using ${givenRows(termsOf(removed), { term: "text", phraseKey: "text" })}
    where (t.term, t.institution, t.phrase_key) = (given.term, ${institution}, given."phraseKey")
      and not exists (select from ${events} e where e.phrase_key = t.phrase_key and e.institution = t.institution)`);
}
