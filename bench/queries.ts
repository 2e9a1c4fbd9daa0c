// Times analysts' queries on a million events, under an institution's role. Usage: DATABASE_URL=... queries.js [--plans]
import pg from "pg";
import { analystRole } from "../lib/store/db/grantRoles.ts";
import { PATIENTS } from "./queries/fillDatabase.ts";
import { cohortRecommendation } from "./queries/fillGuidelines.ts";
import { withMillionEvents } from "./queries/withMillionEvents.ts";

const RUNS = 9;

const cohort = (later: string, earlier: string, column = "", find = "find_occurrences") => `
  SELECT patient_id, earlier.best_date, later.best_date, later.sentence
  FROM ${find}('${earlier}') earlier
  JOIN ${find}('${later}') later USING (institution, patient_id)
  WHERE earlier.happened AND later.happened AND within_days_after(later${column}, earlier${column}, 30) = 'certainly'`;

/** Each run takes another patient. */
const patient = (run: number) => `p${Math.floor(((run + 0.5) * PATIENTS) / (RUNS + 1))}`;

const QUERIES: Record<string, (run: number, institution: string) => string> = {
  "One patient, patient_timeline": (run) =>
    `SELECT * FROM patient_timeline WHERE patient_id = '${patient(run)}' ORDER BY best_date`,
  "One patient, timeline": (run) => `SELECT * FROM timeline WHERE patient_id = '${patient(run)}' ORDER BY best_date`,
  "Fever within 30 days after a colectomy": () => cohort("fevers", "Colectomy"),
  "The same by dates alone": () => cohort("fevers", "Colectomy", ".starts_within"),
  "Fever after pain, two common phrases, by dates alone": () => cohort("fever", "pain", ".starts_within"),
  "One patient, facts": (run) => `SELECT * FROM facts WHERE patient_id = '${patient(run)}' ORDER BY best_date`,
  "One patient, patients": (run) => `SELECT * FROM patients WHERE patient_id = '${patient(run)}'`,
  "Fever within 30 days after a colectomy, by concept": () => cohort("fevers", "Colectomy", "", "find_facts"),
  "One patient's facts of a common concept": (run) =>
    `SELECT * FROM find_facts('pain') WHERE patient_id = '${patient(run)}'`,
  "One patient against 1,000 recommendations": (run) => `SELECT * FROM recommendations_for('${patient(run)}')`,
  "Every patient against one recommendation": (_, institution) =>
    `SELECT * FROM patients_for('${cohortRecommendation(institution)}')`,
  "Facts of 2,000 rare terms": () =>
    "SELECT f.patient_id FROM generate_series(18000, 19999) n, find_facts('term ' || n) f",
  "Mentions of a rare phrase": () => "SELECT * FROM find_events('term 5000')",
  "Closure of one patient's notes": (run) =>
    `SELECT r.* FROM implied_relations r JOIN documents USING (document_id) WHERE patient_id = '${patient(run)}'`,
};

async function measure(client: pg.Client, institution: string): Promise<void> {
  console.log("| Query | Rows | First run | Median | Whole tables read |\n| --- | --- | --- | --- | --- |");
  for (const [name, queryOf] of Object.entries(QUERIES)) {
    const times: number[] = [];
    let rows = 0;
    for (let run = 0; run < RUNS; run++) {
      const start = performance.now();
      rows = (await client.query(queryOf(run, institution))).rows.length;
      times.push(performance.now() - start);
    }
    const explained = await client.query(`EXPLAIN ANALYZE ${queryOf(RUNS, institution)}`);
    const plan = explained.rows.map((row) => row["QUERY PLAN"]).join("\n");
    const scans = [...new Set(Array.from(plan.matchAll(/Seq Scan on (\w+)/g), (match) => match[1]))].join(", ");
    const [first, median] = [times[0]!, times.toSorted((a, b) => a - b)[RUNS >> 1]!].map((ms) => `${ms.toFixed(1)} ms`);
    console.log(`| ${name} | ${rows} | ${first} | ${median} | ${scans || "none"} |`);
    if (process.argv.includes("--plans")) console.error(`${plan}\n`);
  }
}

await withMillionEvents(async (databaseUrl, institution) => {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    await client.query(`SET ROLE ${pg.escapeIdentifier(analystRole(institution))}`);
    const { rows } = await client.query(`SELECT (SELECT count(*) FROM timeline) AS events,
      (SELECT count(*) FROM find_events('fever')) AS fevers, (SELECT count(*) FROM find_events('pain')) AS pains,
      (SELECT count(*) FROM find_events('colectomy')) AS colectomies, current_setting('server_version') AS postgres`);
    console.log(rows[0]);
    await measure(client, institution);
  } finally {
    await client.end();
  }
});
