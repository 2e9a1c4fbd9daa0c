import { expect, test } from "vitest";
import { readTermTable } from "../../../lib/documents/batches/tables/termTable.ts";
import { shippedTerminology } from "../../../lib/pipeline/registry/shippedModels.ts";
import { resolveTerms } from "../../../lib/pipeline/terms/resolveTerms.ts";

const resolved = async (table, stored = [], encoding) =>
  resolveTerms(shippedTerminology(), await readTermTable(Buffer.from(table), encoding), stored);

const DIABETES = "MESH:D003920";
const ANTICOAGULANT = "MESH:D000925";

test.each([
  ["commas", "term,concept_id\nsucré,MESH:D003920\n"],
  ["semicolons, a mark and CRLF", "\ufeffTerm;Concept ID\r\nsucré;MESH:D003920\r\n;\r\n"],
  ["a title, tabs and other columns", "Terms\n\nwho\tCODE\tterm\nme\t mesh:d003920 \t sucré \n"],
  ["a bare code", "term,mesh\nsucré,D003920"],
  ["a name for the concept", "term,name\nsucré,diabetes mellitus"],
  ["French headers", "Terme;Libellé;Domaine\nsucré;Diabète sucré;NULL"],
  ["the concept's own name and domain", "term,concept_id,name,domain\nsucré,MESH:D003920,Diabetes Mellitus,Condition"],
  ["its header twice", "term,concept\nterm,concept\nsucré,MESH:D003920"],
  ["UTF-16", Buffer.from("\ufeffterm\tconcept_id\r\nsucré\tMESH:D003920\r\n", "utf16le")],
])("reads a table with %s", async (_, table) => {
  expect(await resolved(table)).toEqual([{ term: "sucré", conceptId: DIABETES }]);
});

test("asks for the encoding of a table that is not UTF-8", async () => {
  const table = Buffer.from("term;concept_id\nsucré;MESH:D003920", "latin1");
  await expect(resolved(table)).rejects.toThrow("encoding");
  expect(await resolved(table, [], "windows-1252")).toEqual([{ term: "sucré", conceptId: DIABETES }]);
});

test("makes new concepts, which take their parent's domain and can be named by other rows", async () => {
  const terms = await resolved(
    "term,concept_id,name,parent\nZX,,zorvaxaban,\nZorva,,Zorvaxaban,anticoagulant\nZX-2,LOCAL:2,,zorvaxaban",
  );
  const zorvaxaban = { conceptId: "OWN:zorvaxaban", name: "Zorvaxaban", domain: "drug", parents: [ANTICOAGULANT] };
  expect(terms).toEqual([
    { term: "ZX", ...zorvaxaban },
    { term: "Zorva", ...zorvaxaban },
    { term: "ZX-2", conceptId: "LOCAL:2", name: "ZX-2", domain: "drug", parents: ["OWN:zorvaxaban"] },
  ]);
});

test("keeps stored terms, but for those that the table gives anew", async () => {
  const stored = await resolved("term,concept_id,name,domain\nsugar,LOCAL:1,Sweet tooth,habit\nsweets,LOCAL:1,,");
  expect(await resolved("term,concept_id,language\nSugars,MESH:D003920,EN", stored)).toEqual([
    { term: "Sugars", conceptId: DIABETES, language: "en" },
    { term: "sugar", conceptId: "LOCAL:1", name: "Sweet tooth", domain: "habit", language: "fr" },
    { term: "sweets", conceptId: "LOCAL:1", name: "Sweet tooth", domain: "habit" },
  ]);
});

test.each([
  [",MESH:D003920,,,,", "its term is empty"],
  ["honey,,,,,", "names no concept"],
  ["honey,MESH:D9999999,,,,", "not a known concept"],
  ["honey,MESH:D9999999,Honey,drug,,", "not a known concept"],
  ["honey,LOCAL:1,Honey,,,", "needs a domain or a parent"],
  ["honey,LOCAL:1,Honey,food,,", 'domain "food"'],
  ["honey,LOCAL:1,Honey,drug,LOCAL:9,", "parent LOCAL:9"],
  ["honey,LOCAL:1,Honey,drug,LOCAL:1,", "a kind of itself"],
  ["honey,MESH:D003920,,,,tlh", 'language "tlh"'],
  ["Sugars,MESH:D006973,,,,", "another concept above (Line 2)"],
  ["honey, raw,MESH:D003920,,,,en", "it has 7 cells"],
  ['"honey,MESH:D003920,,,,', "a quote is not closed"],
  [`${"a".repeat(201)},MESH:D003920,,,,`, "longer than 200"],
])("refuses a row by its line: %#", async (row, cause) => {
  const table = `term,concept_id,name,domain,parents,language\n"sugar\n",MESH:D003920,,,,\n\n${row}\n`;
  const { message } = await resolved(table).catch((error) => error);
  expect(message.split("\n")).toEqual(["No term was imported.", expect.stringMatching(/^Line 5: /)]);
  expect(message).toContain(cause);
});

test("refuses a table with no header, and one that is too long", async () => {
  await expect(resolved("sugar,MESH:D003920")).rejects.toThrow("no header with a column `term`");
  await expect(resolved(`term,name\n${"a,b\n".repeat(21_000)}`)).rejects.toThrow("limited to 20,000 rows");
});
