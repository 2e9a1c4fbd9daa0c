import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ancestorIds } from "../../models/terminology/draft.ts";
import { applyLexicon } from "../../models/terminology/lexicon.ts";

const [TOP, MIDDLE, LEAF] = ["MESH:D000001", "MESH:D000002", "MESH:D000003"];

function applied(...rows) {
  const concept = (id, ...parents) => [id, { id, name: id, group: "condition", parents: new Set(parents) }];
  const draft = { concepts: new Map([concept(TOP), concept(MIDDLE, TOP), concept(LEAF, MIDDLE)]), senses: new Map() };
  const folder = mkdtempSync(join(tmpdir(), "chronoscope-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.tsv"), ["id\tname\tdomain\tparents\ten\tfr", ...rows].join("\n"));
  applyLexicon(draft, folder);
  return draft;
}

test("rows add concepts and terms, and cut a concept from all that lies under a parent", () => {
  const draft = applied(
    "# A comment",
    `CS:wobble\tWobble\tcondition\t${MIDDLE}\tWBL|sway?\troulis`,
    `${LEAF}\t\t\t-${TOP}`,
  );
  expect([...ancestorIds(draft, "CS:wobble")]).toEqual([MIDDLE, TOP]);
  expect(ancestorIds(draft, LEAF).size).toBe(0);
  expect(draft.senses.get("wbl")).toMatchObject([{ conceptId: "CS:wobble", isAbbreviation: true, languages: ["en"] }]);
  expect(draft.senses.get("swai")).toMatchObject([{ isDoubtful: true }]);
});

test.each([
  ["D000001\tOne", /a\.tsv:2: "D000001" is no MESH: or CS: id/],
  ["CS:wobble\tWobble", /a\.tsv:2: CS:wobble .* a name and a domain/],
  [`${TOP}\tOne\tillness`, /a\.tsv:2: the domain must be one of/],
  [`${TOP}\t\t\tCS:missing`, /a\.tsv:2: CS:missing is not in MeSH/],
  [`${TOP}\t\t\t${LEAF}`, /a\.tsv:2: MESH:D000003 is itself a kind of/],
])("the row %j is refused by its line", (row, message) => expect(() => applied(row)).toThrow(message));
