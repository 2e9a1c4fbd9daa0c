import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../support/cli.ts";

const { folder, run } = workspace();

test("concepts gives a row for each term, with nulls for none, and opens no database", async () => {
  const { status, stdout } = await run("concepts", "Lasix", "qwertz", "--format", "json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual([
    { term: "Lasix", concept_id: "MESH:D005665", name: "Furosemide", domain: "drug" },
    { term: "qwertz", concept_id: null, name: null, domain: null },
  ]);
  expect(readdirSync(folder)).toEqual([]);
});
