import { sql } from "drizzle-orm";
import type { Language } from "../../../language/languages.ts";
import { type Orm, selectRows } from "../../db/database.ts";
import { documents } from "../../schema/documents.ts";
import type { ValueCriterion, ValueSource } from "./criteria.ts";
import { factsOf, indented, lines, literal } from "./sqlText.ts";

/** "38 degrees" does not say which. */
const IS_BARE = "unit IS NULL OR unit = 'deg'";

function sourceOf({ term, conceptIds }: ValueSource): { from: string; where: string } {
  const where = "happened AND value IS NOT NULL";
  return conceptIds.length === 0
    ? { from: factsOf([term], "f"), where }
    : { from: "facts f", where: `concept_id IN (${conceptIds.map(literal).join(", ")}) AND ${where}` };
}

/** Of a fraction, the first number counts. A range such as "40-45%" must pass whole. */
function figureOf({ pair, comparison }: ValueCriterion): string {
  return lines(
    "LATERAL (SELECT CASE",
    pair && `  WHEN concept_id = ${literal(pair.conceptId)} THEN ${pair.column}`,
    "  WHEN amount ~ '/ ?[0-9]' THEN value",
    `  ELSE ${comparison.startsWith(">") ? "least" : "greatest"}(value, second_value) END AS figure) measured`,
  );
}

/** Null where it cannot be told: the unit does not convert, a bare number reads both ways, or words qualify it. */
function testOf({ comparison, threshold, converted }: ValueCriterion): string {
  const passes = (bound: number | string) => `figure ${comparison} ${bound}`;
  const { written = [], bare = [] } = converted ?? {};
  return lines(
    "CASE",
    `  WHEN amount !~ '^([-+.0-9${comparison.startsWith(">") ? ">≥" : "<≤"}]|[IV]+$)' THEN NULL`,
    ...written.map(([unit, bound]) => `  WHEN unit = ${literal(unit)} THEN ${passes(bound)}`),
    bare.length > 0 &&
      lines(
        `  WHEN ${IS_BARE} THEN (`,
        `    SELECT CASE WHEN bool_and(${passes("bound")}) THEN true WHEN NOT bool_or(${passes("bound")}) THEN false END`,
        `    FROM (VALUES ${bare.map((scale) => `(${scale.join(", ")})`).join(", ")}) scale (lowest, highest, bound)`,
        "    WHERE figure BETWEEN lowest AND highest)",
      ),
    !converted && `  ELSE ${passes(threshold)}`,
    "END",
  );
}

/** The FROM and WHERE clauses of the values that pass. */
export function passingValues(criterion: ValueCriterion): string {
  const { from, where } = sourceOf(criterion);
  return lines(`FROM ${from},`, indented(figureOf(criterion)), `WHERE ${where} AND ${testOf(criterion)}`);
}

/** The units that these values are written in, most common first, and the languages of the notes that write none. */
export function unitsInUse(orm: Orm, institution: string, source: ValueSource) {
  const { from, where } = sourceOf(source);
  return selectRows<{ unit: string | null; values: number; languages: Language[] }>(
    orm,
    sql`select unit, count(*)::int as values, array_remove(array_agg(distinct case when ${sql.raw(IS_BARE)} then
          (select d.language from ${documents} d where d.document_id = f.document_id) end), null) as languages
        from ${sql.raw(from)} where institution = ${institution} and ${sql.raw(where)}
        group by unit order by 2 desc, unit`,
  );
}

export async function countUncompared(orm: Orm, institution: string, criterion: ValueCriterion): Promise<number> {
  const [row] = await selectRows<{ count: number }>(
    orm,
    sql`select count(*)::int ${sql.raw(passingValues(criterion))} is null and institution = ${institution}`,
  );
  return row!.count;
}
