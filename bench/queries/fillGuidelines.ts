import { sql } from "drizzle-orm";
import { withCriteria } from "../../lib/guidelines/criteria/withCriteria.ts";
import type { ScopeNode } from "../../lib/guidelines/scopeTree.ts";
import { idOf, partIdOf } from "../../lib/hashes.ts";
import { contentRows } from "../../lib/pipeline/extract/contentRows.ts";
import { analysersFor, shippedTerminology } from "../../lib/pipeline/registry/shippedModels.ts";
import { insertRows } from "../../lib/store/db/bulk.ts";
import type { Database } from "../../lib/store/db/database.ts";
import { criteria } from "../../lib/store/schema/criteria.ts";
import { scopeNodes } from "../../lib/store/schema/guidelines.ts";
import { withOwnTerms } from "../../lib/terminology/ownTerms.ts";

const GUIDELINES = 20;
const RECOMMENDATIONS_EACH = 50;
const TERMS = 1000;
/** The phrases that stand for a test with a result, and for what is recommended. */
const [MEASURED, ADVISED] = ["term 7", "term 30"];

/** Terms below 200 are classes of a hundred kinds each. */
const named = (n: number) => `term ${100 + ((n * 37) % (TERMS - 100))}`;
const CONDITIONS = [
  (n: number) => `if the patient has ${named(n)} or ${named(n + 1)}`,
  (n: number) => `in women over ${40 + (n % 40)} with ${named(n)}`,
  (n: number) => `if the patient has had ${named(n)} in the past 12 months`,
  (n: number) => `if ${MEASURED} is above ${n % 100}`,
  (n: number) => `unless the patient has ${named(n)} or wishes otherwise`,
];

/** It reads the same facts as the cohort question does. */
const COHORT = "if the patient has had fever and colectomy";
export const cohortRecommendation = (institution: string) => partIdOf(idOf(institution, "0"), 1);

/** Parses and stores 1,000 recommendations about the phrases of `fillDatabase`, and gives patients ages and results. */
export async function fillGuidelines({ orm }: Database, institution: string): Promise<void> {
  const phrases = ["fever", "colectomy", ...Array.from({ length: TERMS }, (_, n) => `term ${n}`)];
  const domainOf = (term: string) => (term === MEASURED ? "measurement" : term === ADVISED ? "procedure" : "condition");
  const terminology = withOwnTerms(
    shippedTerminology(),
    phrases.map((term) => ({ term, name: term, conceptId: `B:${term}`, domain: domainOf(term) })),
  );
  for (let guideline = 0; guideline < GUIDELINES; guideline++) {
    let text = "";
    const node = (kind: ScopeNode["kind"], words: string, rest?: Partial<ScopeNode>): ScopeNode => {
      const span = { start: text.length, end: text.length + words.length };
      text += `${words}\n`;
      const blank = { leadIn: null, grade: null, section: null, page: null, formula: null, logic: null };
      return { kind, ...span, ...blank, conditions: [], ...rest };
    };
    const segments = Array.from({ length: RECOMMENDATIONS_EACH }, (_, at) => {
      const n = guideline * RECOMMENDATIONS_EACH + at;
      const logic = n === 0 ? COHORT : CONDITIONS[n % CONDITIONS.length]!(n);
      const advice = { formula: { condition: 2 * at }, conditions: [logic], logic };
      return [node("condition", logic), node("recommendation", n % 5 ? "offer advice" : `offer ${ADVISED}`, advice)];
    }).flat();
    const population = guideline > 0 ? { start: 0, end: 0, text: named(guideline) } : null;
    const tree = withCriteria(
      text,
      { segments, edges: [], population, optimal: true, warnings: [] },
      analysersFor("en", terminology),
    );
    const owner = {
      documentId: idOf(institution, `${guideline}`),
      institution,
      patientId: null,
      text,
      language: "en",
    } as const;
    const rows = contentRows(owner, { kind: "guidelines", ...tree }, "code points", terminology);
    await insertRows(orm, scopeNodes, rows.scopeNodes!);
    await insertRows(orm, criteria, rows.criteria!);
  }
  await orm.execute(
    sql.raw(`
      UPDATE chronoscope_private.facts SET domain = 'measurement', value = get_byte(uuid_send(occurrence_id), 0) % 100, amount = '1'
      WHERE concept_id = 'B:${MEASURED}';
      INSERT INTO chronoscope_private.patient_details (document_id, institution, sex, birth_date)
      SELECT document_id, institution, (ARRAY['female', 'male'])[1 + n % 2], date '1930-01-01' + 6 * n
      FROM chronoscope_private.documents, CAST(substr(patient_id, 2) AS integer) n;
      ANALYZE chronoscope_private.scope_nodes, chronoscope_private.criteria, chronoscope_private.patient_details`),
  );
}
