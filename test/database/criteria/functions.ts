import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { beforeAll, expect, test } from "vitest";
import { readTermTable } from "../../../lib/documents/batches/tables/termTable.ts";
import { selectRows } from "../../../lib/store/db/database.ts";
import { analystRole, grantRoles, reviewerRole } from "../../../lib/store/db/grantRoles.ts";
import { query } from "../../support/database.ts";
import { hospital } from "../../support/hospital.ts";
import { labelled, uploadLabelled } from "../../support/labelled.ts";
import { uploadNotes } from "./fixtures.ts";

const GUIDELINE = labelled(
  `[In patients with gout](Condition), [if the eGFR is below 30](Condition), [stop naproxen](Recommendation).
[If the patient has a fever](Condition), [obtain a chest x-ray](Recommendation).
[If the patient wishes](Condition), [do not offer aspirin](Recommendation).`,
  ["1 Governs 2", "2 Governs 3", "4 Governs 5", "6 Governs 7"],
);

const PATIENTS = {
  ill: {
    "2021-03-01":
      "She has gout and takes naproxen 500 mg daily. She has a fever today. Her eGFR is 22 today. A chest x-ray was done in 2015.",
    "2021-03-05":
      "A chest x-ray was done on March 2, 2021. Naproxen was stopped on March 3, 2021. She takes aspirin 81 mg daily.",
  },
  vague: "He has gout.",
  well: "No gout. No fever.",
};

export function functionTests(db) {
  const [h, other] = [hospital(db, `a${randomUUID().slice(0, 8)}`), hospital(db)];
  const phrases = (ids) =>
    `array(select concat_ws(' ', phrase, best_date) from facts where occurrence_id = any(${ids}) order by 1)`;
  const COLUMNS = `applies, ${phrases("evidence")} as evidence, missing, ${phrases("followed_by")} as followed_by`;
  const nodeOf = (words) =>
    `(select node_id from scope_nodes where institution = '${h.institution}' and text = '${words}')`;
  beforeAll(async () => {
    await uploadLabelled(h, "g", GUIDELINE, {});
    await uploadNotes(h, PATIENTS);
    await uploadNotes(other, { vague: "He has gout. His eGFR is 12.", stranger: "He has a fever today." });
  });

  test("give the facts that decided, what is missing, and what followed in later notes", async () => {
    expect(await h.rows("recommendations_for('ill', '2021-03-01')", COLUMNS, "order by node_id")).toEqual([
      {
        applies: "yes",
        evidence: ["eGFR 2021-03-01", "gout"],
        missing: [],
        followed_by: [expect.stringMatching(/^naproxen/i)],
      },
      { applies: "yes", evidence: ["fever 2021-03-01"], missing: [], followed_by: ["chest x-ray 2021-03-02"] },
      { applies: "unknown", evidence: [], missing: ["If the patient wishes"], followed_by: [] },
    ]);
  });

  test("patients_for has a row for each patient of the guideline's institution, and agrees", async () => {
    const rows = await query(db, `select * from patients_for(${nodeOf("stop naproxen")}) order by patient_id`);
    expect(rows.map(({ patient_id, applies, missing }) => [patient_id, applies, missing])).toEqual([
      ["ill", "yes", []],
      ["vague", "unknown", ["eGFR is below 30"]],
      ["well", "no", ["eGFR is below 30"]],
    ]);
    for (const row of rows)
      expect(await query(db, `select * from recommendations_for('${row.patient_id}')`)).toContainEqual(row);
    const [recommendation] = await h.rows("recommendations", "*", "where text = 'stop naproxen'");
    expect(rows[0]).toMatchObject(recommendation);
  });

  test("an unknown patient or node gives nothing, and so does a patient of another institution", async () => {
    const asked = [
      "recommendations_for('nobody')",
      "recommendations_for('stranger')",
      "recommendations_for(null)",
      `patients_for('${randomUUID()}')`,
      `patients_for(${nodeOf("In patients with gout")})`,
    ];
    for (const call of asked) expect(await query(db, `select * from ${call}`), call).toEqual([]);
    expect(await query(db, `select condition_holds(${nodeOf("In patients with gout")}, 'stranger') as it`)).toEqual([
      { it: null },
    ]);
  });

  test("before a patient's first note everything is unknown", async () => {
    expect(await h.rows("recommendations_for('ill', '2020-01-01')", "distinct applies")).toEqual([
      { applies: "unknown" },
    ]);
  });

  test("the view lists each test with its words", async () => {
    expect(
      await h.rows("criteria", "kind, words, concept_name, bounds::text, unit", "order by criterion_id limit 2"),
    ).toEqual([
      { kind: "fact", words: "gout", concept_name: "Gout", bounds: null, unit: null },
      {
        kind: "value",
        words: "eGFR is below 30",
        concept_name: "Glomerular filtration rate",
        bounds: "(,30)",
        unit: "mL/min",
      },
    ]);
  });

  test("a guideline with no parsed condition is unknown throughout", async () => {
    const own = hospital(db);
    const marked = "[If time allows](Condition), [offer tea](Recommendation). [Say hello](Recommendation).";
    await uploadLabelled(own, "g", labelled(marked, ["1 Governs 2"]), {});
    await uploadNotes(own, { p: "He has gout." });
    expect(await own.rows("recommendations_for('p')", "applies")).toEqual([
      { applies: "unknown" },
      { applies: "unknown" },
    ]);
  });

  test("the population of its title is one more test on every recommendation", async () => {
    const own = hospital(db);
    await own.upload(
      "guidelines/g/epilepsy.md",
      "# Management of epilepsy\n\nEvery patient should be given advice on driving.\n",
    );
    await uploadNotes(own, { p: "He has epilepsy.", q: "His sister has epilepsy." });
    const answers = "recommendations r, patients_for(r.node_id) p where r.text like 'Every%' order by patient_id";
    expect(await query(db, `select p.applies, p.missing from ${answers}`)).toEqual([
      { applies: "yes", missing: [] },
      { applies: "unknown", missing: ["epilepsy"] },
    ]);
  });

  test("an institution's own terms are read in conditions", async () => {
    const own = hospital(db);
    await own.operate({
      command: "terms import",
      rows: await readTermTable(Buffer.from("term,concept_id\nzorbitis,MESH:D006073\n")),
    });
    await uploadLabelled(own, "g", labelled("[In zorbitis](Condition), [rest](Recommendation).", ["1 Governs 2"]), {});
    await uploadNotes(own, { p: "He has gout." });
    expect(await own.rows("recommendations_for('p')", "applies")).toEqual([{ applies: "yes" }]);
  });

  test.runIf(db.url)("an institution's role gets its own answers, and no one else's", async () => {
    const stranger = `b${randomUUID().slice(0, 8)}`;
    await grantRoles(db, { institutions: [h.institution, stranger] });
    const [{ node }] = await query(db, `select ${nodeOf("stop naproxen")} as node`);
    const countsAs = (institution) =>
      db.orm.transaction(async (tx) => {
        await tx.execute(sql.raw(`set local role ${analystRole(institution)}`));
        const sources = ["criteria", "recommendations_for('vague')", `patients_for('${node}')`];
        return selectRows(
          tx,
          sql.raw(sources.map((source) => `select count(*)::int from ${source}`).join(" union all ")),
        );
      });
    try {
      expect(await countsAs(h.institution)).toEqual([{ count: 4 }, { count: 3 }, { count: 3 }]);
      expect(await countsAs(stranger)).toEqual([{ count: 0 }, { count: 0 }, { count: 0 }]);
    } finally {
      const roles = [h.institution, stranger].flatMap((name) => [analystRole(name), reviewerRole(name)]).join(", ");
      await db.orm.execute(sql.raw(`drop owned by ${roles}; drop role ${roles}`));
    }
  });
}
