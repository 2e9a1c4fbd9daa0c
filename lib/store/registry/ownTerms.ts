import { eq } from "drizzle-orm";
import { hashOf } from "../../hashes.ts";
import type { OwnTerm } from "../../terminology/ownTerms.ts";
import type { Orm } from "../db/database.ts";
import type { Writer } from "../db/writer.ts";
import { ownTerms } from "../schema/concepts.ts";

export interface StoredTerms {
  digest: string;
  terms: OwnTerm[];
}

/** Undefined if the institution has none. */
export async function storedTerms(orm: Orm, institution: string): Promise<StoredTerms | undefined> {
  const [stored] = await orm
    .select({ digest: ownTerms.digest, terms: ownTerms.terms })
    .from(ownTerms)
    .where(eq(ownTerms.institution, institution));
  return stored;
}

export async function replaceTerms({ tx, institution }: Writer, terms: OwnTerm[]): Promise<void> {
  await tx.delete(ownTerms).where(eq(ownTerms.institution, institution));
  if (terms.length > 0) await tx.insert(ownTerms).values({ institution, terms, digest: hashOf(terms).slice(0, 12) });
}
