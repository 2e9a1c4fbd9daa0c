import { expect, test } from "vitest";
import { readTermTable } from "../../../lib/documents/batches/tables/termTable.ts";
import { hospital } from "../../support/hospital.ts";
import { found, uploadRecord } from "./record.ts";

const TABLE =
  "term,concept_id,name,parents\nsugar trouble,MESH:D003920,,\nZorva,LOCAL:1,zorvaxaban,anticoagulant\nMI,,mitral regurgitation,";
const RECORD = { "2021-06-15": "She has sugar trouble. She takes Zorva 5 mg daily. She has a history of MI." };

const importing = async (h, table, replace) =>
  h.operate({ command: "terms import", rows: await readTermTable(Buffer.from(table)), replace });
const reprocessed = async (h) => (await h.operate({ command: "reprocess" })).stale;

export function ownTermTests(db) {
  test("win over the shipped ones after reprocess, in that institution alone, until they are dropped", async () => {
    const [h, other] = [hospital(db), hospital(db)];
    const searches = (of) =>
      Promise.all(["diabetes", "anticoagulant", "mitral regurgitation", "heart attack"].map((term) => found(of, term)));
    await uploadRecord(h, RECORD);
    const shipped = await searches(h);
    expect(shipped.slice(1)).toEqual([[], [], ["MI"]]);

    expect(await importing(h, TABLE)).toEqual({ imported: 3, total: 3, changed: true });
    expect(await reprocessed(h)).toBe(1);
    expect(await searches(h)).toEqual([["sugar trouble"], ["Zorva"], ["MI"], []]);
    expect(await found(h, "zorvaxaban")).toEqual(["Zorva"]);
    await uploadRecord(other, RECORD);
    expect(await searches(other)).toEqual(shipped);

    expect(await importing(h, TABLE)).toMatchObject({ changed: false });
    expect(await reprocessed(h)).toBe(0);
    await importing(h, "term,concept_id", true);
    expect(await reprocessed(h)).toBe(1);
    expect(await searches(h)).toEqual(shipped);
    expect(await h.rows("concepts", "name", "where concept_id = 'LOCAL:1'")).toEqual([]);
  });

  test("are listed as they can be imported again, and a bad row changes nothing", async () => {
    const h = hospital(db);
    await importing(h, TABLE);
    const listed = await h.operate({ command: "terms list" });
    expect(listed.at(-1)).toEqual({
      term: "Zorva",
      concept_id: "LOCAL:1",
      name: "zorvaxaban",
      domain: "drug",
      parents: "MESH:D000925",
      language: null,
    });
    const table = [Object.keys(listed[0]), ...listed.map(Object.values)].map((row) => row.join("\t")).join("\n");
    expect(await importing(h, table, true)).toMatchObject({ changed: false });
    await expect(importing(h, "term,concept_id\nhoney,MESH:D003920\njam,MESH:D0", true)).rejects.toThrow("Line 3");
    expect(await h.operate({ command: "terms list" })).toEqual(listed);
  });
}
