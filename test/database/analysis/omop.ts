import { parse } from "csv-parse/sync";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { selectRows } from "../../../lib/store/db/database.ts";
import { query } from "../../support/database.ts";
import { exported } from "../../support/exported.ts";
import { hospital, jsonl } from "../../support/hospital.ts";
import { event, labelled, time, uploadLabelled } from "../../support/labelled.ts";

/** The columns of NOTE_NLP in OMOP CDM 5.4, with their types and whether they are required. */
const NOTE_NLP = [
  ["note_nlp_id", "integer", true],
  ["note_id", "integer", true],
  ["section_concept_id", "integer"],
  ["snippet", "character varying(250)"],
  ["offset", "character varying(50)"],
  ["lexical_variant", "character varying(250)", true],
  ["note_nlp_concept_id", "integer"],
  ["note_nlp_source_concept_id", "integer"],
  ["nlp_system", "character varying(250)"],
  ["nlp_date", "date", true],
  ["nlp_datetime", "timestamp without time zone"],
  ["term_exists", "character varying(1)"],
  ["term_temporal", "character varying(50)"],
  ["term_modifiers", "character varying(2000)"],
];

export function omopTests(db) {
  test("the view starts with the standard's columns", async () => {
    const { rows } = await db.readOnly((run) =>
      run(`select attname, format_type(atttypid, atttypmod) from pg_attribute
      where attrelid = 'note_nlp'::regclass and attnum between 1 and 14 order by attnum`),
    );
    expect(rows).toEqual(NOTE_NLP.map(([name, type]) => [name, type]));
  });

  test("the CSV loads into the standard's table, and only what happened exists", async () => {
    const h = hospital(db);
    const lines = [
      `=On ${time("May 3, 2024")}, ${event("fever")}.`,
      `No ${event("cough", { Polarity: "NEG", DocTimeRel: "OVERLAP" })}.`,
      `Father: ${event("stroke", { Subject: "OTHER" })}.`,
      `Plan: ${event("biopsy", { DocTimeRel: "AFTER" })}.`,
      `${"😀 then ".repeat(60)}${event("rash", { ContextualModality: "HEDGED" })}${", then".repeat(60)}.`,
    ];
    await uploadLabelled(h, "n", labelled(lines.join("\n\n"), ["1 CONTAINS 2"]));
    const csv = (await exported(h, "omop")).files["note_nlp.csv"];
    expect(csv.split("\n")[0]).toBe(NOTE_NLP.map(([name]) => name).join());
    const columns = NOTE_NLP.map(([name, type, required]) => `"${name}" ${type} ${required ? "not null" : ""}`);
    const loaded = await db.orm.transaction(async (tx) => {
      await tx.execute(sql.raw(`create temp table cdm (${columns}, primary key (note_nlp_id)) on commit drop`));
      const rows = JSON.stringify(parse(csv, { columns: true }));
      return selectRows(
        tx,
        sql`insert into cdm select * from json_populate_recordset(null::cdm, ${rows}::text::json) returning *`,
      );
    });
    expect(loaded.map((row) => `${row.lexical_variant} ${row.term_exists} ${row.term_temporal}`)).toEqual([
      "fever Y past",
      "cough N present",
      "stroke N past",
      "biopsy N future",
      "rash N past",
    ]);
    expect(loaded[0]).toMatchObject({ snippet: "=On May 3, 2024, fever.", offset: "17" });
    expect(loaded[0].term_modifiers).toMatch(/^negated=false,subject=patient,.*best_date=2024-05-03/);
    expect(loaded[1].term_modifiers).toContain("negated=true");
    expect(loaded[4].snippet).toContain("rash");
  });

  test("an integer note_id joins back, and any other cannot be mistaken for one", async () => {
    const h = hospital(db);
    const ids = ["42", "2147483647", "2147483648", "042", "n1", "99999999999999999999"];
    await h.upload("notes/b/n.jsonl", jsonl(...ids.map((note_id) => ({ note_id, text: "She has a fever." }))));
    await h.upload("notes/b/43", "She has a fever.");
    const notes = parse((await exported(h, "omop")).files["note_ids.csv"], { columns: true });
    expect(notes.filter((row) => row.note_id > 0).map((row) => [row.note_id, row.name])).toEqual([
      ["42", "42"],
      ["2147483647", "2147483647"],
    ]);
    const used = await query(
      db,
      `select distinct note_id from note_nlp where institution = '${h.institution}' order by 1`,
    );
    expect(used.map((row) => row.note_id)).toEqual(notes.map((row) => Number(row.note_id)));
    expect(used).toHaveLength(ids.length + 1);
  });
}
