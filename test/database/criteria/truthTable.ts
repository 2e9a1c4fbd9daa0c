import fc from "fast-check";
import { expect, test } from "vitest";
import { withCriteria } from "../../../lib/guidelines/criteria/withCriteria.ts";
import { foldFormula } from "../../../lib/guidelines/logic/formula.ts";
import { idOf } from "../../../lib/hashes.ts";
import { contentRows } from "../../../lib/pipeline/extract/contentRows.ts";
import { analysersFor } from "../../../lib/pipeline/registry/shippedModels.ts";
import { insertRows } from "../../../lib/store/db/bulk.ts";
import { criteria } from "../../../lib/store/schema/criteria.ts";
import { scopeNodes } from "../../../lib/store/schema/guidelines.ts";
import { query } from "../../support/database.ts";
import { hospital } from "../../support/hospital.ts";
import { uploadNotes } from "./fixtures.ts";

const DISEASES = ["gout", "asthma", "epilepsy"];
/** In Kleene's logic "and" is the least of its parts, and "or" the greatest. */
const ANSWERS = ["no", "unknown", "yes"];
/** Each condition, with its value for a patient's three diseases. */
const CONDITIONS = {
  "with gout": ([gout]) => gout,
  "without asthma": ([, asthma]) => 2 - asthma,
  "with epilepsy or gout": ([gout, , epilepsy]) => Math.max(gout, epilepsy),
  "if the patient wishes": () => 1,
  "in all patients": () => 2,
};

const { formula: formulas } = fc.letrec((tie) => ({
  parts: fc.array(tie("formula"), { minLength: 2, maxLength: 3 }),
  formula: fc.oneof(
    { maxDepth: 4, depthSize: "large" },
    fc.record({ condition: fc.nat(Object.keys(CONDITIONS).length - 1) }),
    fc.record({ not: tie("formula") }),
    fc.record({ and: tie("parts") }),
    fc.record({ or: tie("parts") }),
  ),
}));

/** Stores a recommendation for each formula, as the pipeline would if a guideline had said it. */
async function store(db, institution, drawn) {
  const text = Object.keys(CONDITIONS).join("\n");
  const blank = { start: 0, end: 0, leadIn: null, conditions: [], formula: null };
  const segments = [
    ...Object.keys(CONDITIONS).map((words) => ({
      ...blank,
      kind: "condition",
      start: text.indexOf(words),
      end: text.indexOf(words) + words.length,
    })),
    ...drawn.map((formula) => ({ ...blank, kind: "recommendation", formula })),
  ];
  const tree = withCriteria(text, { segments, edges: [] }, analysersFor("en"));
  const owner = { documentId: idOf(institution), institution, text, language: "en" };
  const rows = contentRows(owner, { kind: "guidelines", ...tree }, "code points");
  await insertRows(db.orm, scopeNodes, rows.scopeNodes);
  await insertRows(db.orm, criteria, rows.criteria);
}

export function truthTableTests(db) {
  test("`applies` has the truth table of the formula", async () => {
    const h = hospital(db);
    const patients = Array.from({ length: 27 }, (_, n) => [...n.toString(3).padStart(3, "0")].map(Number));
    const noteOf = (values) =>
      DISEASES.map((disease, at) => [`No ${disease}.`, "Seen today.", `She has ${disease}.`][values[at]]).join(" ");
    await uploadNotes(h, Object.fromEntries(patients.map((values) => [values.join(""), noteOf(values)])));
    const drawn = fc.sample(formulas, { seed: 1, numRuns: 60 });
    await store(db, h.institution, drawn);

    const answerOf = (formula, values) =>
      foldFormula(formula, {
        and: (parts) => Math.min(...parts),
        or: (parts) => Math.max(...parts),
        not: (part) => 2 - part,
        condition: (at) => Object.values(CONDITIONS)[at](values),
      });
    const expected = drawn.flatMap((formula) => patients.map((values) => ANSWERS[answerOf(formula, values)]));
    expect(new Set(expected).size).toBe(3);
    for (const source of [
      "patients s, recommendations_for(s.patient_id)",
      "recommendations s, patients_for(s.node_id)",
    ]) {
      const rows = await query(
        db,
        `select a.applies from ${source} a where s.institution = '${h.institution}' order by a.node_id, a.patient_id`,
      );
      expect(rows.map(({ applies }) => applies)).toEqual(expected);
    }
  });
}
