import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { parseXml } from "../../../lib/documents/xmlTree.ts";
import { CLINICAL_TABLES } from "../../../lib/exports/omop/clinicalTables.ts";
import { selectRows } from "../../../lib/store/db/database.ts";
import { exported } from "../../support/exported.ts";
import { hospital } from "../../support/hospital.ts";
import { event, labelled, time, uploadLabelled } from "../../support/labelled.ts";
import { expectValidFhir } from "../../support/validFhir.ts";

const fact = (words, Domain, DocTimeRel = "BEFORE/OVERLAP", rest = {}) => event(words, { Domain, DocTimeRel, ...rest });
const NOTE = labelled(
  [
    `😀 She has essential  ${fact("hypertension", "condition")}.`,
    `${fact("Appendectomy", "procedure", "BEFORE")} on ${time("May 3, 2024")}.`,
    `She takes ${fact("Coumadin", "drug")} 5 mg by mouth daily.`,
    `${fact("Hemoglobin", "measurement", "OVERLAP")} is <9.1 g/dL.`,
    `Allergic to ${fact("penicillin", "allergy")}.`,
    `No ${fact("fever", "condition", "OVERLAP", { Polarity: "NEG" })}.`,
    `${fact("Gout", "condition")} too.`,
    `Remote ${fact("tonsillectomy", "procedure", "BEFORE")}.`,
  ].join("\n\n"),
  ["3 CONTAINS 2"],
);

const CONCEPTS = [
  "concept_id|concept_name|domain_id|vocabulary_id|concept_class_id|standard_concept|concept_code",
  "10|Warfarin|Drug|MeSH|Main Heading||D014859",
  '11|The "mapped" ingredient|Drug|RxNorm|Ingredient|S|1',
  "12|warfarin|Drug|RxNorm|Ingredient|S|2",
  "20|Essential hypertension|Condition|SNOMED|Disorder|S|3",
  "21|Hypertension|Condition|SNOMED|Disorder|S|4",
  "29|Appendectomy|Procedure|ICD9Proc|Code||5",
  "30|Excision of appendix|Procedure|SNOMED|Procedure|S|6",
  "40|Hemoglobin|Measurement|LOINC|Lab Test|S|7",
  "50|gram per deciliter|Unit|UCUM|Unit|S|g/dL",
];
const VOCABULARY = {
  CONCEPT: CONCEPTS,
  CONCEPT_RELATIONSHIP: [
    "concept_id_1|concept_id_2|relationship_id|invalid_reason",
    "10|9|Maps to|D",
    "10|11|Maps to|",
  ],
  CONCEPT_SYNONYM: ["concept_id|concept_synonym_name", "30|Appendicectomy"],
};

function vocabularyFolder(tables, separator = "\t") {
  const folder = mkdtempSync(join(tmpdir(), "chronoscope-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const cell = (text) => (separator === "," ? `"${text.replaceAll('"', '""')}"` : text);
  for (const [name, rows] of Object.entries(tables)) {
    writeFileSync(
      join(folder, `${name}.csv`),
      rows.map((row) => `${row.split("|").map(cell).join(separator)}\r\n`).join(""),
    );
  }
  return folder;
}

/** CDM 5.4 types its columns by how their names end. */
function cdmType(column, isRequired) {
  const types = [
    [/_id$|^(refills|days_supply)$/, "integer"],
    [/_date$/, "date"],
    [/_datetime$/, "timestamp"],
    [/number$|quantity|^range/, "float8"],
    [/^sig$/, "text"],
    [/./, "varchar(50)"],
  ];
  return `${types.find(([ending]) => ending.test(column) && column !== "lot_number")?.[1] ?? "text"}${isRequired ? " not null" : ""}`;
}

async function loaded(db, csv, columns) {
  const required = (column, at) => at < 4 || /_type_concept_id$|^drug_exposure_end_date$/.test(column);
  const rows = JSON.stringify(parse(csv, { columns: true, cast: (cell) => cell || null }));
  return db.orm.transaction(async (tx) => {
    const definitions = columns.map((column, at) => `${column} ${cdmType(column, required(column, at))}`);
    await tx.execute(sql.raw(`create temp table cdm (${definitions}, primary key (${columns[0]})) on commit drop`));
    return selectRows(
      tx,
      sql`insert into cdm select * from json_populate_recordset(null::cdm, ${rows}::text::json) returning *`,
    );
  });
}

export function codedExportTests(db) {
  const h = hospital(db);
  let uploaded;
  const exportOf = async (format, options) => {
    uploaded ??= uploadLabelled(h, "n", NOTE, { patient_id: "77", created_at: "2024-06-20", sex: "F" });
    await uploaded;
    return exported(h, format, {}, undefined, options);
  };

  test("FHIR gives each fact the resource of its domain, with its code", async () => {
    const bundle = JSON.parse((await exportOf("fhir")).files["77.Bundle.json"]);
    expectValidFhir(bundle);
    const about = (words) =>
      bundle.entry
        .map(({ resource }) => resource)
        .filter((each) => (each.code ?? each.medicationCodeableConcept)?.text.endsWith(words));
    expect(bundle.entry[0].resource.gender).toBe("female");
    expect(about("hypertension")).toMatchObject([
      { resourceType: "Condition", clinicalStatus: { coding: [{ code: "active" }] } },
    ]);
    expect(about("Appendectomy")).toMatchObject([{ resourceType: "Procedure", performedDateTime: "2024-05-03" }]);
    expect(about("Coumadin")).toMatchObject([
      {
        resourceType: "MedicationStatement",
        status: "active",
        medicationCodeableConcept: { coding: [{ system: "https://www.nlm.nih.gov/mesh", code: "D014859" }] },
        dosage: [{ route: { text: "oral" }, doseAndRate: [{ doseQuantity: { value: 5, code: "mg" } }] }],
      },
    ]);
    expect(about("Hemoglobin")).toMatchObject([
      { resourceType: "Observation", valueQuantity: { comparator: "<", value: 9.1, code: "g/dL" } },
    ]);
    expect(about("penicillin")).toMatchObject([{ resourceType: "AllergyIntolerance" }]);
    expect(about("fever")).toMatchObject([
      { resourceType: "Observation", valueBoolean: false, code: { coding: [{ code: "D005334" }] } },
    ]);
  });

  test.each(["\t", ","])("OMOP's clinical tables load, mapped by code and then by name (%j)", async (separator) => {
    const { files, counts } = await exportOf("omop", {
      vocabulary: vocabularyFolder(VOCABULARY, separator),
      firstId: 500,
    });
    const tables = {};
    for (const [domain, { name, columns }] of Object.entries(CLINICAL_TABLES))
      tables[domain] = await loaded(db, files[`${name}.csv`], columns);
    expect(tables).toMatchObject({
      condition: [
        {
          condition_occurrence_id: 500,
          person_id: 77,
          condition_concept_id: expect.toBeOneOf([20, 21]),
          condition_start_date: "2024-06-20",
        },
        { condition_occurrence_id: 501, condition_concept_id: 0, condition_source_value: "Gout" },
      ],
      drug: [{ drug_concept_id: 11, drug_source_concept_id: 10, sig: "5 mg, oral, daily" }],
      procedure: [{ procedure_concept_id: 30, procedure_date: "2024-05-03" }],
      measurement: [
        { measurement_concept_id: 40, value_as_number: 9.1, operator_concept_id: 4171756, unit_concept_id: 50 },
      ],
    });
    expect(counts.facts).toEqual({ written: 5, unmapped: 1, undated: 1 });
    expect(parse(files["unmapped.csv"], { columns: true })).toMatchObject([{ concept_id: "MESH:D006073", facts: "1" }]);
    const mentions = parse(files["note_nlp.csv"], { columns: true });
    expect(mentions[2]).toMatchObject({
      note_nlp_id: "502",
      note_nlp_concept_id: "11",
      note_nlp_source_concept_id: "10",
    });
  });

  test("each offset of NOTE_NLP locates its lexical variant", async () => {
    const mentions = parse((await exportOf("omop")).files["note_nlp.csv"], { columns: true });
    expect(mentions[0].lexical_variant).toBe("essential  hypertension");
    for (const { offset, lexical_variant } of mentions) {
      expect([...NOTE.text].slice(Number(offset)).join("").slice(0, lexical_variant.length)).toBe(lexical_variant);
    }
  });

  test.each([
    [{}, "has no CONCEPT.csv"],
    [{ CONCEPT: CONCEPTS }, "has no CONCEPT_RELATIONSHIP.csv"],
    [{ CONCEPT: ["id|name"] }, "has no column concept_id"],
  ])("a vocabulary that cannot serve is refused by its fault", async (tables, message) => {
    await expect(exportOf("omop", { vocabulary: vocabularyFolder(tables) })).rejects.toThrow(message);
  });

  test("Anafora's schema declares every property of the exported files", async () => {
    const { files } = await exportOf("anafora");
    const all = (element) => [element, ...element.children.flatMap(all)];
    const labels = Object.entries(files).find(([path]) => path.endsWith("completed.xml"))[1];
    const used = all(parseXml(labels)).flatMap(({ name, children }) => (name === "properties" ? children : []));
    expect(used.map(({ name }) => name)).toContain("Domain");
    for (const { name } of used) expect(files["chronoscope.schema.xml"]).toContain(`<property type="${name}"`);
  });
}
