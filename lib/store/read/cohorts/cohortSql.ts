import type { Cohort, Criterion, FactCriterion, SequenceCriterion } from "./criteria.ts";
import { factsOf, indented, lines, literal } from "./sqlText.ts";
import { passingValues } from "./values.ts";

// The planner cannot tell how many facts a term has. So criteria are not joined, which on a low guess takes quadratic
// time: their evidence is grouped by patient, and LIMIT 1 keeps each later step a look-up by key.

/** A fact that a cohort asks for, which each of its patients has a sentence for. A sequence asks for two. */
export interface Asked {
  /** From 1. The columns that describe it end in this. */
  number: number;
  /** The place of its criterion. */
  criterion: number;
  isEarlier: boolean;
}

const FACTS_ASKED: Partial<Record<Criterion["kind"], number>> = { later: 2, no: 0, age: 0, sex: 0 };

export function askedBy(criteria: Criterion[]): Asked[] {
  return criteria
    .flatMap(({ kind }, criterion) =>
      Array.from({ length: FACTS_ASKED[kind] ?? 1 }, (_, half) => ({ criterion, isEarlier: half === 1 })),
    )
    .map((asked, index) => ({ ...asked, number: index + 1 }));
}

const STANDINGS: Record<Exclude<FactCriterion["kind"], "no">, string> = {
  had: "happened",
  ongoing: "happened AND ongoing",
  allergy: "domain = 'allergy' AND polarity = 'POS' AND modality = 'ACTUAL' AND subject = 'PATIENT'",
  family: "subject = 'OTHER' AND polarity = 'POS' AND modality = 'ACTUAL'",
};

/** What was reviewed comes first, so that one confirmed sentence settles a patient. */
function evidenceOf(criterion: Criterion, number: number): string | undefined {
  const select = (order: string) =>
    lines(
      `SELECT ${number}, institution, patient_id, occurrence_id, reviewed,`,
      `  row_number() OVER (ORDER BY reviewed DESC, ${order}, occurrence_id)`,
    );
  switch (criterion.kind) {
    case "age":
    case "sex":
    case "no":
      return undefined;
    case "value":
      return lines(select("best_date DESC NULLS LAST"), passingValues(criterion));
    case "later":
      return pairsOf(criterion, number);
    default:
      return lines(
        select("concept_id IS NULL, mentions DESC, best_date"),
        `FROM ${factsOf(criterion.terms, "f")} WHERE ${STANDINGS[criterion.kind]}`,
      );
  }
}

function pairsOf({ terms, earlier, days, possibly }: SequenceCriterion, number: number): string {
  return lines(
    "SELECT half.asked, institution, patient_id, half.occurrence_id, half.reviewed,",
    "  row_number() OVER (ORDER BY later.reviewed::int + earlier.reviewed::int DESC,",
    "    later.best_date, later.occurrence_id, earlier.best_date DESC NULLS LAST, earlier.occurrence_id)",
    `FROM ${factsOf(terms, "later")}`,
    `JOIN ${factsOf(earlier, "earlier")} USING (institution, patient_id),`,
    `  LATERAL (VALUES (${number}, later.occurrence_id, later.reviewed), (${number + 1}, earlier.occurrence_id, earlier.reviewed))`,
    "    half (asked, occurrence_id, reviewed)",
    `WHERE later.happened AND earlier.happened AND within_days_after(later, earlier, ${days}) ${possibly ? "<> 'not'" : "= 'certainly'"}`,
  );
}

/** A fact's mentions include vaguer ones, such as "the operation" for a colectomy. */
function bestMention(number: number, criterion: Criterion): string {
  const byPlace = "array_position(f.event_ids, m.event_id)";
  const telling =
    criterion.kind === "value" ? "m.amount IS DISTINCT FROM f.amount" : "m.date_basis IS DISTINCT FROM 'stated'";
  return lines(
    "CROSS JOIN LATERAL (",
    `  SELECT coalesce(f.concept_name, f.phrase) AS fact_${number}, f.amount AS amount_${number}, f.best_date AS date_${number},`,
    `    f.date_precision AS date_precision_${number}, f.date_basis AS date_basis_${number},`,
    `    m.sentence AS sentence_${number}, m.reviewed AS reviewed_${number}, m.event_id AS event_id_${number}`,
    "  FROM facts f JOIN timeline m ON m.event_id = ANY (f.event_ids)",
    `  WHERE f.occurrence_id = cohort.best_${number}`,
    "  ORDER BY m.reviewed DESC, m.happened <> f.happened, m.concept_id IS DISTINCT FROM f.concept_id,",
    criterion.kind === "ongoing" ? `    ${byPlace} DESC` : `    ${telling}, ${byPlace}`,
    `  LIMIT 1) best_${number}`,
  );
}

function testsOnPatient(criterion: Criterion, ofInstitution: string): string[] {
  switch (criterion.kind) {
    case "sex":
      return [`sex = ${literal(criterion.sex)}`];
    case "age":
      return [
        ...(criterion.from === undefined ? [] : [`age_from >= ${criterion.from}`]),
        ...(criterion.to === undefined ? [] : [`age_to <= ${criterion.to}`]),
      ];
    case "no":
      return [
        `patient_id NOT IN (\n    SELECT patient_id FROM ${factsOf(criterion.terms, "f")} WHERE happened AND ${ofInstitution})`,
      ];
    default:
      return [];
  }
}

const PATIENT = lines(
  "sex, date_part('year', age(last_note, upper(born_within) - 1))::int AS age_from,",
  "    date_part('year', age(last_note, lower(born_within)))::int AS age_to",
);

/** The statement in two parts. `prelude`, which defines `evidence`, is empty if no fact is asked for. */
export function cohortClauses({ institution, criteria }: Cohort): { prelude: string; select: string } {
  const ofInstitution = `institution = ${literal(institution)}`;
  const asked = askedBy(criteria);
  const tests = criteria.flatMap((criterion) => testsOnPatient(criterion, ofInstitution));
  const ending = lines(tests.length > 0 && `WHERE ${tests.join("\n  AND ")}`, 'ORDER BY patient_id COLLATE "C"');
  if (asked.length === 0) {
    const patients = lines(`  SELECT patient_id, ${PATIENT}`, `  FROM patients WHERE ${ofInstitution}) patient`);
    return { prelude: "", select: lines("SELECT * FROM (", patients, ending) };
  }
  const evidence = asked.flatMap(({ number, criterion, isEarlier }) =>
    isEarlier ? [] : evidenceOf(criteria[criterion]!, number)!,
  );
  const best = asked.map(
    ({ number }) => `(array_agg(occurrence_id ORDER BY rank) FILTER (WHERE asked = ${number}))[1] AS best_${number}`,
  );
  return {
    prelude: lines(
      "WITH evidence (asked, institution, patient_id, occurrence_id, reviewed, rank) AS MATERIALIZED (",
      indented(evidence.join("\nUNION ALL\n")),
      "), cohort AS (",
      `  SELECT ${["patient_id", ...best].join(",\n    ")}`,
      `  FROM evidence WHERE ${ofInstitution}`,
      `  GROUP BY patient_id HAVING count(DISTINCT asked) = ${asked.length}`,
      ")",
    ),
    select: lines(
      `SELECT patient_id, patient.*, ${asked.map(({ number }) => `best_${number}.*`).join(", ")}`,
      "FROM cohort",
      "CROSS JOIN LATERAL (",
      `  SELECT ${PATIENT}`,
      `  FROM patients WHERE ${ofInstitution} AND patient_id = cohort.patient_id LIMIT 1) patient`,
      ...asked.map(({ number, criterion }) => bestMention(number, criteria[criterion]!)),
      ending,
    ),
  };
}

/** A row for each patient, with their best sentence for each fact that is asked for. It reads only public views. */
export function cohortSql(cohort: Cohort): string {
  const { prelude, select } = cohortClauses(cohort);
  return lines(prelude, select);
}
