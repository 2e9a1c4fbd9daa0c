import { eq, sql } from "drizzle-orm";
import { beforeAll, expect, test } from "vitest";
import { migrate } from "../../../lib/store/db/migrate.ts";
import { documents } from "../../../lib/store/schema/documents.ts";
import { events } from "../../../lib/store/schema/timelines.ts";
import { hospital } from "../../support/hospital.ts";
import { event, labelled, uploadLabelled } from "../../support/labelled.ts";
import { tablesHolding } from "../pipeline/fixtures.ts";
import { found, uploadRecord } from "./record.ts";

export function searchTests(db) {
  const h = hospital(db);
  const facts = {
    NSTEMI: "condition",
    "diabetes insipidus": "condition",
    "pulmonary hypertension": "condition",
    "severe quuxian neuritis": "condition",
    Coumadin: "drug",
    Percocet: "drug",
    "zorblat fronking": "procedure",
  };
  const marked = Object.entries(facts).map(([words, Domain]) => `${event(words, { Domain })}.`);
  beforeAll(() => uploadLabelled(h, "n", labelled([...marked, `It ${event("showed")} nothing.`].join("\n\n"))));

  test.each([
    ["heart attacks", "NSTEMI"],
    ["Infarctus du myocarde", "NSTEMI"],
    ["MI", "NSTEMI"],
    [" mesh:d009203 ", "NSTEMI"],
    ["warfarin", "Coumadin"],
    ["anticoagulants", "Coumadin"],
    ["paracetamol", "Percocet"],
    ["oxycodone", "Percocet"],
    ["quuxian neuritis", "severe quuxian neuritis"],
    ["ZORBLATS", "zorblat fronking"],
  ])("%s finds %s", async (term, phrase) => expect(await found(h, term)).toEqual([phrase]));

  test.each(["diabetes", "hypertension", "STEMI", "showed", "zorblat warfarin", "", "%", null])(
    "%s finds nothing",
    async (term) => expect(await found(h, term)).toEqual([]),
  );

  test("concepts lists what is in use and all that is above it", async () => {
    const above = await h.rows("concept_ancestors", "ancestor_id", "where concept_id = 'MESH:D014859'");
    const listed = (await h.rows("concepts", "concept_id")).map((row) => row.concept_id);
    expect(above.map((row) => row.ancestor_id)).toEqual(expect.arrayContaining(["MESH:D014859", "MESH:D000925"]));
    expect(listed).toEqual(expect.arrayContaining(above.map((row) => row.ancestor_id)));
    expect(listed).not.toContain("MESH:D003920");
  });

  test("a fact follows its notes as they come and go, and an erased one leaves no concept behind", async () => {
    const h = hospital(db);
    const rows = () => h.rows("find_facts('myocardial infarction')", "concept_id, best_date, mentions");
    await uploadRecord(h, { "2022-01-10": "She had a heart attack in 2020." });
    await uploadRecord(h, { "2020-04-01": "She had an NSTEMI on March 3, 2020." });
    expect(await rows()).toEqual([{ concept_id: "MESH:D000072658", best_date: "2020-03-03", mentions: 2 }]);

    await h.operate({ command: "delete", document: "p 2020-04-01" });
    expect(await rows()).toEqual([{ concept_id: "MESH:D009203", best_date: "2020-07-01", mentions: 1 }]);
    expect(await tablesHolding(h, "nstemi|D000072658")).toEqual([]);
    await h.operate({ command: "delete", patient: "p" });
    for (const table of ["facts", "patient_details", "concepts", "concept_ancestors", "concept_terms"]) {
      expect(await h.rows(`chronoscope_private.${table}`), table).toEqual([]);
    }
  });

  test("a note that an earlier release erases, after a rollback, takes its facts along", async () => {
    const h = hospital(db);
    await uploadRecord(h, { "2022-01-10": "She has asthma." });
    expect(await h.rows("facts")).toHaveLength(1);
    for (const table of [events, documents]) await db.orm.delete(table).where(eq(table.institution, h.institution));
    expect(await h.rows("facts")).toEqual([]);
  });

  test("opening a database brings its word rules up to those of the language packs", async () => {
    await db.orm.execute(sql`create or replace function chronoscope_private.word_rules(name text) returns text[]
      language sql immutable as 'select null::text[]'`);
    await migrate(db);
    expect(await found(h, "heart attacks")).toEqual(["NSTEMI"]);
  });
}
