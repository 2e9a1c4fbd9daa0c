import { sql } from "drizzle-orm";
import type { Domain } from "../../../terminology/domains.ts";
import { termKey } from "../../../terminology/termKey.ts";
import { type Orm, selectRows } from "../../db/database.ts";
import { conceptAncestors, concepts, conceptTerms } from "../../schema/concepts.ts";

export interface ConceptInUse {
  conceptId: string;
  name: string;
  domain: Domain | null;
}

/** The concepts in use that `find_facts` takes a term for, each with how many narrower ones are in use. */
export function conceptsNamed(orm: Orm, institution: string, term: string) {
  return selectRows<ConceptInUse & { kinds: number }>(
    orm,
    sql`select concept_id as "conceptId", name, domain,
          (select count(*)::int - 1 from ${conceptAncestors} a
           where a.ancestor_id = c.concept_id and a.institution = ${institution}) as kinds
        from (select concept_id from ${conceptTerms} where term_key = ${termKey(term)} and institution = ${institution}
            union values (${term}), (${term.toUpperCase()})) named (id),
          lateral (select * from ${concepts} where (concept_id, institution) = (named.id, ${institution}) offset 0) c
        order by name`,
  );
}

/** Best first: what was typed is a whole term, begins the concept's name, begins a later word of it, or fits a synonym. */
const FITS = ["exact", "start", "name", "synonym"] as const;
const fit = (name: (typeof FITS)[number]) => sql.raw(String(FITS.indexOf(name) + 1));

export interface ConceptMatch extends ConceptInUse {
  fit: (typeof FITS)[number];
  /** The keys of its terms. */
  keys: string[];
  /** Those who had it. If `isPartial`, counting stopped there. */
  patients: number;
  isPartial: boolean;
}

/** Where more concepts fit, the shortest terms are taken. */
const MOST_RANKED = 300;
/** Enough facts to tell a common concept from a rare one, and to count the patients of most. */
const [FACTS_TO_RANK, FACTS_TO_COUNT] = [25, 1000];

/** The concepts in use with a name or term whose words begin as the typed ones do, likeliest first. */
export function conceptsBeginning(orm: Orm, institution: string, typed: string, limit: number) {
  const key = termKey(typed);
  const begins = key.split(" ").map((stem) => sql`strpos(' ' || term_key, ${` ${stem}`}) > 0`);
  const itsFacts = (most: number, condition = sql`true`) => sql`
    select f.patient_id from ${conceptAncestors} a, lateral (select patient_id from public.facts f
      where (f.concept_id, f.institution) = (a.concept_id, ${institution}) and ${condition} offset 0) f
    where (a.ancestor_id, a.institution) = (c.concept_id, ${institution}) limit ${most}`;
  return selectRows<ConceptMatch>(
    orm,
    sql`with found (concept_id, fit, letters) as (
          select concept_id, case when term_key = ${key} then ${fit("exact")} else ${fit("synonym")} end, length(term_key)
          from ${conceptTerms} where institution = ${institution} and ${key !== ""} and ${sql.join(begins, sql` and `)}
          union all
          select concept_id, case when starts_with(lower(name), lower(${typed})) then ${fit("start")} else ${fit("name")} end,
            length(name)
          from ${concepts} where institution = ${institution} and strpos(' ' || lower(name), ' ' || lower(${typed})) > 0
        ), likeliest as (
          select c.concept_id, name, domain, fit
          from (select concept_id, min(fit) as fit from found group by 1 order by 2, min(letters), 1 limit ${MOST_RANKED}) m,
            lateral (select * from ${concepts} c where (c.concept_id, c.institution) = (m.concept_id, ${institution}) offset 0) c
          where domain is not null or fit = ${fit("exact")}
          order by fit, (select count(*) from (${itsFacts(FACTS_TO_RANK)}) f) desc, length(name) limit ${2 * limit})
        select concept_id as "conceptId", name, domain, (${sql.param(FITS)}::text[])[fit] as fit, counted.*,
          array(select term_key from ${conceptTerms} t
            where (t.concept_id, t.institution) = (c.concept_id, ${institution})) as keys
        from likeliest c, lateral (
          select count(distinct patient_id)::int as patients, count(*) = ${FACTS_TO_COUNT} as "isPartial"
          from (${itsFacts(FACTS_TO_COUNT, sql`happened`)}) f) counted
        order by c.fit, "isPartial" desc, patients desc, length(name), name limit ${limit}`,
  );
}
