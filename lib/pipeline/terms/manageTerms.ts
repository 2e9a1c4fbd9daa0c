import { MAX_TERMS, type TermRow, tooManyTerms } from "../../documents/batches/tables/termTable.ts";
import { withWriter } from "../../store/db/writer.ts";
import { replaceTerms, storedTerms } from "../../store/registry/ownTerms.ts";
import type { Domain } from "../../terminology/domains.ts";
import type { OwnTerm } from "../../terminology/ownTerms.ts";
import { terminologyWith } from "../registry/ownTerminology.ts";
import { shippedTerminology } from "../registry/shippedModels.ts";
import type { Services } from "../services.ts";
import { resolveTerms } from "./resolveTerms.ts";

export interface ImportedTerms {
  imported: number;
  total: number;
  /** Whether stored documents are now stale. */
  changed: boolean;
}

/** In the columns that `terms import` reads. */
export interface ListedTerm {
  term: string;
  concept_id: string;
  name: string;
  domain: Domain | null;
  parents: string | null;
  language: string | null;
}

/** Adds a table's terms to the institution's, or with `replace` puts them in their place. It is all or nothing. */
export function importTerms({ db }: Services, institution: string, rows: TermRow[], replace = false) {
  return withWriter(db, institution, async (writer): Promise<ImportedTerms> => {
    const stored = (await storedTerms(writer.tx, institution))?.terms ?? [];
    const terms = canonical(resolveTerms(shippedTerminology(), rows, replace ? [] : stored));
    const json = JSON.stringify(terms);
    if (terms.length > MAX_TERMS.rows || Buffer.byteLength(json) > MAX_TERMS.bytes) throw tooManyTerms();
    await replaceTerms(writer, terms);
    return { imported: rows.length, total: terms.length, changed: json !== JSON.stringify(stored) };
  });
}

/** In one order and without repeats, so that importing the same terms again makes no document stale. */
function canonical(terms: OwnTerm[]): OwnTerm[] {
  const byKey = new Map(
    terms.toReversed().map((term) => [`${term.term.toLowerCase()}\n${term.term} ${term.language}`, term]),
  );
  return [...byKey.keys()].sort().map((key) => {
    const { term, conceptId, name, domain, parents, language } = byKey.get(key)!;
    return { term, conceptId, name, domain, parents, language };
  });
}

export async function listTerms({ db }: Services, institution: string): Promise<ListedTerm[]> {
  const stored = await storedTerms(db.orm, institution);
  const terminology = stored && terminologyWith(stored);
  return (stored?.terms ?? []).map(({ term, conceptId, parents, language }) => ({
    term,
    concept_id: conceptId,
    name: terminology!.concept(conceptId)?.name ?? "",
    domain: terminology!.concept(conceptId)?.domain ?? null,
    parents: parents?.join("|") ?? null,
    language: language ?? null,
  }));
}
