import { sql } from "drizzle-orm";
import pg from "pg";
import { slices } from "../../collections.ts";
import * as terms from "../../terminology/termKey.ts";
import * as search from "../../timelines/occurrences/searchTerms.ts";
import { type Database, selectRows } from "./database.ts";

type Rules = readonly (readonly [pattern: string, replacement: string])[];

const RULES_A_GUARD = 6;

/**
 * Postgres keeps 32 compiled patterns, and with more than that in turn it compiles each at every use. So a few rules
 * share a guard, which the first of them carries, and they are tried only on words that it matches.
 */
const forPostgres = (rules: Rules) =>
  [...slices(rules, RULES_A_GUARD)].flatMap((some) =>
    some.map(([pattern, text], at) => [
      pattern,
      text.replace(/\$(\d)/g, "\\$1"),
      at === 0 ? some.map(([each]) => `(?:${each})`).join("|") : "",
    ]),
  );

const TABLES = {
  search_function_words: search.FUNCTION_WORDS,
  search_word_rules: forPostgres(search.SUFFIX_RULES),
  term_function_words: terms.FUNCTION_WORDS,
  term_text_rules: forPostgres(terms.TEXT_RULES),
  term_word_rules: forPostgres(terms.WORD_RULES),
  term_ordered_pairs: terms.ORDERED_PAIRS,
};

const arrayOf = (items: readonly (string | string[])[]): string =>
  `ARRAY[${items.map((item) => (Array.isArray(item) ? arrayOf(item) : pg.escapeLiteral(item))).join(", ")}]`;

const BODY = `SELECT CASE name ${Object.entries(TABLES)
  .map(([name, items]) => `WHEN '${name}' THEN ${arrayOf(items)}::text[]`)
  .join(" ")} END`;

/**
 * Gives SQL the words and patterns of the language packs, so that a query is normalised as stored keys were, and a new
 * language needs no migration. It only reads if they are current.
 */
export async function installWordRules({ orm }: Database): Promise<void> {
  const [installed] = await selectRows<{ body: string }>(
    orm,
    sql`select prosrc as body from pg_proc where oid = 'chronoscope_private.word_rules'::regproc`,
  );
  if (installed!.body === BODY) return;
  await orm.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('chronoscope migrations'))`);
    await tx.execute(
      sql.raw(`CREATE OR REPLACE FUNCTION chronoscope_private.word_rules(name text) RETURNS text[]
        LANGUAGE sql IMMUTABLE PARALLEL SAFE AS ${pg.escapeLiteral(BODY)}`),
    );
  });
}
