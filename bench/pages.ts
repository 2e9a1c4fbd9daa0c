// Times the viewer's pages beside their SQL, on a million events under an institution's role.
// Usage: DATABASE_URL=... pages.js [INSTITUTION]. With an institution, it reads that database as it is.
import pg from "pg";
import { serve } from "../lib/cli/serving/serve.ts";
import { analystRole } from "../lib/store/db/grantRoles.ts";
import { connectServer } from "../lib/store/db/serverDatabase.ts";
import { href } from "../lib/viewer/page.ts";
import { withMillionEvents } from "./queries/withMillionEvents.ts";

const [WARM_UPS, RUNS] = [5, 15];
const COHORT = "later=fever&days=30&after=colectomy";

let sqlTime = 0;

/** Adds up the time from sending each statement to having its rows. Opening and closing a transaction count as the page's. */
class TimedClient extends pg.Client {
  override query(...given: unknown[]) {
    const start = performance.now();
    const result = Reflect.apply(super.query, this, given);
    if (/^(begin|commit)/.test((given[0] as pg.QueryConfig).text)) return result;
    return result.finally(() => {
      sqlTime += performance.now() - start;
    });
  }
}

/** The pages of the patient with the most notes, and of the largest guideline. */
async function addresses(config: pg.ClientConfig, institution: string): Promise<Record<string, string | undefined>> {
  const client = new pg.Client(config);
  await client.connect();
  const first = async (query: string) => (await client.query(`${query} LIMIT 1`, [institution])).rows[0];
  const { patient_id: id } = await first(
    "SELECT patient_id FROM patients WHERE institution = $1 ORDER BY notes DESC, 1",
  );
  const fact = await first(
    `SELECT * FROM facts WHERE institution = $1 AND patient_id = ${pg.escapeLiteral(id)} ORDER BY occurrence_id`,
  );
  const batch = await first("SELECT kind, batch AS name FROM batches WHERE institution = $1 ORDER BY documents DESC");
  const guideline = await first(`SELECT document_id AS id FROM scope_nodes n JOIN documents USING (document_id)
    WHERE n.institution = $1 GROUP BY 1 ORDER BY count(*) DESC`);
  await client.end();
  return {
    Batches: "/",
    "One batch": batch && href("/batch", batch),
    Patients: "/patients",
    "Patients whose id holds 7": "/patients?find=7",
    Record: href("/patient", { id }),
    "Record, all conditions": href("/patient", { id, open: "condition-more" }),
    "Record, searched for pain": href("/patient", { id, find: "pain" }),
    Timeline: href("/patient", { id, view: "timeline" }),
    Recommendations: href("/patient", { id, view: "recommendations", applies: "unknown" }),
    "One event's panel": href("/event", { id, event: fact.occurrence_id }),
    "One note": href("/document", { id: fact.document_id }),
    Cohort: `/cohorts?${COHORT}`,
    "Cohort's review": `/review?${COHORT}`,
    "Cohort of a rare concept": "/cohorts?had=term+5000",
    "Its review": "/review?had=term+5000",
    "Suggestions for three letters": "/concepts.json?typed=fev",
    Guideline: guideline && href("/document", guideline),
    "Guideline, searched": guideline && href("/document", { ...guideline, find: "treat" }),
    Models: "/models",
  };
}

async function measure(config: pg.ClientConfig, institution: string): Promise<void> {
  const db = connectServer({ ...config, Client: TimedClient as pg.PoolConfig["Client"] });
  // The review's page needs a name. Nothing is posted.
  const viewer = await serve(db, { port: 0, institution, reviewer: "bench", onError: console.error });
  const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1]!;
  console.log("| Page | Size | Its SQL | Whole page | Ratio |\n| --- | --- | --- | --- | --- |");
  try {
    for (const [name, path] of Object.entries(await addresses(config, institution))) {
      if (!path) continue;
      const runs = [];
      for (let run = 0; run < WARM_UPS + RUNS; run++) {
        sqlTime = 0;
        const start = performance.now();
        const response = await fetch(`http://127.0.0.1:${viewer.port}${path}`);
        const { byteLength } = await response.arrayBuffer();
        if (!response.ok) throw new Error(`${name} gave ${response.status}.`);
        if (run >= WARM_UPS) runs.push({ whole: performance.now() - start, sql: sqlTime, byteLength });
      }
      const [sql, whole] = [median(runs.map((each) => each.sql)), median(runs.map((each) => each.whole))];
      const size = `${Math.ceil(runs[0]!.byteLength / 1000)} kB`;
      console.log(
        `| ${name} | ${size} | ${sql.toFixed(1)} ms | ${whole.toFixed(1)} ms | ${(whole / sql).toFixed(1)} |`,
      );
    }
  } finally {
    await viewer.close();
    await db.close();
  }
}

const given = process.argv[2];
if (given) await measure({ connectionString: process.env.DATABASE_URL }, given);
else {
  await withMillionEvents((connectionString, institution) =>
    measure(
      { connectionString, options: `-c DateStyle=ISO -c TimeZone=UTC -c role=${analystRole(institution)}` },
      institution,
    ),
  );
}
